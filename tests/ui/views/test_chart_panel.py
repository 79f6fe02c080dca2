import threading

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from explain_core.blocks import check_cancelled, run_blocks
from explain_core.errors import InputError
from explain_core.scope import DECISION, Condition
from explain_core.story.view import Option
from explain_core.workspace import Naming
from tests.samples import study_of
from tests.ui.probes import Probe
from ui.controls.chooser import Chooser
from ui.controls.slider import Slider
from ui.controls.values import Entry
from ui.panels.conditions import ConditionsButton, ConditionsDialog
from ui.views import runner
from ui.workers import job


def titles_drawn(panel):
    titles = []
    panel.runner.drawn.connect(lambda chart, scene: titles.append(chart.title))
    return titles


def test_a_dock_redraws_only_for_what_it_follows(app, views):
    probe = Probe(views, "probe")
    app.open(study_of())
    app.chart("probe")
    app.session.select(column="age", unit="raw", edits=(("age", 3),))
    app.session.set_option("another", "lines", 3)
    app.settle()
    assert probe.asked == [0]
    for change in (
        lambda: app.session.select(row=4),
        lambda: app.session.select(sample=100),
        lambda: app.session.update(naming=Naming(columns={"age": "Age"})),
    ):
        change()
        app.settle()
    assert probe.asked == [0, 4, 4, 4]


def test_a_result_for_an_old_selection_is_never_drawn(app, views):
    probe = Probe(views, "probe")
    app.open(study_of())
    app.chart("probe")
    drawn = titles_drawn(app.panel("probe"))
    probe.gate.clear()
    app.session.select(row=1)
    app.until(lambda: 1 in probe.asked)
    app.until(lambda: app.panel("probe").chart is None)
    app.session.select(row=2)
    probe.gate.set()
    app.settle()
    assert drawn == ["2"]


def test_a_drag_keeps_its_chart_up_and_ends_on_the_latest_value(app, views, monkeypatch):
    monkeypatch.setattr(runner, "_PAUSE_MS", 600_000)
    probe = Probe(views, "probe", lambda scene: dict(scene.selection.edits).get("age"), ("row", "edits"))
    app.open(study_of())
    app.chart("probe")
    panel = app.panel("probe")
    drawn = titles_drawn(panel)
    probe.gate.clear()
    for age in range(1, 6):
        app.session.select(edits=(("age", age),))
        app.until(lambda: 1 in probe.asked)
        app.qtbot.wait(2)
    app.until(panel.progress.isVisible)
    assert panel.chart.title == "None"
    probe.gate.set()
    app.settle()
    assert drawn == ["1", "5"]


def test_a_failing_view_says_why_and_the_others_carry_on(app, views):
    def refuse(scene):
        raise InputError("<b>Too few rows.</b>")

    Probe(views, "broken", refuse)
    Probe(views, "sound")
    app.open(study_of())
    app.settle()
    message = app.panel("broken").message
    assert (message.text(), message.textFormat()) == ("<b>Too few rows.</b>", Qt.TextFormat.PlainText)
    assert app.chart("sound").title == "0"


def test_partial_results_fill_in_and_can_be_cancelled_and_run_again(app, views, monkeypatch):
    monkeypatch.setattr(job, "_PREVIEW_SECONDS", 0)
    gate = threading.Event()

    def block(number):
        while number > 1 and not gate.wait(0.002):
            check_cancelled()
        return number

    Probe(views, "slow", lambda scene: run_blocks(block, [1, 2, 3], sum, previews=True), previews=int)
    app.open(study_of())
    panel = app.panel("slow")
    assert app.chart("slow").title == "1"
    app.until(panel.progress.isVisible)
    app.click(panel.progress.cancel_button)
    app.settle()
    assert "only the part" in panel.progress.label.text()
    gate.set()
    app.click(panel.progress.again_button)
    app.settle()
    assert panel.chart.title == "6"
    assert not panel.progress.isVisible()


def test_every_kind_of_option_has_a_control_that_reaches_the_view(app, views):
    options = (
        Option("style", "Style", "choice", "a", choices=lambda scene: [("a", "A"), (("b", 2), "B")]),
        Option("centred", "Centred", "toggle", False),
        Option("repeats", "Repeats", "number", 5, limits=(1, 50)),
        Option("threshold", "Threshold", "slider", 0.5, limits=(0, 1), step=0.01),
        Option("background", "Compared with", "conditions", ()),
        Option("hidden", "Hidden", "toggle", True, shown=lambda scene: False),
    )
    probe = Probe(views, "probe", lambda scene: dict(scene.options), options=options)
    app.open(study_of())
    app.chart("probe")
    controls = app.panel("probe").options
    app.choose(controls.findChild(Chooser), "B")
    (box,) = controls.findChildren(QCheckBox)
    app.qtbot.keyClick(box, Qt.Key.Key_Space)
    app.type(controls.findChildren(Entry)[0], "99")
    app.qtbot.keyClick(controls.findChild(Slider), Qt.Key.Key_Right)
    app.click(controls.findChild(ConditionsButton).button)
    dialog = app.dialog(ConditionsDialog)
    app.choose(dialog.rows[0].column, "Prediction")
    app.qtbot.keyClick(dialog, Qt.Key.Key_Return)
    app.settle()
    assert probe.asked[-1] == {
        "style": ("b", 2),
        "centred": True,
        "repeats": 50,
        "threshold": 0.51,
        "background": (Condition(DECISION, "=", "no"),),
        "hidden": True,
    }
    assert controls.findChildren(Entry)[0].text() == "50"


def test_help_opens_on_every_chart_of_the_page(app, views):
    Probe(views, "probe")
    app.open(study_of())
    app.chart("probe")
    app.menu("Help", "How to read")
    assert app.panel("probe").help.isVisible()
    assert app.panel("probe").help.text() == "Help for probe"
