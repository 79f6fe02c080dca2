import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtWidgets import QFileDialog, QToolTip

from explain_core.story.palette import LIGHT
from tests.sample_charts import LONG, SAMPLES
from ui.charts import ChartActions, ChartWidget
from ui.charts.canvas import Canvas
from ui.charts.numbers_dialog import NumbersDialog
from ui.charts.save_dialog import SaveDialog


@pytest.fixture
def show(qtbot):
    def show(name, width=760):
        widget = ChartWidget()
        qtbot.addWidget(widget)
        widget.resize(width, 520)
        widget.set_chart(SAMPLES[name])
        widget.show()
        qtbot.waitExposed(widget)
        return widget

    return show


def place_of(widget, text):
    label = next(label for label in widget.canvas().lettering.labels if label.text.startswith(text))
    return widget.mapFromScene(label.box.center())


def click(qtbot, widget, signal, place):
    with qtbot.waitSignal(signal, timeout=1_000) as heard:
        qtbot.mouseClick(widget.viewport(), Qt.MouseButton.LeftButton, pos=place)
    return heard.args[0]


@pytest.mark.parametrize(
    ("name", "text", "signal", "picked"),
    [
        ("bars", "Fare", "column_picked", "Fare"),
        ("boxes", "Fare", "column_picked", "Fare"),
        ("waterfall", "Pclass = 3", "column_picked", "Pclass"),
        ("table", "Precision", "row_picked", 8),
        ("sentences", "With Pclass", "edits_picked", (("Pclass", 1), ("Fare", 80.0))),
    ],
)
def test_a_click_picks_what_is_under_it(qtbot, show, name, text, signal, picked):
    widget = show(name)
    assert click(qtbot, widget, getattr(widget, signal), place_of(widget, text)) == picked


def test_a_click_on_a_dot_picks_its_case(qtbot, show):
    widget, swarm = show("swarm"), SAMPLES["swarm"].body
    y = place_of(widget, "Age").y()
    places = (QPoint(x, y) for x in range(widget.width(), 0, -1))
    furthest = next(place for place in places if (spot := widget.spot_at(place)) and spot.row is not None)
    assert click(qtbot, widget, widget.row_picked, furthest) == swarm.rows[swarm.values[2].argmax()]


@pytest.mark.parametrize("scale", [1, 2])
def test_many_dots_are_stamped_in_their_places_and_colours(qapp, scale):
    x, y = (10.0 + 12 * grid.ravel() for grid in np.mgrid[:12, :10])
    colours, which = ["#ff0000", "#0000ff", "#00ff00"], np.arange(120) % 3
    canvas, image = Canvas(LIGHT, 160, 130, on_screen=True), QImage(320, 260, QImage.Format.Format_RGB32)
    canvas.dots(x, y, colours, which)
    image.setDevicePixelRatio(scale)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        canvas.paint(painter)

    def seen(step):
        return [
            image.pixelColor(int((a + step) * scale), int(b * scale)).name()
            for a, b in zip(x, y, strict=True)
        ]

    assert seen(-2) == seen(1) == [colours[place] for place in which]
    assert set(seen(-5) + seen(4)) == {"#ffffff"}


def test_hovering_tells_the_value_and_a_shortened_name_whole_as_plain_text(qtbot, show):
    widget = show("bars")
    qtbot.mouseMove(widget.viewport(), place_of(widget, "Pclass"))
    qtbot.waitUntil(lambda: "Effect (percentage points): 11" in QToolTip.text())
    widget = show("bars_long", 380)
    assert LONG[0] in widget.spot_at(place_of(widget, "aver")).tip
    qtbot.mouseMove(widget.viewport(), place_of(widget, "<b>x"))
    qtbot.waitUntil(lambda: "&lt;b&gt;x" in QToolTip.text())


@pytest.mark.parametrize("name", SAMPLES)
def test_every_chart_paints_and_can_be_hovered_anywhere(show, name):
    widget = show(name)
    image, canvas = widget.grab().toImage(), widget.canvas()
    assert not image.allGray()
    spots = [canvas.spot_at(QPointF(x, y)) for x in range(0, 760, 40) for y in range(0, 520, 20)]
    assert all(isinstance(line, str) for spot in spots if spot for line in spot.tip)


def test_the_toolbar_copies_a_picture_and_the_numbers(qtbot, show):
    widget = show("bars")
    actions = ChartActions(widget)
    actions.copy.trigger()
    assert QGuiApplication.clipboard().image().width() == 1600
    actions.table.trigger()
    qtbot.mouseClick(widget.findChild(NumbersDialog).copy, Qt.MouseButton.LeftButton)
    assert "Pclass\t11" in QGuiApplication.clipboard().text()
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("kind", ["png", "svg", "csv", "xlsx"])
def test_the_toolbar_saves_with_the_chosen_title_size_and_look(qtbot, show, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(SaveDialog, "_last", {})
    widget = show("bars")
    ChartActions(widget).save.trigger()
    dialog, path = widget.findChild(SaveDialog), tmp_path / f"chart.{kind}"
    dialog.title.selectAll()
    qtbot.keyClicks(dialog.title, "../x")
    dialog.preset.setCurrentIndex(dialog.preset.findData("slide"))
    dialog.across.setValue(1280)
    dialog.kind.setCurrentIndex(dialog.kind.findData(kind))
    dialog.buttons.accepted.emit()
    asking = dialog.findChild(QFileDialog)
    assert asking.selectedFiles()[0].endswith(f"/x.{kind}")
    asking.hide()
    asking.selectFile(str(path))
    asking.accept()
    if kind == "png":
        assert QImage(str(path)).size().toTuple() == (1280, 720)
    elif kind == "svg":
        assert ">../x</text>" in path.read_text()
    elif kind == "csv":
        assert pd.read_csv(path).iloc[1].tolist() == ["Pclass", 11]
    else:
        assert pd.read_excel(path, engine="openpyxl").columns[0] == "../x"
