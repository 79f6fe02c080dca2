"""The licence notices of what a bundle really holds, traced from each file's source."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from layout import PACKAGING, ROOT, VERSION

type Notice = tuple[str, list[Path]]  # a component, and the files of its terms

_TERMS = re.compile(
    r"(licen[cs]e|copying|notice|thirdpartynotices)[^/]*(?<!\.py)(?<!\.pyc)$|-info/licenses/", re.I
)
_OURS = PACKAGING / "licences"
# What these wheels leave out.
_ADDED = {
    "pyside6_essentials": ["qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt", "icu.txt"],
    "shiboken6": ["qt.txt"],
    "interpret-core": ["interpret.txt", "MIT.txt"],
}


def text_for(sources: Iterable[str]) -> str:
    files = {Path(source).resolve() for source in sources if Path(source).is_absolute()}
    font = ("Pretendard", [ROOT / "resources" / "fonts" / "LICENSE.txt"])
    notices = [_python(), font, *_wheels(files), *_conda(files), *_homebrew(files), *_debian(files)]
    if bare := [name for name, terms in notices if not terms]:
        raise SystemExit(f"No licence was found for {', '.join(bare)}. Add it to {_OURS}.")
    parts = [f"Whyfor {VERSION} includes the following, each under its own terms.\n"]
    parts += [f"  {name}" for name, _terms in notices]
    for name, terms in notices:
        parts += ["", "=" * 80, name, "=" * 80, *(path.read_text("utf-8", "replace") for path in terms)]
    return "\n".join(parts)


def _python() -> Notice:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return f"Python {sys.version.split()[0]}", [path for home in homes for path in home.glob("LICENSE*.txt")][
        :1
    ]


def _wheels(files: set[Path]) -> Iterator[Notice]:
    for wheel in sorted(metadata.distributions(), key=lambda wheel: wheel.name.lower()):
        home, own = Path(str(wheel.locate_file(""))).resolve(), wheel.files or []
        # PyInstaller's part is the program that starts Python.
        if wheel.name == "pyinstaller" or (wheel.name != "whyfor" and any(home / f in files for f in own)):
            terms = [home / file for file in own if _TERMS.search(str(file))]
            yield (
                f"{wheel.name} {wheel.version}",
                terms + [_OURS / n for n in _ADDED.get(wheel.name.lower(), [])],
            )


def _conda(files: set[Path]) -> Iterator[Notice]:
    prefix = Path(sys.base_prefix).resolve()
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and any(prefix / file in files for file in package["files"]):
            terms = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            name = f"{package['name']} {package['version']} ({package['license']})"
            yield name, sorted(filter(Path.is_file, terms))


def _homebrew(files: set[Path]) -> Iterator[Notice]:
    for keg in sorted(
        {each for file in files for each in file.parents if each.parent.parent.name == "Cellar"}
    ):
        yield f"{keg.parent.name} {keg.name}", [path for path in keg.iterdir() if _TERMS.match(path.name)]


def _debian(files: set[Path]) -> Iterator[Notice]:
    system = [
        f"*/{file.parent.name}/{file.name}" for file in files if re.match(r"(/usr)?/lib/[^/]+/lib", str(file))
    ]
    if system and shutil.which("dpkg-query"):
        owners = subprocess.run(
            ["dpkg-query", "--search", *system], stdout=subprocess.PIPE, text=True, check=True
        )
        names = sorted({line.split(":")[0] for line in owners.stdout.splitlines()})
        yield from ((name, [Path("/usr/share/doc", name, "copyright")]) for name in names)
        common = [Path("/usr/share/common-licenses", name) for name in ("Apache-2.0", "GPL-2", "LGPL-2.1")]
        yield "Licences that those system libraries refer to", common
