"""What goes into a bundle, where following the imports gives too little or too much."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path, PurePath

from layout import IS_X86, MACOS, ROOT, WINDOWS
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Required by a library, for parts of it that Whyfor never imports.
_UNUSED_LIBRARIES = {"matplotlib", "scikit-image"}
_UNUSED_MODULES = """
    tkinter readline sqlite3 curses pydoc_data setuptools pkg_resources
    PIL.AvifImagePlugin PIL.ImageTk PIL.ImageQt PIL._imagingft PIL.ImageCms
    PySide6.QtNetwork PySide6.QtDBus PySide6.QtQml PySide6.QtQuick PySide6.QtSql PySide6.QtTest
    pyarrow._flight pyarrow.flight pyarrow._s3fs pyarrow._gcsfs pyarrow._azurefs pyarrow._hdfs
    pyarrow._substrait pyarrow._orc pyarrow._pyarrow_cpp_tests
    lxml.objectify lxml.html lxml.sax lxml.isoschematron
    pyqtgraph.opengl pyqtgraph.examples onnx.reference onnx.backend
    onnxruntime.transformers onnxruntime.quantization onnxruntime.tools
""".split()  # noqa: SIM905

_EBM = "win_x64" if WINDOWS else f"{'mac' if MACOS else 'linux'}_{'x64' if IS_X86 else 'arm'}"
_UNUSED_FILES = re.compile(
    rf"""(pyarrow|sklearn|scipy|numpy|pandas|lxml)/.*\.(h|hpp|c|cc|cpp|pxd|pyx|pxi|pyi|tp|lib|a|build)$
    | pyarrow/(tests|include|src)/ | (.*/)?(lib)?arrow_(python_)?(flight|s3|gcs|azure)[-.]
    | pyarrow/libarrow_python\w*\.so(\.\d+\.\d+\.\d+)?$  # copies of the one that is linked to
    | (.*/)?(lib)?onnxruntime\.(so|dll|[\d.]*dylib)  # the Python module has the runtime linked in
    | interpret/(visual/|root/bld/lib/(?!libebm_{_EBM}\.(so|dll|dylib)$))
    | sklearn/datasets/(images|tests)/
    | babel/locale-data/(?!(root|en|en_US|en_US_POSIX|ko|ko_KR)\.dat|LICENSE)
    | PySide6/(Qt/)?translations/(?!qtbase_ko)
    | PySide6/opengl32sw\.dll
    | PySide6/(Qt/)?plugins/(
        egldeviceintegrations | generic | networkinformation | tls | xcbglintegrations | wayland-graphics
        | imageformats/(lib)?q(pdf|tiff|webp|tga|wbmp) | platformthemes/libqgtk3
        | platforminputcontexts/(lib)?qtvirtualkeyboard
        | platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d))
    | ucrtbase\.dll | api-ms-win-  # part of Windows 10 and later
    | _(ssl|hashlib)\.pyd  # they bring OpenSSL, and Python has its own hashes
    """,
    re.VERBOSE,
)


def is_wanted(destination: str) -> bool:
    return not _UNUSED_FILES.match(PurePath(destination).as_posix())


def own_modules() -> list[str]:
    """Commands, and the records of a .why file, are imported by name."""
    sources = (path for package in ("explain_core", "ui") for path in (ROOT / package).rglob("*.py"))
    return [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in sources
    ]


def own_data() -> list[tuple[Path, str]]:
    tables = [(path, str(path.parent.relative_to(ROOT))) for path in (ROOT / "explain_core").rglob("*.json")]
    return [(ROOT / "resources", "resources"), *tables]


def excluded_modules() -> list[str]:
    """Libraries try to import whatever is around. A developer's other packages must not ride along."""
    needed = required_libraries()
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier()
        and module not in sys.stdlib_module_names
        and not {canonicalize_name(owner) for owner in owners} & {*needed, "whyfor", "pyinstaller"}
    ]
    return [*strangers, *_UNUSED_MODULES]


def required_libraries() -> set[str]:
    waiting = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    found: set[str] = set()
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
        if applies and name not in found | _UNUSED_LIBRARIES:
            found.add(name)
            waiting += metadata.requires(name) or []
    return found
