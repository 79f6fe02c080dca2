"""Builds dist/Whyfor for the system that this runs on, and an archive of it to hand out."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import binaries
import ship_kernels
import signing
from layout import (
    APP,
    BUILD,
    DIST,
    FOLDER,
    KERNELS,
    LINUX,
    MACOS,
    NOTICES,
    PACKAGING,
    RELEASE,
    VERSION,
    WINDOWS,
)


def main() -> None:
    ship_kernels.compile_into(KERNELS)
    _freeze()
    if MACOS:
        signing.notarise(APP)
    if WINDOWS:
        signing.sign_for_windows(*FOLDER.glob("*.exe"))
        if makensis := shutil.which("makensis"):
            print(_installer(makensis))
    print(_archive())


def _freeze() -> None:
    places = ("--distpath", DIST, "--workpath", BUILD)
    freezer = (sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN")
    subprocess.run([*freezer, *places, PACKAGING / "whyfor.spec"], check=True)
    if LINUX:
        binaries.strip(FOLDER / "_internal")
    if MACOS:  # the app holds a copy of everything in the folder
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / APP.name).rename(APP)
    shutil.copy(NOTICES, FOLDER)


def _installer(makensis: str) -> Path:
    out = DIST / f"{RELEASE}-setup.exe"
    subprocess.run(
        [makensis, "-V2", "-INPUTCHARSET", "UTF8", f"-DVERSION={VERSION}", PACKAGING / "installer.nsi"],
        check=True,
    )
    signing.sign_for_windows(out)
    return out


def _archive() -> Path:
    out = DIST / f"{RELEASE}.{'tar.gz' if LINUX else 'zip'}"
    if LINUX:
        with tarfile.open(out, "w:gz", compresslevel=5) as archive:  # the default, 9, takes minutes
            archive.add(FOLDER, FOLDER.name)
    elif MACOS:  # ditto keeps the links and attributes that the signature covers
        subprocess.run(["ditto", "-c", "-k", "--keepParent", FOLDER, out], check=True)
    else:
        shutil.make_archive(str(DIST / RELEASE), "zip", DIST, FOLDER.name)
    return out


if __name__ == "__main__":
    main()
