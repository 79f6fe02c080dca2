"""What a view's dock holds: its chart, or one message in the chart's place."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout

from explain_core.language import _
from explain_core.story.charts import Chart
from explain_core.story.scene import Scene
from explain_core.story.view import View
from explain_core.workspace import ReportItem

from ..charts.toolbar import ChartActions
from ..charts.widget import ChartWidget
from ..controls.buttons import icon_action
from ..controls.labels import plain_label
from ..follower import Follower
from ..session import Session
from .dock import Header
from .options import OptionControls
from .progress import ProgressStrip
from .runner import ChartRunner

_PATIENCE_MS = 300  # a chart that comes sooner replaces the last one with no flicker between them


class ChartPanel(Follower):
    finished = Signal()  # with a chart or a message

    def __init__(self, view: View, session: Session, header: Header) -> None:
        super().__init__(session)
        self.view = view
        self._scene: Scene | None = None  # what a finished chart shows
        self._outdated = False  # the chart on screen is for another selection
        self.widget = ChartWidget()
        self.message = plain_label(wrap=True, role="soft")
        self.help = plain_label(_(view.help), wrap=True)
        self.progress = ProgressStrip()
        self.options = OptionControls(view, session)
        self.runner = ChartRunner(view, session.pool, self)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._chart_actions = ChartActions(self.widget)
        self._arrange(header)
        self._connect()
        self._say("")

    @property
    def chart(self) -> Chart | None:
        return self.widget.chart

    def refresh(self) -> None:
        scene = self.session.scene
        self.options.show_scene(scene)
        self.runner.follow(scene)

    def refresh_soon(self) -> None:
        # A result could arrive between the change and the refresh.
        if self.isVisible() and self.session.is_open:
            self.runner.drop_if_outdated(self.session.scene)
        super().refresh_soon()

    def rest(self) -> None:
        if self.runner.busy:
            self.runner.forget()
            self._stop_waiting()
            self._say("")

    def _arrange(self, header: Header) -> None:
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(16)
        self.help.setMargin(10)
        self.help.setAutoFillBackground(True)
        self.help.setBackgroundRole(self.palette().ColorRole.AlternateBase)
        self.help.hide()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.help)
        column.addWidget(self._stack, 1)
        column.addWidget(self.progress)
        header.set_controls(self.options)
        self.help_action = icon_action(self, "help", _("How to read this"), checkable=True)
        for action in (*self._chart_actions.all, self.help_action):
            header.add_button(action)

    def _connect(self) -> None:
        self.runner.started.connect(self._start_waiting)
        self.runner.progressed.connect(self.progress.advance)
        self.runner.previewed.connect(self._show_chart)
        self.runner.drawn.connect(self._finish)
        self.runner.failed.connect(self._fail)
        self.runner.blocked.connect(self._explain)
        self._patience.timeout.connect(self._show_waiting)
        self.progress.cancelled.connect(self._cancel)
        self.progress.restarted.connect(self._run_again)
        self.help_action.toggled.connect(self.help.setVisible)
        self._chart_actions.add_to_report.connect(self._add_to_report)
        self.widget.row_picked.connect(self.session.show_case)
        self.widget.column_picked.connect(self.session.show_column)
        self.widget.edits_picked.connect(self.session.show_edits)

    def _start_waiting(self, keep_chart: bool) -> None:
        self._outdated |= not keep_chart
        self.progress.begin()
        if not self._patience.isActive():
            self._patience.start()

    def _show_waiting(self) -> None:
        if self._outdated:
            self._say("")
        self.progress.show()

    def _stop_waiting(self) -> None:
        self._patience.stop()
        self.progress.hide()

    def _show_chart(self, chart: Chart, scene: Scene | None = None) -> None:
        self._scene, self._outdated = scene, False
        self.widget.set_chart(chart)
        self._stack.setCurrentWidget(self.widget)
        self._enable_actions(scene is not None)

    def _finish(self, chart: Chart, scene: Scene) -> None:
        self._stop_waiting()
        self._show_chart(chart, scene)
        self.finished.emit()

    def _say(self, text: str) -> None:
        self._scene = None
        self.widget.set_chart(None)
        self.message.setText(text)
        self._stack.setCurrentWidget(self.message)
        self._enable_actions(False)

    def _enable_actions(self, enabled: bool) -> None:
        for action in self._chart_actions.all:
            action.setEnabled(enabled)

    def _explain(self, text: str) -> None:
        self._stop_waiting()
        self._say(text)
        self.finished.emit()

    def _fail(self, text: str) -> None:
        self._explain(text)
        self.progress.halt("")

    def _cancel(self) -> None:
        self.runner.cancel()
        self._patience.stop()
        partial = self.chart is not None and self._scene is None and not self._outdated
        if not partial:
            self._say("")
        self.progress.halt(
            _("Stopped. The chart shows only the part that was done.") if partial else _("Stopped.")
        )

    def _run_again(self) -> None:
        self.runner.forget()
        self._say("")
        self.refresh()

    def _add_to_report(self) -> None:
        if scene := self._scene:
            self.session.report_requested.emit(
                ReportItem(self.view.key, scene.selection, self.view.settings(scene))
            )
