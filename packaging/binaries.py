"""Trims and checks the native libraries that PyInstaller has gathered."""

import re
import subprocess
from pathlib import Path, PurePath

from contents import is_wanted
from layout import LINUX, MACOS
from PyInstaller.depend.bindepend import get_imports

type Entry = tuple[str, str, str]  # PyInstaller's: the place in the bundle, the source, and the kind

# Opened by a program or through ctypes. Any other library is there because something links to it.
_LOADED_BY_NAME = re.compile(
    r"/plugins/|^(?!PySide6/)[^/]+/|^(lib)?python|^Python|^libomp|^vcomp|\.framework/"
)


_WITH_SYMBOLS = (
    "libpython*",
    "python3*/lib-dynload/*.so",
    *(f"{package}/**/*.so*" for package in ("llvmlite", "pyarrow", "fontTools", "regex", "chardet")),
)


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Without the unused files, and without the libraries that only those link to."""
    entries = [entry for entry in entries if is_wanted(entry[0])]
    libraries = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    kept = {e for e in libraries if e[2] == "EXTENSION" or _LOADED_BY_NAME.search(PurePath(e[0]).as_posix())}
    # Printing goes through the system's own CUPS.
    waiting = [entry for entry in kept if "cups" not in entry[0]]
    while waiting:
        linked = {_name(name) for name, _path in get_imports(waiting.pop()[1])}
        found = {entry for entry in libraries if _name(entry[0]) in linked} - kept
        kept |= found
        waiting += found
    gone = {_name(entry[0]) for entry in libraries} - {_name(entry[0]) for entry in kept}
    return [entry for entry in entries if _name(entry[0]) not in gone]  # links to them go too


def check_complete(entries: list[Entry]) -> None:
    """PyInstaller only warns of a library that this machine lacks, and the bundle then fails elsewhere."""
    if MACOS and not any(entry[0] == "libomp.dylib" for entry in entries):
        raise SystemExit("libomp is missing. Run: brew install libomp")
    if LINUX:
        plugins = [source for place, source, _kind in entries if "/plugins/" in place]
        if lacking := {name for plugin in plugins for name, path in get_imports(plugin) if path is None}:
            raise SystemExit(f"Qt needs {', '.join(sorted(lacking))}. Run: packaging/debian-packages.sh")


def strip(folder: Path) -> None:
    """Only where it pays: strip breaks some that were patched for a wheel, such as OpenBLAS and XGBoost."""
    libraries = [path for pattern in _WITH_SYMBOLS for path in folder.glob(pattern) if not path.is_symlink()]
    subprocess.run(["strip", *libraries], check=True)


def _name(path: str) -> str:
    return PurePath(path).name.lower()
