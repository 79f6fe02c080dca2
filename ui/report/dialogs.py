"""Exporting the report, the reason sheets and the table of reasons."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QHBoxLayout, QSpinBox, QWidget

from explain_core.delivery.case_reasons import write_reason_table
from explain_core.language import N_, _, listed, ngettext
from explain_core.story.scene import Scene

from ..controls.buttons import push_button
from ..controls.chooser import Chooser
from ..controls.dialogs import ask_for_files, ask_where_to_save
from ..controls.labels import ElidedLabel
from ..preferences import Preferences
from ..session import Session
from .export import export_report
from .paper import paint_sheets, reason_sheets, write_reason_sheets
from .task_dialog import TaskDialog

_FORMS = {
    "pptx": N_("PowerPoint, with editable charts"),
    "pdf": N_("PDF document"),
    "html": N_("Web page in one file"),
    "xlsx": N_("Excel workbook of the numbers"),
    "": N_("Folder of PNG and SVG pictures"),
}
_TABLES = {"xlsx": N_("Excel workbook"), "csv": N_("CSV file")}


class ExportDialog(TaskDialog):
    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        about = _(
            "Nothing is collected, so this is the standard report: a summary, how good the model is, "
            "what matters, how the top columns act, a few cases and the limits."
        )
        if count := len(session.workspace.report):
            about = ngettext("The report has {count} chart.", "The report has {count} charts.", count)
        super().__init__(session, parent, _("Export the report"), about)
        self._preferences = preferences
        self.kind = _chooser(_("Format"), [(key, _(name)) for key, name in _FORMS.items()])
        self.kind.show_value(preferences.text("report_form", "pptx"))
        self.template = ElidedLabel()
        self.choose_button, self.clear_button = push_button(_("Choose…")), push_button(_("Remove"), "flat")
        self._template_row = QHBoxLayout()
        self._template_row.addWidget(self.template, 1)
        for button in (self.clear_button, self.choose_button):
            button.setAutoDefault(False)
            self._template_row.addWidget(button)
        self.form.addRow(_("Format"), self.kind)
        self.form.addRow(_("Template"), self._template_row)
        self.save_button = self.add_starter(_("Save…"), self._ask_where)
        self.kind.currentIndexChanged.connect(self._show_template)
        self.choose_button.clicked.connect(self._ask_for_template)
        self.clear_button.clicked.connect(self._clear_template)
        self._show_template()

    @property
    def _template(self) -> Path | None:
        return Path(name) if (name := self._preferences.text("report_template")) else None

    def _show_template(self) -> None:
        self.form.setRowVisible(self._template_row, self.kind.value == "pptx")
        self.template.setText(self._template.name if self._template else _("Whyfor’s own design"))
        self.clear_button.setEnabled(self._template is not None)

    def _ask_for_template(self) -> None:
        ask_for_files(self, self._preferences, _("Choose a .pptx or .potx template"), self._take_template)

    def _take_template(self, paths: list[Path]) -> None:
        self._preferences.put("report_template", str(paths[0]))
        self._show_template()

    def _clear_template(self) -> None:
        self._preferences.forget("report_template")
        self._show_template()

    def _ask_where(self) -> None:
        name = _("{name} report", name=self.session.study.name)
        ask_where_to_save(
            self, name, self.kind.value, self.kind.currentText(), self._export, self._preferences
        )

    def _export(self, path: Path) -> None:
        self._preferences.put("report_form", self.kind.value)
        template = self._template if path.suffix.lower() == ".pptx" else None
        self.run(partial(export_report, self.session.workspace, path, template, self.session.selection), path)


class SheetsDialog(TaskDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        about = _("One page for each case: its prediction, the reasons in words, and a chart of them.")
        super().__init__(session, parent, _("Reason sheets"), about)
        self._scene = scene = session.scene
        self.cases = _chooser(_("Cases"), [(False, scene.case_name()), (True, _everyone(scene))])
        self.form.addRow(_("Cases"), self.cases)
        self.save_button = self.add_starter(_("Save as PDF…"), self._ask_where)
        self.print_button = self.add_starter(_("Print…"), self._ask_for_printer)

    def _ask_where(self) -> None:
        name = _("Reason sheets") if self.cases.value else f"{_('Reasons')} {self._scene.case_name()}"
        ask_where_to_save(self, name, "pdf", _("PDF document"), self._save)

    def _save(self, path: Path) -> None:
        scene, everyone = self._scene, self.cases.value
        self.run(lambda: write_reason_sheets(scene, _rows(scene, everyone), path), path)

    def _ask_for_printer(self) -> None:
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setDocName(_("Reason sheets"))
        dialog = QPrintDialog(self.printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._print)
        QDialog.open(dialog)

    def _print(self, accepted: int) -> None:
        scene, everyone, printer = self._scene, self.cases.value, self.printer
        if accepted:
            self.run(lambda: paint_sheets(reason_sheets(scene, _rows(scene, everyone)), printer))


class TableDialog(TaskDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        about = _("One line for each case, with its prediction and the values that move it most.")
        super().__init__(session, parent, _("Table of reasons"), about)
        self._scene = scene = session.scene
        columns = [(name, scene.words.name(name)) for name in scene.study.table.columns]
        self.identifier = _chooser(_("Name cases by"), [(None, _("Row number")), *columns])
        self.identifier.show_value(scene.workspace.case_column)
        self.count = QSpinBox(minimum=1, maximum=min(len(scene.study.inputs), 20), value=3)
        self.kind = _chooser(_("Format"), [(key, _(name)) for key, name in _TABLES.items()])
        self.form.addRow(_("Cases"), ElidedLabel(_everyone(scene)))
        self.form.addRow(_("Name cases by"), self.identifier)
        self.form.addRow(_("Reasons shown"), self.count)
        self.form.addRow(_("Format"), self.kind)
        self.save_button = self.add_starter(_("Save…"), self._ask_where)

    def _ask_where(self) -> None:
        ask_where_to_save(self, _("Table of reasons"), self.kind.value, self.kind.currentText(), self._save)

    def _save(self, path: Path) -> None:
        self.run(
            partial(write_reason_table, self._scene, path, self.identifier.value, self.count.value()), path
        )


def _chooser(name: str, choices: Sequence[tuple[object, str]]) -> Chooser:
    chooser = Chooser(name, widest=36)
    chooser.set_choices(choices)
    return chooser


def _everyone(scene: Scene) -> str:
    """Counting the rows of a filter may need the model, so it is left to the worker."""
    if conditions := scene.selection.filter:
        return _("Every case where {conditions}", conditions=listed(map(scene.words.condition, conditions)))
    return _("All {count:,} cases", count=len(scene.study.table))


def _rows(scene: Scene, everyone: bool) -> list[int]:
    return scene.study.positions(scene.everyone).tolist() if everyone else [scene.selection.row]
