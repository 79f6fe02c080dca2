"""The table of cases: search it, sort it, and pick the case to explain."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QTableView, QVBoxLayout, QWidget

from explain_core.language import _, ngettext

from ..controls.labels import ElidedLabel
from ..controls.properties import configured
from ..follower import Follower
from ..session import Session
from ..views.dock import Header
from ..workers.failures import message_for
from ..workers.latest import Latest
from .case_model import CaseModel
from .case_search import Field, Listing, list_cases

_FITTED_COLUMNS, _FITTED_AT_ONCE = 40, 10


class CasePanel(Follower):
    def __init__(self, session: Session, header: Header) -> None:
        super().__init__(session)
        self.cases: CaseModel | None = None
        self._modelled: tuple[Any, ...] = ()
        self._listed: tuple[Any, ...] = ()
        self._order = (Field("row"), False)
        self._listing = Latest(session.pool)
        self._unfitted = range(0)
        self._fitting = QTimer(self, singleShot=True, interval=4)
        self._fitting.timeout.connect(self._fit_columns)
        self.search = configured(
            QLineEdit(), placeholderText=_("Find a case"), clearButtonEnabled=True, maximumWidth=240
        )
        self.search.setAccessibleName(_("Find a case"))
        self.status = ElidedLabel(role="soft")
        self.table = _Table()
        self._typing = QTimer(self, singleShot=True, interval=200)
        controls = QWidget()
        row = QHBoxLayout(controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.search, 1)
        row.addWidget(self.status, 1)
        header.set_controls(controls)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table)
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._enter_table)
        self._typing.timeout.connect(self.refresh_soon)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort)

    def refresh(self) -> None:
        scene = self.session.scene
        modelled = (scene.study, scene.workspace.naming, scene.workspace.case_column, scene.selection.label)
        if modelled != self._modelled:
            self._modelled = modelled
            self._set_model(CaseModel(scene, self.session.pool, self))
        listed = (modelled, scene.selection.filter, self.search.text(), self._order)
        if listed != self._listed:
            self._listed = listed
            self.status.setText(_("Working…"))
            work = partial(list_cases, scene, self.search.text(), *self._order)
            self._listing.submit(work, self._show_listing, self._fail, self._show_progress)
        self._mark_selected()
        if self._unfitted.start:  # it was hidden halfway
            self._fitting.start()

    def rest(self) -> None:
        self._listing.cancel()
        self._listed = ()
        if self.cases:
            self.cases.rest()

    def _set_model(self, cases: CaseModel) -> None:
        earlier, self.cases = self.cases, cases
        self._unfitted = range(min(len(cases.fields), _FITTED_COLUMNS))
        self._fitting.stop()
        self.table.setModel(cases)
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        cases.failed.connect(self.status.setText)
        cases.dataChanged.connect(self._fit_columns)
        cases.dataChanged.connect(self.table.widen_soon)
        cases.modelReset.connect(self.table.widen_soon)
        if earlier:
            earlier.rest()
            earlier.deleteLater()
        field, descending = self._order if self._order[0] in cases.fields else (Field("row"), False)
        self._order = (field, descending)
        direction = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(cases.fields.index(field), direction)

    def _show_listing(self, listing: Listing) -> None:
        assert self.cases
        self.cases.show_listing(listing)
        shown, total = len(listing.rows), len(listing.lines)
        everything = ngettext("{count} row", "{count} rows", total)
        self.status.setText(
            everything if shown == total else _("{count:,} of {total:,} rows", count=shown, total=total)
        )
        self._mark_selected(scroll=self._order == (Field("row"), False))

    def _show_progress(self, done: int, total: int) -> None:
        self.status.setText(_("Predicting every row: {share:.0%}", share=done / total))

    def _fail(self, error: BaseException) -> None:
        self.status.setText(message_for(error))

    def _fit_columns(self) -> None:
        if not self.isVisible():  # Qt would then measure every row
            return
        now, self._unfitted = self._unfitted[:_FITTED_AT_ONCE], self._unfitted[_FITTED_AT_ONCE:]
        for place in now:
            self.table.resizeColumnToContents(place)
            self.table.setColumnWidth(place, min(self.table.columnWidth(place), 200))
        if self._unfitted:
            self._fitting.start()

    def _mark_selected(self, scroll: bool = True) -> None:
        assert self.cases
        line, current = int(self.cases.listing.lines[self.session.selection.row]), self.table.currentIndex()
        if line < 0:
            self.table.selectionModel().clear()
        elif line != current.row():
            self.table.setAutoScroll(scroll)
            self.table.setCurrentIndex(self.cases.index(line, max(self.table.columnAt(0), 0)))
            self.table.setAutoScroll(True)

    def _pick(self, index: QModelIndex) -> None:
        if self.cases and index.isValid():
            self.session.select(row=int(self.cases.listing.rows[index.row()]))

    def _sort(self, place: int, direction: Qt.SortOrder) -> None:
        if self.cases:
            self._order = (self.cases.fields[place], direction == Qt.SortOrder.DescendingOrder)
            self.table.scrollToTop()
            self.refresh_soon()

    def _typed(self) -> None:
        self._typing.start()

    def _enter_table(self) -> None:
        if self.cases and self.cases.rowCount() and not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self.cases.index(0, 0))
        self.table.setFocus()


class _Headings(QHeaderView):
    def sizeHint(self) -> QSize:
        """All are one line high. Qt would measure two hundred of them, each time through Python."""
        return self.sectionSizeFromContents(0) if self.count() else QSize(0, 0)


class _Table(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal, self))
        configured(self, showGrid=False, wordWrap=False, tabKeyNavigation=False, alternatingRowColors=True)
        self.setObjectName("cases")
        self.setAccessibleName(_("Cases"))
        self.setAccessibleDescription(
            _("The arrow keys pick a case. The space bar sorts by the current column.")
        )
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        lines, headings = self.verticalHeader(), self.horizontalHeader()
        lines.hide()
        lines.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        lines.setDefaultSectionSize(self.fontMetrics().height() + 7)
        lines.setResizeContentsPrecision(0)
        headings.setResizeContentsPrecision(0)
        headings.setHighlightSections(False)
        headings.setSectionsClickable(True)
        headings.setSortIndicatorShown(True)
        self._widening = QTimer(self, singleShot=True, interval=100)
        self._widening.timeout.connect(self._widen_numbers)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.valueChanged.connect(self.widen_soon)

    def widen_soon(self) -> None:
        self._widening.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        headings, place = self.horizontalHeader(), self.currentIndex().column()
        if event.key() == Qt.Key.Key_Space and place >= 0:
            rising = headings.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            turn = rising and place == headings.sortIndicatorSection()
            headings.setSortIndicator(
                place, Qt.SortOrder.DescendingOrder if turn else Qt.SortOrder.AscendingOrder
            )
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own search reads every row on the GUI thread. The search box does that job."""

    def _widen_numbers(self) -> None:
        """Columns are fitted to the first rows, and a longer number further down must not lose digits."""
        if not self.isVisible():  # Qt would then measure every row
            return
        cases, last = self.model(), self.columnAt(self.viewport().width())
        for place in range(max(self.columnAt(0), 0), last + 1 if last >= 0 else cases.columnCount()):
            alignment = cases.headerData(place, Qt.Orientation.Horizontal, Qt.ItemDataRole.TextAlignmentRole)
            if alignment & Qt.AlignmentFlag.AlignRight:
                self.setColumnWidth(place, max(self.columnWidth(place), self.sizeHintForColumn(place)))
