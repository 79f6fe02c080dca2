"""Hands a file to the program that the desktop opens it with."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment, QUrl
from PySide6.QtGui import QDesktopServices


def open_with_desktop(path: Path) -> None:
    if sys.platform != "linux" or not hasattr(sys, "frozen"):
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
        return
    # The bundle points these at its own libraries, with which another program may not start.
    environment = QProcessEnvironment.systemEnvironment()
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        environment.remove(name)
    if usual := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        environment.insert("LD_LIBRARY_PATH", usual)
    viewer = QProcess()
    viewer.setProgram("xdg-open")
    viewer.setArguments([str(path.absolute())])
    viewer.setProcessEnvironment(environment)
    viewer.startDetached()
