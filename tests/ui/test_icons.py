import pytest
from PySide6.QtGui import QIcon

from ui import icons


@pytest.mark.parametrize("name", icons._PATHS)
def test_an_icon_draws_cleanly_and_fades_when_disabled(qapp, qtlog, name):
    normal, disabled = (
        icons.icon(name).pixmap(17, mode).toImage() for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled)
    )
    assert any(normal.pixelColor(x, y).alpha() > 128 for x in range(17) for y in range(17))
    assert normal != disabled
    assert not qtlog.records
