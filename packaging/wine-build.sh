#!/usr/bin/env bash
# Builds the Windows program, its archive and its installer on Linux, and runs the self-test under Wine.
# usage: wine-build.sh FOLDER    The Windows Python is made in FOLDER, and used again next time.
set -euo pipefail
packaging=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?Name a folder for the Windows Python}"
cd "$1"

"$packaging/wine-setup.sh" "$PWD"
# shellcheck source=/dev/null
. ./env.sh

# Under Wine, Python dies if its output is a file.
python() { wine python/python.exe "$@" </dev/null 2>&1 | cat; }

python "$packaging/build.py"
version=$(python -c "import sys; sys.path.append(sys.argv[1]); import layout; print(layout.VERSION, end='')" "$packaging")
# A 64-bit installer, which Wine runs without its 32-bit half.
makensis -V2 "-XTarget amd64-unicode" -INPUTCHARSET UTF8 "-DVERSION=$version" "$packaging/installer.nsi"
python "$packaging/check.py"
