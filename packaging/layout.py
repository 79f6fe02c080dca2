"""Where a build puts things, and what they are called."""

import platform
import sys
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
sys.path.insert(1, str(ROOT))  # the checkout itself is built, whatever is installed

from explain_core import __version__ as VERSION  # noqa: E402

WINDOWS, MACOS, LINUX = (sys.platform == name for name in ("win32", "darwin", "linux"))

BUILD = ROOT / "build" / sys.platform
KERNELS = BUILD / "kernels"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"
DIST = ROOT / "dist"
FOLDER = DIST / "Whyfor"
APP = FOLDER / "Whyfor.app"

# Windows takes Whyfor.exe and whyfor.exe for one name.
WINDOWED, CONSOLE = "Whyfor", "whyfor-console" if WINDOWS else "whyfor"
COMMAND = Path(f"{APP.name}/Contents/MacOS/{CONSOLE}" if MACOS else f"{CONSOLE}.exe" if WINDOWS else CONSOLE)

IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
_SYSTEM = "windows" if WINDOWS else "macos" if MACOS else "linux"
RELEASE = f"Whyfor-{VERSION}-{_SYSTEM}-{'x64' if IS_X86 else 'arm64'}"
