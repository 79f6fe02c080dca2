# The one PyInstaller spec, for every system. build.py runs it, once the kernels are compiled.
# It makes a folder and not a single file, so that Qt's libraries can be replaced, as their licence asks.
import os
import platform
import subprocess
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

sys.path.insert(0, SPECPATH)
import binaries
import contents
import notices
from layout import CONSOLE, KERNELS, MACOS, NOTICES, PACKAGING, ROOT, VERSION, WINDOWED, WINDOWS

ICONS = ROOT / "resources" / "icons"
WHY_TYPE = "app.whyfor.why"


def windows_version(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "Whyfor",
        "FileDescription": "Whyfor",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english_in_unicode = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english_in_unicode]
    )


def openmp():
    """LightGBM's wheel for macOS links to Homebrew's libomp, and does not carry it."""
    prefix = subprocess.check_output(["brew", "--prefix", "libomp"], text=True).strip()
    return [(f"{prefix}/lib/libomp.dylib", ".")]


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(ICONS / "whyfor.ico") if WINDOWS else None,
        version=windows_version(name) if WINDOWS else None,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
        entitlements_file=str(PACKAGING / "entitlements.plist") if MACOS else None,
    )


found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[
        *contents.own_modules(),
        # A model file names its classes, and any of scikit-learn's may be among them.
        *collect_submodules("sklearn", lambda name: not {"tests", "conftest", "externals"} & {*name.split(".")}),
    ],
    excludes=contents.excluded_modules(),
    binaries=[*collect_dynamic_libs("xgboost"), *collect_dynamic_libs("interpret"), *(openmp() if MACOS else [])],
    datas=[
        *contents.own_data(),
        (KERNELS, "explain_core/kernels/compiled"),
        *collect_data_files("xgboost", includes=["VERSION"]),
        *collect_data_files("lightgbm", includes=["VERSION.txt"]),
    ],
    # The kernels' cache is stamped with their sources. The other two find files by a path through their own
    # folder and "..", so that folder must exist.
    module_collection_mode=dict.fromkeys(("explain_core.kernels", "pptx.oxml", "interpret.utils"), "pyz+py"),
)
files = binaries.trimmed([*found.binaries, *found.datas])
binaries.check_complete(files)
NOTICES.write_text(notices.text_for(source for _, source, _ in [*found.pure, *files] if source), "utf-8")
if MACOS:  # the app is moved away from the copy beside it
    files.append((NOTICES.name, str(NOTICES), "DATA"))

modules = PYZ(found.pure)
programs = [program(CONSOLE, console=not MACOS), *([program(WINDOWED, console=False)] if WINDOWS else [])]
folder = COLLECT(*programs, files, name="Whyfor", upx=False)

if MACOS:
    BUNDLE(
        folder,
        name="Whyfor.app",
        icon=str(ICONS / "whyfor.icns"),
        bundle_identifier="app.whyfor",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "CFBundleLocalizations": ["en", "ko"],
            # Homebrew builds libomp for the system that it is on.
            "LSMinimumSystemVersion": platform.mac_ver()[0].split(".")[0] + ".0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Whyfor file",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "whyfor.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [WHY_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": WHY_TYPE,
                    "UTTypeDescription": "Whyfor file",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["why"]},
                }
            ],
        },
    )
