"""From a starting value, step by step, to a prediction."""

import numpy as np
from PySide6.QtCore import QRectF

from explain_core.story.charts import Waterfall
from explain_core.story.geometry import running_totals
from explain_core.story.ticks import span

from ..axes import reading
from ..canvas import LEFT, RIGHT, Canvas, polygon
from ..lettering import width_of
from .force import paint_force, step_tip
from .lines import Lines, entry


def paint_waterfall(canvas: Canvas, rect: QRectF, waterfall: Waterfall) -> float:
    if waterfall.style == "force":
        return paint_force(canvas, rect, waterfall)
    palette, totals = canvas.palette, running_totals(waterfall)
    names = (waterfall.start_name, *waterfall.names, waterfall.end_name)
    lines = Lines(canvas, rect, names, waterfall.axis, strong=[len(names) - 1])
    texts = (waterfall.start_text, *waterfall.texts, waterfall.end_text)
    faces = [lines.face] * (len(names) - 1) + [lines.face._replace(bold=True)]
    room = lines.area.width() * 0.34
    # Each text stands past the tip of its arrow. The start's stands behind it, and the end's ahead.
    tips = np.append(totals, totals[-1])
    heading = -1.0 if totals[-1] < totals[0] else 1.0
    sides = np.array([-heading, *np.where(np.asarray(waterfall.steps) < 0, -1.0, 1.0), heading])
    rooms = [
        side * (min(width_of(text, face), room) + 10)
        for text, face, side in zip(texts, faces, sides, strict=True)
    ]
    scale = lines.scale(*span(waterfall.axis, totals, margin=0.02)).with_room(tips.tolist(), rooms)
    lines.draw_axis(scale, zero=False)

    x, half = scale(np.clip(tips, scale.low, scale.high)), min(lines.pitch * 0.34, 11)
    for line, y in enumerate(lines.middles):
        if line:
            canvas.rule(x[line - 1], y - lines.pitch, x[line - 1], y, palette.muted)
    for line, y in enumerate(lines.middles):
        if 0 < line < len(names) - 1:
            colour = palette.colour("signed", waterfall.steps[line - 1])
            tail, tip = x[line - 1], x[line - 1] + sides[line] * max(abs(x[line] - x[line - 1]), 1.5)
            neck = tip - sides[line] * min(half * 0.6, abs(tip - tail) * 0.6)
            top, bottom = round(y - half), round(y + half)
            canvas.area(polygon([tail, neck, tip, neck, tail], [top, top, y, bottom, bottom]), colour)
            lines.spot(line, step_tip(waterfall, line - 1), entry(waterfall.columns, line - 1))
        else:
            colour = palette.ink if line else palette.soft
            canvas.box(QRectF(x[line] - 4.5, y - 4.5, 9, 9), colour, 4.5)
            lines.spot(line, (names[line], reading(waterfall.axis, tips[line])), None)
        anchor = RIGHT if sides[line] < 0 else LEFT
        canvas.text(texts[line], x[line] + sides[line] * 8, y, faces[line], colour, anchor, room=room)
    return lines.bottom
