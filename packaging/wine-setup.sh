#!/usr/bin/env bash
# Makes a Windows Python with the locked dependencies, to be run under Wine. wine-build.sh calls this.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"

cat > env.sh <<END
export WINEPREFIX="$PWD/prefix" WINEARCH=win64 WINEDEBUG=-all
export WINEPATH="Z:$PWD/python;Z:$PWD/python/Library/bin" LC_ALL=C.UTF-8
# With winedbg on, a program that crashes exits with 0.
export WINEDLLOVERRIDES="mscoree=;mshtml=;wbemprox=;winedbg.exe=;ucrtbase=n,b"
END
# shellcheck source=/dev/null
. ./env.sh

conda() { [ -d "$1" ] || micromamba create -q -y -r mamba -p "$PWD/$1" --platform win-64 -c conda-forge "$2"; }
version=$(<"$project/.python-version")
conda python "python=$version"
conda icu icu=78
uv export --project "$project" -q --frozen --no-dev --group bundle --no-emit-project -o requirements.txt
uv pip install -q --python-version "$version" --python-platform x86_64-pc-windows-msvc \
    --target python/Lib/site-packages -r requirements.txt

wineboot -i </dev/null
wine winecfg -v win10 </dev/null
wineserver -w

# Qt needs icuuc.dll, which Windows has and Wine lacks. This one stays in the Wine prefix, out of the bundle.
system=prefix/drive_c/windows/system32
cp --remove-destination python/ucrtbase.dll icu/Library/bin/icu{uc,dt}78.dll $system/
{
    printf 'LIBRARY icuuc.dll\nEXPORTS\n'
    x86_64-w64-mingw32-objdump -p python/Lib/site-packages/PySide6/Qt6Core.dll |
        grep -oE '\b(ucnv|UCNV)_\w+' | sort -u | sed 's/.*/& = icuuc78.&_78/'
} > icuuc.def
x86_64-w64-mingw32-ld --shared -e 0 -o $system/icuuc.dll icuuc.def

# Likewise bcryptprimitives.dll, from which the Excel reader takes random bytes.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > random.def
x86_64-w64-mingw32-ld --shared -e 0 -o $system/bcryptprimitives.dll random.def
