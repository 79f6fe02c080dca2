"""The pages of client mode. Each answers one question, in an arrangement that cannot be broken."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from explain_core.delivery.report import Entry, draw_item
from explain_core.language import _
from explain_core.story.charts import Chart
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import ReportItem, Workspace

from ..charts.widget import ChartWidget
from ..controls.chooser import Chooser
from ..controls.labels import plain_label
from ..controls.properties import configured
from ..follower import Follower
from ..session import Session
from ..workers.failures import message_for
from ..workers.latest import Latest
from .plain import HEADINGS, Box, offered, place

# Columns, each with its share of the width and its places from the top: (share of the height, views as tabs).
_PLANS: dict[str, list[tuple[int, list[tuple[int, str]]]]] = {
    "summary": [(1, [(1, "summary")]), (1, [(1, "shap_importance"), (1, "limits")])],
    "good": [
        (1, [(2, "score"), (3, "confusion predicted_actual")]),
        (1, [(1, "lift tolerance business_value groups sensitive")]),
    ],
    "matters": [(1, [(1, "shap_importance")])],
    "acts": [(1, [(1, "pdp")]), (1, [(1, "actual")])],
    "case": [(4, [(1, "case_table")]), (5, [(1, "reasons"), (1, "waterfall")])],
    "what_if": [(4, [(1, "what_if_editor")]), (7, [(1, "what_if new_reasons proposals")])],
}


class ChartsPage(QWidget):
    def __init__(
        self, key: str, session: Session, above: Sequence[QWidget] = (), below: Sequence[QWidget] = ()
    ) -> None:
        super().__init__()
        self.boxes: dict[str, Box] = {}
        columns = QHBoxLayout()
        for width, places in _PLANS[key]:
            column = QVBoxLayout()
            for height, planned in places:
                keys = [each for each in planned.split() if offered(each, session.scene)]
                if boxes := {each: Box(each, session, named=len(keys) == 1) for each in keys}:
                    self.boxes |= boxes
                    column.addWidget(place(boxes), height)
            if column.count():
                columns.addLayout(column, width)
        if not self.boxes:
            reason = VIEWS[_PLANS[key][0][1][0][1].split()[0]].obstacle(session.scene)
            columns.addWidget(plain_label(reason or "", "soft"), alignment=Qt.AlignmentFlag.AlignCenter)
        page = _framed(self, above)
        page.addLayout(columns, 1)
        cards = QHBoxLayout()
        for card in below:
            cards.addWidget(card, 1)
        page.addLayout(cards)


class ColumnChoice(Follower):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        scene = session.scene
        self.chooser = Chooser(_("Column"), widest=28)
        names = [(name, scene.words.name(name)) for name in scene.study.columns]
        self.chooser.set_choices([(None, _("Most important")), *names])
        self.chooser.chosen.connect(self._choose)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(plain_label(_("See how the prediction changes with")))
        row.addWidget(self.chooser)
        row.addStretch()

    def refresh(self) -> None:
        self.chooser.show_value(self.session.selection.column)

    def _choose(self, column: str | None) -> None:
        self.session.select(column=column)


class TextPage(QWidget):
    """A chart of sentences, or an invitation where there is none yet."""

    def __init__(self, chart: Chart, buttons: Sequence[QWidget]) -> None:
        super().__init__()
        self.widget = ChartWidget()
        self.widget.set_chart(chart)
        _framed(self, buttons).addWidget(_on_paper(self.widget), 1)


class ReportPage(Follower):
    """The sender's own charts and notes, one at a time."""

    def __init__(self, session: Session, above: Sequence[QWidget]) -> None:
        super().__init__(session)
        self._drawing = Latest(session.pool)
        self.list = configured(QListWidget(), accessibleName=_("Report"), wordWrap=True, spacing=3)
        for number, item in enumerate(session.workspace.report, 1):
            self.list.addItem(f"{number}. {item.title or _name_of(item, session.workspace)}")
        self.list.setCurrentRow(0)
        self.list.currentRowChanged.connect(self.refresh_soon)
        self.widget, self.comment = ChartWidget(), plain_label(wrap=True)
        self.comment.setMargin(14)
        row = QHBoxLayout()
        row.addWidget(self.list, 1)
        row.addWidget(_on_paper(self.widget, self.comment), 3)
        _framed(self, above).addLayout(row, 1)

    def refresh(self) -> None:
        workspace, line = self.session.workspace, self.list.currentRow()
        self._say("")
        work: Callable[[], Entry] = partial(draw_item, workspace, workspace.report[line])
        self._drawing.submit(work, partial(self._show, line), self._fail)

    def rest(self) -> None:
        self._drawing.cancel()

    def _show(self, line: int, entry: Entry) -> None:
        self._say(entry.comment)
        self.widget.set_chart(entry.chart)
        self.list.item(line).setText(f"{line + 1}. {entry.chart.title}")

    def _fail(self, error: BaseException) -> None:
        self._say(message_for(error))

    def _say(self, text: str) -> None:
        self.widget.set_chart(None)
        self.comment.setText(text)
        self.comment.setVisible(bool(text))


def _name_of(item: ReportItem, workspace: Workspace) -> str:
    """It stands for the chart's title, which is known only once the chart is drawn."""
    view, selection = VIEWS.get(item.view), item.selection
    if view is None or selection.model >= len(workspace.studies):
        return item.view
    heading = view.name if view.page == "matters" else HEADINGS.get(view.key, view.name)
    name = _(heading)
    scene = Scene(workspace, selection)
    if view.about_case:
        return f"{name}: {scene.case_name()}"
    return (
        f"{name}: {scene.words.name(selection.column)}"
        if "column" in view.follows and selection.column
        else name
    )


def _framed(page: QWidget, above: Sequence[QWidget]) -> QVBoxLayout:
    """The first of `above` takes the room that the others leave."""
    column = QVBoxLayout(page)
    column.setContentsMargins(0, 0, 0, 0)
    if above:
        bar = QHBoxLayout()
        bar.setContentsMargins(14, 2, 0, 2)
        for place_in_bar, widget in enumerate(above):
            bar.addWidget(widget, int(place_in_bar == 0))
        column.addLayout(bar)
    return column


def _on_paper(*widgets: QWidget) -> QWidget:
    paper = configured(QWidget(), autoFillBackground=True)
    paper.setBackgroundRole(paper.palette().ColorRole.Base)
    column = QVBoxLayout(paper)
    column.setContentsMargins(0, 8, 0, 0)
    for place_in_column, widget in enumerate(widgets):
        column.addWidget(widget, int(place_in_column == 0))
    return paper
