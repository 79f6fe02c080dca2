"""A small decision tree. It grows from left to right, which leaves room for long questions."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from explain_core.story.charts import TreeNode
from explain_core.story.palette import along, ink_on

from ..canvas import CENTRE, Canvas, Spot, pen, polygon
from ..lettering import SMALL, Face, clamped, widest

_DETAIL = Face(10)
_PAD = 6


def paint_tree(canvas: Canvas, rect: QRectF, root: TreeNode) -> float:
    nodes = list(_walk(root))
    columns = max(depth for node, depth in nodes) + 1
    gap = min(widest([node.branch for node, depth in nodes], SMALL), 70) + 20
    width = min(max((rect.width() - gap * (columns - 1)) / columns, 92), 230)
    needed = columns * (width + gap) - gap
    canvas.width += max(needed - rect.width(), 0)
    painter = _TreePainter(canvas, width, gap)
    leaves = sum(not node.children for node, depth in nodes)
    painter.spacing += min(max((rect.height() - painter.height(root)) / leaves, 0), 22)
    painter.draw(root, rect.left() + max(rect.width() - needed, 0) / 2, rect.top())
    return rect.top() + painter.height(root)


def _walk(node: TreeNode, depth: int = 0) -> Iterator[tuple[TreeNode, int]]:
    yield node, depth
    for child in node.children:
        yield from _walk(child, depth + 1)


class _TreePainter:
    def __init__(self, canvas: Canvas, width: float, gap: float) -> None:
        self.canvas, self.width, self.gap, self.spacing = canvas, width, gap, 4.0

    def parts(self, node: TreeNode) -> list[tuple[str, Face, int]]:
        return [(node.text, SMALL._replace(bold=not node.children), 4), (node.detail, _DETAIL, 2)]

    def own_height(self, node: TreeNode) -> float:
        room = self.width - 2 * _PAD
        return 6 + sum(
            len(clamped(text, face, room, most)[0]) * face.height for text, face, most in self.parts(node)
        )

    def height(self, node: TreeNode) -> float:
        return max(max(self.own_height(node), 22) + self.spacing, sum(map(self.height, node.children)))

    def draw(self, node: TreeNode, left: float, top: float) -> float:
        """Draw a node and all under it. Returns the height at which a line should meet it."""
        canvas, palette, right = self.canvas, self.canvas.palette, left + self.width
        whole, own = self.height(node), self.own_height(node)
        y, meetings = top + (whole - sum(map(self.height, node.children))) / 2, []
        for child in node.children:
            meetings.append(self.draw(child, right + self.gap, y))
            y += self.height(child)
        middle = (meetings[0] + meetings[-1]) / 2 if meetings else top + whole / 2
        middle = min(max(middle, top + own / 2), top + whole - own / 2) // 1 + 0.5
        for child, y in zip(node.children, meetings, strict=True):
            fork = (right + 8) // 1 + 0.5
            canvas.polyline(
                polygon([right, fork, fork, right + self.gap], [middle, middle, y, y]), pen(palette.muted)
            )
            canvas.text(
                child.branch, fork + self.gap / 2 - 4, y - 7, SMALL, palette.soft, CENTRE, room=self.gap - 16
            )
        box = QRectF(left, middle - own / 2, self.width, own)
        if node.shade is None:
            canvas.box(box, palette.window, 5, edge=palette.rule)
            inks = (palette.ink, palette.soft)
        else:
            fill = along(palette.amounts, node.shade)
            canvas.box(box, fill, 5, edge=along(palette.amounts, max(node.shade, 0.3)))
            inks = (ink_on(fill), ink_on(fill))
        y = box.top() + 3
        for (text, face, most), ink in zip(self.parts(node), inks, strict=True):
            y = canvas.paragraph(
                text, QRectF(left + _PAD, y, self.width - 2 * _PAD, 0), face, ink, CENTRE, most=most
            )
        canvas.spot(box, Spot(tuple(filter(None, (node.text, node.detail))), box))
        return middle
