"""Small dialogs. None of them runs an event loop of its own, so nothing is deleted under a caller."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explain_core.delivery.files import safe_file_name
from explain_core.language import _

from ..preferences import Preferences


def tell(parent: QWidget, title: str, text: str, *, problem: bool = False) -> QMessageBox:
    """Show plain text in a box, and return without waiting for it to be closed."""
    box = QMessageBox(
        QMessageBox.Icon.Warning if problem else QMessageBox.Icon.NoIcon, title, text, parent=parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def ask_for_files(
    parent: QWidget, preferences: Preferences, title: str, take: Callable[[list[Path]], None]
) -> QFileDialog:
    """Files are known by their content, so every file is offered.

    The dialog starts where it was last used.
    """

    def chosen(names: list[str]) -> None:
        preferences.put("folder", str(Path(names[0]).parent))
        take([Path(name) for name in names])

    dialog = QFileDialog(parent, title, preferences.text("folder"))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(chosen)
    dialog.open()
    return dialog


def ask_where_to_save(
    parent: QWidget,
    name: str,
    suffix: str,
    kind: str,
    take: Callable[[Path], None],
    preferences: Preferences | None = None,
) -> QFileDialog:
    """`suffix` has no dot, and is empty for a folder to be made. Qt starts where it was last used."""

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        if preferences:
            preferences.put("folder", str(path.parent))
        take(path)

    ending = f".{suffix}" if suffix else ""
    folder = preferences.text("folder") if preferences else ""
    dialog = QFileDialog(parent, _("Save as"), folder, f"{kind} (*{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(safe_file_name(name if suffix else name.replace(".", " ")) + ending)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(chosen)
    dialog.open()
    return dialog
