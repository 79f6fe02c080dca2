"""Client mode: a summary and the questions, for someone who has never seen Python."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from explain_core.delivery.why.new_rows import NewRows, with_new_rows
from explain_core.delivery.why.swapping import Swapped, with_table
from explain_core.language import N_, _, ngettext
from explain_core.story.charts import Chart, Sentence, Sentences
from explain_core.story.pages import PAGES

from ..controls.buttons import push_button
from ..controls.dialogs import ask_for_files
from ..controls.labels import ElidedLabel, plain_label
from ..controls.properties import configured
from ..panels.cases import CasePanel
from ..panels.start import Card
from ..session import Session
from .client_pages import ChartsPage, ColumnChoice, ReportPage, TextPage
from .prompts import Task

if TYPE_CHECKING:
    from ..main_window import MainWindow

_QUESTIONS = {
    "summary": N_("Summary"),
    **{key: question for key, question in PAGES.items() if key != "compare"},
    "new_rows": N_("Your own rows"),
    "report": N_("Report"),
}
_PAGE_ABOUT = {"row": "case", "column": "acts", "edits": "what_if"}
_ABOUT_CASES = ("case", "what_if", "new_rows")


class ClientScreen(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.session = window, window.session
        self.cases = self.session  # the case pages' session: another one while new rows are shown
        self.new_rows: NewRows | None = None
        self.pages: dict[str, QWidget] = {}  # built when first asked for
        has_rows, report = len(self.session.study.table) > 0, self.session.workspace.report
        self.keys = [key for key in _QUESTIONS if key != "report" or report] if has_rows else ["new_rows"]
        self.tabs = configured(QTabBar(), objectName="questions", accessibleName=_("Questions"))
        configured(self.tabs, expanding=False, drawBase=False)
        for number, key in enumerate(self.keys, 1):
            self.tabs.addTab(_(_QUESTIONS[key]))
            self._shortcut(QKeySequence(f"Ctrl+{number}"), partial(self.show_page, key))
        self.switch = _button(_("Show the full workbench"), partial(window.set_plain, False), "flat")
        self._stack = QStackedWidget()
        top = QHBoxLayout()
        top.addWidget(self.tabs, 1)
        top.addWidget(self.switch)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 6)
        column.addLayout(top)
        column.addWidget(self._stack, 1)
        self.switch.setVisible(has_rows)
        if has_rows:
            self._shortcut(QKeySequence(QKeySequence.StandardKey.Find), self.find_case)
            self._shortcut(QKeySequence(QKeySequence.StandardKey.Print), self.print_sheet)
        self.tabs.currentChanged.connect(self._turn)
        self.session.picked.connect(self._show_picked)
        self._turn()

    @property
    def key(self) -> str:
        return self.keys[self.tabs.currentIndex()]

    def show_page(self, key: str) -> None:
        if key in self.keys:
            self.tabs.setCurrentIndex(self.keys.index(key))

    def find_case(self) -> None:
        self.show_page("case")
        if cases := self.pages["case"].findChild(CasePanel):
            cases.search.setFocus()

    def print_sheet(self) -> None:
        from ..report.dialogs import SheetsDialog

        SheetsDialog(self.cases, self).open()

    def ask_for_rows(self) -> None:
        title = _("Open a table of your own rows")
        dialog = ask_for_files(self, self._window.preferences, title, lambda files: self.load_rows(files[0]))
        dialog.setFileMode(dialog.FileMode.ExistingFile)

    def load_rows(self, path: Path) -> None:
        task = Task(self._window, self.session.pool, _("Opening the files…"), _("Could not open it"))
        if len(self.session.study.table):
            start = partial(task.run, partial(with_new_rows, self.session.scene, path), self.show_rows)
        else:
            start = partial(task.run, partial(with_table, self.session.workspace, path), self._take_table)
        self._window.startup.when_ready(start)

    def show_rows(self, new_rows: NewRows | None) -> None:
        if self.cases is not self.session:
            self.cases.deleteLater()
        self.new_rows, self.cases = new_rows, self.session
        if new_rows:
            self.cases = Session(self, self.session.pool)
            self.cases.open(new_rows.workspace, new_rows.selection)
        for key in self.pages.keys() & _ABOUT_CASES:
            page = self.pages.pop(key)
            page.hide()
            page.deleteLater()
        self.show_page("new_rows" if new_rows else self.key)
        self._turn()

    def _take_table(self, swapped: Swapped) -> None:
        self.session.open(swapped.workspace)
        self._window.filing.accept_as_kept()

    def _show_picked(self, part: str) -> None:
        if self.isVisible():
            if part == "row" and self.new_rows:
                self.show_rows(None)  # the click was on a delivered row
            self.show_page(_PAGE_ABOUT[part])

    def _turn(self) -> None:
        if self.key not in self.pages:
            self.pages[self.key] = self._build(self.key)
            self._stack.addWidget(self.pages[self.key])
        self._stack.setCurrentWidget(self.pages[self.key])

    def _build(self, key: str) -> QWidget:
        match key:
            case "summary":
                title = ElidedLabel(self._window.filing.name, "title")
                return ChartsPage(key, self.session, [title, self._export_button()], self._cards())
            case "acts":
                return ChartsPage(key, self.session, [ColumnChoice(self.session)])
            case "case":
                trying = _button(_("Try a what-if"), partial(self.show_page, "what_if"))
                hint = _("Search or click a case to see the reasons for its prediction.")
                return ChartsPage(key, self.cases, [*self._lead(hint), trying, self._print_button()])
            case "what_if":
                hint = _("Change a value, and the prediction follows. Nothing in the file is changed.")
                finding = _button(_("Find a case"), self.find_case)
                return ChartsPage(key, self.cases, [*self._lead(hint), finding, self._print_button()])
            case "new_rows":
                return self._rows_page()
            case "report":
                hint = _("The charts and notes that were chosen for you.")
                return ReportPage(self.session, [ElidedLabel(hint), self._export_button()])
        return ChartsPage(key, self.session)

    def _lead(self, hint: str) -> list[QWidget]:
        if self.new_rows is None:
            return [ElidedLabel(hint)]
        shown = ngettext(
            "Showing your {count} new row.", "Showing your {count} new rows.", self.new_rows.count
        )
        back = _button(_("Back to the delivered rows"), partial(self.show_rows, None), "flat")
        return [ElidedLabel(f"{shown} {hint}"), back]

    def _cards(self) -> list[QWidget]:
        texts = {
            "good": _("See how often it is right, and what that is worth."),
            "case": _("Find a case, read its reasons and print them."),
            "what_if": _("Change a value and watch the prediction."),
            "new_rows": _("Open an Excel or CSV file to get predictions for it."),
        }
        return [
            Card(_(_QUESTIONS[key]), plain_label(text, "soft", wrap=True), partial(self.show_page, key))
            for key, text in texts.items()
        ]

    def _rows_page(self) -> QWidget:
        opening = _button(_("Open a table…"), self.ask_for_rows, "" if self.new_rows else "primary")
        hint = ElidedLabel(_("Open or drop an Excel or CSV file. It stays on this computer."))
        if self.new_rows:
            saving = _button(_("Save the predictions…"), self._save_predictions)
            reasons = _button(_("See each prediction and its reasons"), self.find_case, "primary")
            return TextPage(self.new_rows.comparison, [hint, opening, saving, reasons])
        scene = self.session.scene
        lines = [Sentence(_("It needs a row for each case, and columns with these names"), "heading")]
        lines.append(Sentence(", ".join(scene.study.columns)))
        invitation = Chart(
            _("Get predictions, with reasons, for your own cases"), "", Sentences(tuple(lines))
        )
        return TextPage(invitation, [hint, opening])

    def _print_button(self) -> QPushButton:
        return _button(_("Print a reason sheet…"), self.print_sheet, "primary")

    def _export_button(self) -> QPushButton:
        return _button(_("Save as slides or PDF…"), self._export)

    def _export(self) -> None:
        from ..report.dialogs import ExportDialog

        ExportDialog(self.session, self._window.preferences, self).open()

    def _save_predictions(self) -> None:
        from ..report.dialogs import TableDialog

        TableDialog(self.cases, self).open()

    def _shortcut(self, keys: QKeySequence, act: Callable[[], object]) -> None:
        QShortcut(keys, self).activated.connect(act)


def _button(text: str, act: Callable[[], object], role: str = "") -> QPushButton:
    button = push_button(text, role)
    button.clicked.connect(lambda: act())
    return button
