import pytest
from PySide6.QtCore import Qt

from tests.samples import study_of
from ui.controls.slider import Slider
from ui.controls.values import Entry


@pytest.fixture
def controls(app):
    app.open(study_of(family="linear"), page="good")
    app.settle()
    app.click_tab("Business value")
    app.chart("business_value")
    app.settle()
    return app.panel("business_value").options


def test_amounts_can_be_typed_one_after_another_with_tab(app, controls):
    hit, false_alarm, miss, *_others = controls.findChildren(Entry)
    app.type(hit, "350")
    app.qtbot.keyClick(hit, Qt.Key.Key_Tab)
    app.settle()
    app.qtbot.keyClicks(false_alarm, "-50")
    app.qtbot.keyClick(false_alarm, Qt.Key.Key_Return)
    app.qtbot.keyClick(false_alarm, Qt.Key.Key_Tab)
    app.qtbot.keyClicks(miss, "-1")
    app.settle()
    app.qtbot.keyClicks(miss, "2")
    app.qtbot.keyClick(miss, Qt.Key.Key_Return)
    assert app.session.workspace.options["business_value"] == {"hit": 350, "false_alarm": -50, "miss": -12}


def test_the_automatic_threshold_is_where_the_slider_stands_and_starts_from(app, controls):
    slider, (hit, *_others, threshold) = controls.findChild(Slider), controls.findChildren(Entry)
    for amount in ("90", "5"):
        app.type(hit, amount)
        app.settle()
        best = app.chart("business_value").body.curves[-1].x[0]
        assert slider.value() == round(200 * best) != 100 and not threshold.text()
    app.qtbot.keyClick(slider, Qt.Key.Key_Right)
    app.settle()
    assert float(threshold.text()) == pytest.approx(100 * best + 0.5, abs=0.25)
    app.type(threshold, "")
    app.settle()
    assert slider.value() == round(200 * best)
