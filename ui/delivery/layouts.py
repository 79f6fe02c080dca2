"""The window's layout, as the text that a .why file keeps."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray

from explain_core.story.pages import PAGES

from ..preferences import Preferences

if TYPE_CHECKING:
    from ..workbench import Workbench


def layout_of(workbench: Workbench | None, preferences: Preferences) -> dict[str, str]:
    """The page in front, and each page that the user has rearranged."""
    if workbench is None:
        return {}
    layout = {"page": workbench.page.key}
    for key, page in workbench.pages.items():
        page.save()
        if docks := preferences.text(f"layouts/{key}/docks"):
            layout[f"{key}/docks"] = docks
            layout[f"{key}/wanted"] = preferences.text(f"layouts/{key}/wanted")
            layout[f"{key}/state"] = bytes(
                preferences.state(f"layouts/{key}/state").toBase64().data()
            ).decode()
    return layout


def adopt_layout(layout: Mapping[str, str], preferences: Preferences) -> None:
    """A page arranges itself from the preferences when it is first shown."""
    for key in PAGES:
        if f"{key}/docks" in layout:
            state = layout.get(f"{key}/state", "").encode(errors="replace")
            preferences.put(f"layouts/{key}/docks", layout[f"{key}/docks"])
            preferences.put(f"layouts/{key}/wanted", layout.get(f"{key}/wanted", ""))
            preferences.put(f"layouts/{key}/state", QByteArray.fromBase64(state))
