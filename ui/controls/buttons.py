from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QToolButton

from ..icons import icon
from .properties import configured


def icon_action(parent: QObject, icon_name: str, text: str, *, checkable: bool = False) -> QAction:
    action = QAction(icon(icon_name), text, parent)
    action.setCheckable(checkable)
    return action


def tool_button(action: QAction) -> QToolButton:
    button = configured(QToolButton(), autoRaise=True, iconSize=QSize(17, 17))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    return button


def push_button(text: str, role: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setProperty("role", role)
    return button
