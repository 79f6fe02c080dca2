"""A chart on the screen. It scrolls where it cannot fit, tells values on hovering and picks on a click."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QToolTip,
    QWidget,
)

from explain_core.story.charts import Chart

from ..controls.labels import tip
from ..theme import SCROLL_BAR, current_theme
from .canvas import Canvas, Spot, pen, tinted
from .frame import Look, lay_out


class ChartWidget(QGraphicsView):
    row_picked = Signal(int)
    column_picked = Signal(str)
    edits_picked = Signal(object)  # a tuple of (column, value)
    chart_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._chart: Chart | None = None
        self._canvas: Canvas | None = None
        self._shown: list[QGraphicsItem] = []
        self._hovered: Spot | None = None
        self._laid_out_for = QSize()
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setInteractive(False)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.setAcceptDrops(False)  # so that a file dropped on a chart reaches the window
        self.setMinimumSize(240, 120)

    @property
    def chart(self) -> Chart | None:
        return self._chart

    def set_chart(self, chart: Chart | None) -> None:
        """Cheap: the chart is laid out when it is next painted, so a burst of changes costs one drawing."""
        self._chart = chart
        self.setAccessibleName(chart.title if chart else "")
        self.setAccessibleDescription(
            " ".join((chart.subtitle, *chart.notes, chart.footnote)) if chart else ""
        )
        self._invalidate()
        self.chart_changed.emit()

    def canvas(self) -> Canvas | None:
        """The chart as laid out for the present size and theme."""
        if self._canvas is None or self._canvas.palette is not current_theme():
            self._rebuild()
        return self._canvas

    def spot_at(self, position: QPoint) -> Spot | None:
        canvas = self.canvas()
        return canvas.spot_at(self.mapToScene(position)) if canvas else None

    def _invalidate(self) -> None:
        self._canvas = self._hovered = None
        self.viewport().update()

    def _rebuild(self) -> None:
        while self._shown:
            self.scene().removeItem(self._shown.pop())
        self._laid_out_for = self.size()
        width, height = float(self.width()), float(self.height())
        if self._chart is not None:
            self._canvas = lay_out(self._chart, Look(current_theme(), on_screen=True), width, height)
            self._show(self._canvas)
            width, height = self._canvas.width, self._canvas.height
        # A scroll bar lies over the margin, so that its coming and going never changes the layout.
        wide, tall = width > self.width(), height > self.height()
        policy = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAlwaysOn if wide else policy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if tall or wide else policy.ScrollBarAlwaysOff
        )
        self.setSceneRect(0, 0, width - (SCROLL_BAR if tall or wide else 0), height)

    def _show(self, canvas: Canvas) -> None:
        last_clip = None
        for item, clip in (*canvas.marks, (canvas.lettering, None)):
            if clip is None or clip is not last_clip:
                self._shown.append(item if clip is None else _clipper(clip))
                self.scene().addItem(self._shown[-1])
            if clip is not None:
                item.setParentItem(self._shown[-1])
            last_clip = clip

    def _hover(self, spot: Spot | None, at: QPoint) -> None:
        if spot == self._hovered:
            return
        self._hovered = spot
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if spot and spot.picks else Qt.CursorShape.ArrowCursor
        )
        QToolTip.showText(at, tip("\n".join(spot.tip)) if spot else "", self)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(640, 300)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.canvas()
        super().paintEvent(event)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, tinted(current_theme().paper))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        mark, ink = self._hovered.mark if self._hovered else None, current_theme().ink
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(ink, 1.5))
        if isinstance(mark, QPointF):
            painter.drawEllipse(mark, 5, 5)
        elif isinstance(mark, QPolygonF):
            painter.drawPolyline(mark)
        elif mark is not None:
            painter.fillRect(mark, tinted(ink, 0.07))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.spot_at(event.position().toPoint()), event.globalPosition().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None, QPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position().toPoint())
        if spot is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if spot.edits:
            self.edits_picked.emit(spot.edits)
        elif spot.row is not None:
            self.row_picked.emit(spot.row)
        elif spot.column is not None:
            self.column_picked.emit(spot.column)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.size() != self._laid_out_for:
            self._invalidate()


def _clipper(area: QRectF) -> QGraphicsRectItem:
    item = QGraphicsRectItem(area)
    item.setPen(Qt.PenStyle.NoPen)
    item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
    return item
