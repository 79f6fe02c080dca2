"""The charts that a client sees: under plain headings, with no method names and no settings."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QToolButton, QVBoxLayout, QWidget

from explain_core.language import N_, _
from explain_core.story.charts import Chart, Plot
from explain_core.story.scene import Scene
from explain_core.story.view import View
from explain_core.story.views import VIEWS

from ..session import Session
from ..views.catalogue import PANELS
from ..views.chart_panel import ChartPanel
from ..views.dock import Header

HEADINGS = {
    "summary": N_("In short"),
    "limits": N_("What to keep in mind"),
    "score": N_("Against a simple guess"),
    "confusion": N_("Right and wrong"),
    "predicted_actual": N_("Predicted and actual"),
    "business_value": N_("What it is worth"),
    "tolerance": N_("Close enough?"),
    "lift": N_("Whom to start with"),
    "groups": N_("By group"),
    "sensitive": N_("Gaps between groups"),
    "shap_importance": N_("Click a bar to see how that column acts"),
    "pdp": N_("What the model does"),
    "actual": N_("What really happened"),
    "case_table": N_("Cases"),
    "reasons": N_("In words"),
    "waterfall": N_("Step by step"),
    "what_if_editor": N_("Change the values"),
    "what_if": N_("New prediction"),
    "new_reasons": N_("In words"),
    "proposals": N_("What would change the answer"),
}
# These ask for the client's own amounts and wishes, which are not settings of a method.
_OWN_OPTIONS = {
    "business_value": ("hit", "false_alarm", "miss", "rightly_left"),
    "tolerance": ("tolerance", "relative"),
    "groups": ("column",),
    "sensitive": ("column",),
    "proposals": ("goal",),
}
_ESTIMATED = N_("The sizes are estimates.")


def offered(key: str, scene: Scene) -> bool:
    return key in PANELS or (VIEWS[key].plain and not VIEWS[key].obstacle(scene))


class Box(QWidget):
    """One chart or panel under its heading."""

    def __init__(self, key: str, session: Session, *, named: bool) -> None:
        super().__init__()
        self.setAutoFillBackground(True)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        header = _Header(_(HEADINGS[key]))
        self.content = PANELS[key].build(session, header) if key in PANELS else _panel(key, session, header)
        header.name.setVisible(named)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(header)
        column.addWidget(self.content, 1)


def place(boxes: dict[str, Box]) -> QWidget:
    """Several boxes stand as tabs."""
    if len(boxes) == 1:
        return next(iter(boxes.values()))
    tabs = QTabWidget(documentMode=True)
    for key, box in boxes.items():
        tabs.addTab(box, _(HEADINGS[key]))
    return tabs


class _Header(Header):
    def add_button(self, action: QAction) -> QToolButton:
        """Only “How to read this” shows, the one button that stays pressed."""
        button = super().add_button(action)
        button.setVisible(action.isCheckable())
        return button


def _panel(key: str, session: Session, header: Header) -> ChartPanel:
    panel = ChartPanel(_plain(VIEWS[key]), session, header)
    for action in panel.widget.actions():  # the report has these charts with their footnotes
        panel.widget.removeAction(action)
    return panel


def _plain(view: View) -> View:
    def describe(scene: Scene, result: object) -> Chart:
        chart = view.describe(scene, result)
        if view.page == "good" and view.key != "summary":  # these footnotes only say which rows were scored
            return replace(chart, subtitle="")
        parts = result if isinstance(result, tuple) else (result,)
        exact = all(getattr(part, "exact", True) for part in parts)
        thin_lines = isinstance(chart.body, Plot) and chart.body.bundles
        subtitle = _("Each thin line is one case.") if thin_lines else ""
        return replace(chart, subtitle=subtitle, footnote="" if exact else _(_ESTIMATED))

    own = _OWN_OPTIONS.get(view.key, ())
    options = [each if each.key in own else replace(each, shown=lambda scene: False) for each in view.options]
    return replace(view, describe=describe, options=tuple(options))
