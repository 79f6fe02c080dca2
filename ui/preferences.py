"""What is remembered between runs."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT = 8


@dataclass(frozen=True)
class Recent:
    files: tuple[str, ...]
    target: str | None = None
    preprocessor: str | None = None

    @property
    def name(self) -> str:
        return " + ".join(Path(file).name for file in self.files)


class Preferences:
    def __init__(self, path: Path | None = None) -> None:
        """Without `path`, the settings are in the platform's own place."""
        self._settings = (
            QSettings(str(path), QSettings.Format.IniFormat) if path else QSettings("Whyfor", "Whyfor")
        )

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def state(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def forget(self, key: str) -> None:
        self._settings.remove(key)

    @property
    def recent(self) -> list[Recent]:
        entries = json.loads(self.text("recent", "[]"))
        return [Recent(tuple(entry["files"]), entry["target"], entry["preprocessor"]) for entry in entries]

    def add_recent(self, opened: Recent) -> None:
        entries = [opened, *(entry for entry in self.recent if entry.files != opened.files)]
        self.put("recent", json.dumps([asdict(entry) for entry in entries[:_MOST_RECENT]]))
