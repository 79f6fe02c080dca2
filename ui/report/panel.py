"""The collected charts: reorder, retitle, annotate, remove and preview them."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from explain_core.delivery.report import comment_of, merged, standard_report
from explain_core.language import _
from explain_core.story.charts import Chart
from explain_core.story.views import VIEWS
from explain_core.workspace import ReportItem

from ..charts import ChartWidget
from ..controls.buttons import icon_action, push_button, tool_button
from ..controls.labels import plain_label
from ..controls.properties import configured
from ..follower import Follower
from ..session import Session
from ..views.progress import ProgressStrip
from ..workers.failures import message_for
from ..workers.latest import Latest
from .preview import Previews


class ReportPanel(Follower):
    export_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._previews, self._standard = Previews(session, self), Latest(session.pool)
        self._removed: list[tuple[int, ReportItem]] = []
        self.list = configured(
            QListWidget(), accessibleName=_("Charts in the report"), wordWrap=True, spacing=3
        )
        self.title = QLineEdit(clearButtonEnabled=True)
        self.comment = QPlainTextEdit(placeholderText=_("Shown with the chart"), tabChangesFocus=True)
        self.preview, self.message = ChartWidget(), plain_label(role="soft", wrap=True)
        self.progress, self.problem = ProgressStrip(), plain_label(role="problem", wrap=True)
        self.standard_button = push_button(_("Add the standard report"))
        self.export_button = push_button(_("Export…"), "primary")
        self.up = self._action("up", _("Move up"), "Ctrl+Up", partial(self._step, -1))
        self.down = self._action("down", _("Move down"), "Ctrl+Down", partial(self._step, 1))
        self.remove = self._action("remove", _("Remove"), "Del", self._remove)
        self.undo = self._action("undo", _("Put back"), "Ctrl+Z", self._put_back)
        self._arrange()
        self.list.currentRowChanged.connect(self.refresh)
        self.list.model().rowsMoved.connect(self._dragged)
        self.title.textEdited.connect(self._retitle)
        self.comment.textChanged.connect(self._annotate)
        self.standard_button.clicked.connect(self._make_standard)
        self.export_button.clicked.connect(self.export_requested)
        self.progress.cancelled.connect(self._stop_making)
        self._previews.arrived.connect(self.refresh_soon)

    @property
    def _items(self) -> list[ReportItem]:
        return list(self.session.workspace.report)

    def refresh(self) -> None:
        items, place = self._items, self.list.currentRow()
        place = min(max(place, 0), len(items) - 1)
        self._previews.follow(self.session.workspace, place)
        with QSignalBlocker(self.list):
            while self.list.count() > len(items):
                self.list.takeItem(self.list.count() - 1)
            self.list.addItems([""] * (len(items) - self.list.count()))
            for line, item in enumerate(items):
                self.list.item(line).setText(f"{line + 1}.  {self._name(item)}")
            self.list.setCurrentRow(place)
        self.up.setEnabled(place > 0)
        self.down.setEnabled(place < len(items) - 1)
        self.remove.setEnabled(bool(items))
        self.undo.setEnabled(bool(self._removed))
        self._editor.setVisible(bool(items))
        if items:
            self._show_item(items[place])
        else:
            self._say(
                _("Collect charts with “Add to report” on their toolbars, or start from the standard report.")
            )

    def rest(self) -> None:
        self._previews.stop()
        self._stop_making()

    def _action(self, icon_name: str, text: str, keys: str, call: Any) -> Any:
        action = icon_action(self, icon_name, text)
        action.setShortcut(keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: call())
        self.list.addAction(action)
        return action

    def _arrange(self) -> None:
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.comment.setFixedHeight(64)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.problem.hide()
        self._stack, self._editor = QStackedWidget(), QWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.preview)
        form = QFormLayout(self._editor)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(_("Title"), self.title)
        form.addRow(_("Comment"), self.comment)
        right, middle, bottom, column = QVBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        right.addWidget(self._stack, 1)
        right.addWidget(self._editor)
        middle.addWidget(self.list, 1)
        middle.addLayout(right, 2)
        for action in self.list.actions():
            bottom.addWidget(tool_button(action))
        bottom.addStretch()
        bottom.addWidget(self.standard_button)
        bottom.addWidget(self.export_button)
        column.addLayout(middle, 1)
        column.addWidget(self.progress)
        column.addWidget(self.problem)
        column.addLayout(bottom)

    def _name(self, item: ReportItem) -> str:
        drawn, view = self._previews.of(item), VIEWS.get(item.view)
        name = item.title or (
            drawn.title if isinstance(drawn, Chart) else _(view.name) if view else item.view
        )
        return _("{name} (cannot be drawn)", name=name) if isinstance(drawn, str) else name

    def _show_item(self, item: ReportItem) -> None:
        drawn = self._previews.of(item)
        # Setting the same text again would move the cursor of someone who is typing.
        if self.title.text().strip() != (item.title or ""):
            self.title.setText(item.title or "")
        if self.comment.toPlainText().strip() != comment_of(item):
            with QSignalBlocker(self.comment):
                self.comment.setPlainText(comment_of(item))
        self.title.setPlaceholderText(drawn.title if isinstance(drawn, Chart) else "")
        if isinstance(drawn, Chart):
            self.preview.set_chart(replace(drawn, title=item.title or drawn.title))
            self._stack.setCurrentWidget(self.preview)
        else:
            self._say(drawn or _("Working…"))

    def _say(self, text: str) -> None:
        self.preview.set_chart(None)
        self.message.setText(text)
        self._stack.setCurrentWidget(self.message)

    def _store(self, items: list[ReportItem], current: int) -> None:
        self.session.update(report=tuple(items))
        self.refresh()
        self.list.setCurrentRow(min(current, len(items) - 1))

    def _edit(self, **changes: Any) -> None:
        items, place = self._items, self.list.currentRow()
        items[place] = replace(items[place], **changes)
        self._store(items, place)

    def _retitle(self, text: str) -> None:
        self._edit(title=text.strip() or None)

    def _annotate(self) -> None:
        self._edit(comment=self.comment.toPlainText().strip())

    def _move(self, start: int, end: int) -> None:
        items = self._items
        items.insert(end, items.pop(start))
        self._store(items, end)

    def _step(self, step: int) -> None:
        self._move(self.list.currentRow(), self.list.currentRow() + step)

    def _dragged(self, source: QModelIndex, start: int, last: int, target: QModelIndex, before: int) -> None:
        self._move(start, before - (before > start))

    def _remove(self) -> None:
        items, place = self._items, self.list.currentRow()
        self._removed.append((place, items.pop(place)))
        self._store(items, place)

    def _put_back(self) -> None:
        items, (place, item) = self._items, self._removed.pop()
        items.insert(place, item)
        self._store(items, place)

    def _make_standard(self) -> None:
        self.standard_button.setEnabled(False)
        self.problem.hide()
        self.progress.begin()
        self.progress.show()
        work = partial(standard_report, self.session.workspace, self.session.selection)
        self._standard.submit(work, self._add_standard, self._fail, self.progress.advance)

    def _add_standard(self, standard: tuple[ReportItem, ...]) -> None:
        self._stop_making()
        self._store(list(merged(self._items, standard)), 0)

    def _fail(self, error: BaseException) -> None:
        self._stop_making()
        self.problem.setText(message_for(error))
        self.problem.show()

    def _stop_making(self) -> None:
        self._standard.cancel()
        self.progress.hide()
        self.standard_button.setEnabled(True)
