"""Where the icons, fonts, translations and examples are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# An installed wheel keeps them inside the package; a checkout and the bundle keep them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
