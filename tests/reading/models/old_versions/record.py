"""Fits the recipes in one environment per scikit-learn version. It needs `uv` on the PATH.

python -m tests.reading.models.old_versions.record FOLDER [VERSION ...]
"""

import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
STACKS = tomllib.loads((HERE / "stacks.toml").read_text())


def record(folder, version):
    stack = STACKS[version]
    command = ["uv", "run", "--isolated", "--no-project", "--no-compile-bytecode"]
    command += ["--python", stack["python"]]
    command += [f"--with={package}" for package in stack["packages"].split()]
    command += ["python", HERE / "fit_models.py", folder / f"{version}.tar.xz"]
    with (folder / f"{version}.log").open("w") as log:
        status = subprocess.run(command, stdout=log, stderr=log).returncode
    print(version, "recorded" if status == 0 else f"failed: see {log.name}", flush=True)
    return status


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    sys.exit(max(record(out, version) for version in sys.argv[2:] or STACKS))
