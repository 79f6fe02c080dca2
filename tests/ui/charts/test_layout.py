import itertools
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF

from explain_core.story.charts import Axis, Curve, HeatMap, Plot
from explain_core.story.palette import LIGHT
from tests.sample_charts import SAMPLES
from ui.charts.frame import Look, lay_out
from ui.charts.painters.heat_map import contours

pytestmark = pytest.mark.usefixtures("qapp")


def texts_of(canvas):
    return [label.text for label in canvas.lettering.labels]


@pytest.mark.parametrize(("on_screen", "size"), [(True, (380, 260)), (True, (900, 560)), (False, (800, 450))])
@pytest.mark.parametrize("name", SAMPLES)
def test_no_label_is_clipped_or_overlaps_another(name, on_screen, size):
    canvas = lay_out(SAMPLES[name], Look(LIGHT, on_screen=on_screen), *size)
    # A label's box is a little taller than its letters.
    outlines = [
        label.turn.map(QPolygonF(label.box.adjusted(0, 1, 0, -1))) for label in canvas.lettering.labels
    ]
    placed = [
        (text, each, each.boundingRect()) for text, each in zip(texts_of(canvas), outlines, strict=True)
    ]
    sheet = QRectF(0, 0, canvas.width, canvas.height)
    assert [text for text, outline, box in placed if not sheet.contains(box)] == []
    pairs = itertools.combinations(placed, 2)
    assert [(a[0], b[0]) for a, b in pairs if a[2].intersects(b[2]) and a[1].intersects(b[1])] == []


def test_a_picture_holds_every_word_of_its_title_notes_and_footnote():
    chart = SAMPLES["wordy"]
    written = "".join(texts_of(lay_out(chart, Look(LIGHT), 600, 300))).replace(" ", "")
    assert all(text.replace(" ", "") in written for text in (chart.title, *chart.notes, chart.footnote))


@pytest.mark.parametrize("width", [420, 560, 700])
def test_a_level_is_never_broken_inside_a_word(width):
    levels = (
        "Married-AF-spouse",
        "Married-spouse-absent",
        "Never-married",
        "Widowed",
        "Divorced",
        "Separated",
    )
    plot = Plot(Axis(levels=levels), Axis(), (Curve("", np.arange(6), np.arange(6), style="markers"),))
    texts = texts_of(lay_out(replace(SAMPLES["levels"], body=plot), Look(LIGHT), width, 400))
    pieces = [text for text in texts if any(text in level for level in levels)]
    words = {word for level in levels for word in level.split("-")}
    assert len(pieces) >= 6 and {word for text in pieces for word in text.strip("-").split("-")} <= words


@pytest.mark.parametrize("hole", [False, True])
def test_contours_follow_the_numbers_and_stay_out_of_the_gap_and_the_missing_cell(hole):
    edges = np.array([0.0, 1, 2, 3, 4, 4.2, 5.2])
    values = np.add.outer(np.arange(6.0), np.arange(6.0))
    values[4], values[:, 4], values[5, :4], values[:4, 5] = np.nan, np.nan, 0, 0
    values[0, 3] = np.nan if hole else values[0, 3]
    axis = Axis(missing_at=4.7)
    lines = contours(HeatMap(axis, axis, edges, edges, values, Axis(), contours=True), edges, edges, 0, 6)
    ends = np.array([(point.x(), point.y()) for line in lines for point in (line.p1(), line.p2())])
    assert len(ends) and ends.max() <= 4
    inner = ends[((ends >= 0.5) & (ends <= 3.5)).all(axis=1)]
    assert np.allclose(inner.sum(axis=1), inner.sum(axis=1).round())
