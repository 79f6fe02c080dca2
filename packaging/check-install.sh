#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a wheel and from its git URL, and uses each copy.
# usage: uv run packaging/check-install.sh
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
python=$(command -v python)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone -q "$project" source
"$UV" build -q --wheel --python "$python" --out-dir wheels source
rm -rf source
{ echo x,group,y; seq 60 | awk '{ print $1 "," ($1 % 2 ? "a" : "b") "," 2 * $1 + $1 % 2 }'; } > table.csv

for requirement in wheels/*.whl "whyfor @ git+file://$project"; do
    echo "Installing $requirement"
    "$UV" venv -q --clear --python "$python" environment
    "$UV" pip install -q --python environment "$requirement"
    environment/bin/whyfor --version
    environment/bin/whyfor train table.csv --target y --kind forest --out model.pkl > /dev/null
    # A page in Korean takes Qt, the kernels, the font, the catalogue and the page's template.
    environment/bin/whyfor export model.pkl table.csv --target y --language ko --out report.html
    grep -q 모델 report.html
    rm model.pkl report.html
done
