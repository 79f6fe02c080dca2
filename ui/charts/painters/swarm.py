"""A beeswarm: a dot for each case on each line, coloured by the case's own value."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explain_core.language import _
from explain_core.story.charts import ShadeKey, Swarm
from explain_core.story.geometry import swarm_offsets
from explain_core.story.ticks import span

from ..axes import reading
from ..canvas import Canvas, Spot, nearest
from ..keys import Swatch, draw_keys, shade_colours
from .lines import Lines, entry


def paint_swarm(canvas: Canvas, rect: QRectF, swarm: Swarm) -> float:
    palette, grey = canvas.palette, np.isnan(swarm.shades)
    rect = draw_keys(
        canvas,
        rect,
        swatches=[Swatch(_("Category or missing"), palette.muted, "dot")] if grey.any() else [],
        ramp=None if grey.all() else (ShadeKey(_("Column’s value"), _("low"), _("high")), palette.shades),
    )
    lines = Lines(canvas, rect, swarm.names, swarm.axis, least=15, most=60)
    scale = lines.scale(*span(swarm.axis, 0.0, swarm.values, margin=0.02))
    lines.draw_axis(scale)
    size = float(np.clip(lines.pitch / 7, 3, 4.5)) + (len(swarm.rows) < 150)
    bins = max(round(scale.length / size), 1)
    offsets = np.reshape(
        [swarm_offsets(line, scale.low, scale.high, bins) for line in swarm.values], grey.shape
    )
    x = scale(swarm.values).ravel()
    y = (lines.middles[:, None] + offsets * (lines.pitch * 0.46 - size / 2)).ravel()
    with canvas.clipped(lines.area):
        canvas.dots(x, y, *shade_colours(palette, swarm.shades.ravel()), size=size, alpha=0.85)

    def dot_at(point: QPointF) -> Spot | None:
        if (found := nearest(x, y, point, 5)) is None:
            return None
        line, case = divmod(found, len(swarm.rows))
        name, cell = swarm.names[line], entry(entry(swarm.cells, line) or (), case)
        tip = (
            f"{name} = {cell}" if cell else name,
            reading(swarm.axis, swarm.values[line, case], signed=True),
        )
        return Spot(tip, QPointF(x[found], y[found]), row=int(swarm.rows[case]))

    canvas.finders.append(dot_at)
    for line, name in enumerate(swarm.names):
        lines.spot(line, [name], entry(swarm.columns, line))
    return lines.bottom
