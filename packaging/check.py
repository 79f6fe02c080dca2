"""Tries dist/Whyfor as a client would have it: moved, read-only, for a new user, and with no Python."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from layout import COMMAND, FOLDER, LINUX, MACOS, WINDOWS

_MOST_MEGABYTES = 500 if WINDOWS else 700
# What a desktop sets for every program. Nothing else is passed on.
_INHERITED = (
    *("DISPLAY", "XAUTHORITY", "LANG"),
    *("SYSTEMROOT", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROCESSOR_ARCHITECTURE"),
)
_NOBODY = 65534


def main() -> None:
    megabytes = sum(size for size, _changed in _files(FOLDER).values()) / 1e6
    print(f"{FOLDER} holds {megabytes:.0f} MB", flush=True)
    _require(MACOS or megabytes < _MOST_MEGABYTES, f"the limit is {_MOST_MEGABYTES} MB")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        scratch.chmod(0o755)
        moved, home = scratch / "읽기 전용 폴더" / "Why for", scratch / "사용자 홈"
        shutil.copytree(FOLDER, moved, symlinks=True, copy_function=shutil.copy)  # Wine 8 cannot do copy2
        for path in (moved, *moved.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222)
        home.mkdir()
        before = _files(moved)
        lines = _run([moved / COMMAND, "--self-test"], home)
        _require(lines[-1:] == ["Self-test passed."], "the self-test did not pass")
        _require("ok kernels: 0 compiled" in lines, "kernels were compiled")
        _require(_files(moved) == before, "the program changed its own folder")
    print("The bundle passed.")


def _run(command: list[Any], home: Path) -> list[str]:
    environment = {
        name: os.environ[name] for name in os.environ if name in _INHERITED or name.startswith("WINE")
    }
    # With a cache folder of its own, no kernel of an earlier run can stand in for a missing one.
    environment |= dict.fromkeys(("PATH", "HOME", "TMPDIR", "TEMP", "NUMBA_CACHE_DIR"), str(home))
    user: dict[str, Any] = {}
    if LINUX and os.geteuid() == 0:  # nothing is read-only to root
        user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
        os.chown(home, _NOBODY, _NOBODY)
        if authority := environment.get("XAUTHORITY"):
            environment["XAUTHORITY"] = str(shutil.copyfile(authority, home / ".Xauthority"))
    lines = []
    with subprocess.Popen(
        command, cwd=home, env=environment, stdout=subprocess.PIPE, encoding="utf-8", **user
    ) as program:
        for line in program.stdout or ():
            lines.append(line.rstrip())
            print(lines[-1].encode("ascii", "backslashreplace").decode(), flush=True)
    _require(program.returncode == 0, f"the program ended with status {program.returncode}")
    return lines


def _files(folder: Path) -> dict[Path, tuple[int, int]]:
    found = {path: path.lstat() for path in folder.rglob("*") if not path.is_dir()}
    return {path: (facts.st_size, facts.st_mtime_ns) for path, facts in found.items()}


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise SystemExit(f"The bundle failed: {problem}.")


if __name__ == "__main__":
    main()
