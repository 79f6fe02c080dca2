import pytest

from explain_core.story.pages import PAGES
from tests.samples import study_of
from tests.ui.probes import Probe


def test_only_docks_in_front_compute(app, views):
    probes = {key: Probe(views, key) for key in ("one", "two", "three", "four", "five")}
    elsewhere = Probe(views, "elsewhere", page="acts")
    app.open(study_of())
    front = app.in_front()
    assert {key for key, probe in probes.items() if probe.asked} == front
    assert "five" not in front
    app.click_tab("five")
    assert app.chart("five").title == "0"
    (covered,) = front - app.in_front()
    app.session.select(row=7)
    app.settle()
    assert (probes["five"].asked, probes[covered].asked, elsewhere.asked) == ([0, 7], [0], [])


def test_leaving_a_page_stops_its_work_and_coming_back_resumes_it(app, views):
    probe = Probe(views, "probe")
    probe.gate.clear()
    app.open(study_of())
    app.until(lambda: probe.asked)
    app.go("acts")
    app.settle()
    probe.gate.set()
    app.go("matters")
    assert app.chart("probe").title == "0"


def test_a_view_that_does_not_apply_is_left_off_and_says_why_when_asked_for(app, views):
    Probe(views, "sound")
    probe = Probe(views, "shapes", obstacle=lambda scene: "Only for an EBM.")
    app.open(study_of())
    assert app.in_front() == {"sound"}
    app.menu("View", "Open a view", "What matters?", "shapes")
    app.until(lambda: app.panel("shapes").message.text() == "Only for an EBM.")
    assert probe.asked == []


def test_a_view_joins_the_page_once_it_applies(app, views):
    Probe(views, "sound")
    Probe(views, "sensitive", obstacle=lambda scene: None if scene.workspace.sensitive else "Mark a column.")
    app.open(study_of())
    app.settle()
    app.session.update(sensitive=("age",))
    app.settle()
    app.click_tab("sensitive")
    assert app.chart("sensitive").title == "0"


def test_layouts_outlive_the_window_and_can_be_reset(launch, views):
    for key in ("one", "two"):
        Probe(views, key)
    Probe(views, "guest", page="acts")
    first = launch()
    first.open(study_of())
    first.settle()
    first.bench.page.docks["one"].close()
    first.menu("View", "Open a view", "How does it act?", "guest")
    first.bench.page.docks["guest"].setFloating(True)
    assert first.in_front() == {"two", "guest"}
    first.window.close()

    second = launch()
    second.open(study_of())
    assert second.in_front() == {"two", "guest"}
    assert second.bench.page.docks["guest"].isFloating()
    second.menu("View", "Reset the layouts")
    assert second.in_front() == {"one", "two"}


def test_a_view_left_off_for_one_model_returns_for_the_next(app, views):
    Probe(views, "one")
    Probe(views, "two")
    Probe(views, "classes", obstacle=lambda scene: None if scene.study.card.is_classifier else "No classes.")
    app.open(study_of("left"))
    app.settle()
    app.bench.page.docks["one"].close()
    for target, shown in (("spend", False), ("left", True)):
        app.open(study_of(target))
        app.settle()
        docks = app.bench.page.docks
        assert docks["one"].isHidden()
        assert docks["classes"].isHidden() != shown


def test_a_pick_turns_to_its_page_unless_this_one_shows_it(app, views):
    Probe(views, "bars", follows=())
    Probe(views, "effect", lambda scene: scene.selection.column, ("column",), "acts")
    Probe(views, "why", page="case", about_case=True)
    app.open(study_of())
    app.panel("bars").widget.column_picked.emit("income")
    assert app.chart("effect").title == "income"
    app.menu("View", "Open a view", "Why this case?", "why")
    app.panel("why").widget.row_picked.emit(12)
    app.settle()
    assert (app.bench.page.key, app.chart("why").title) == ("acts", "12")
    app.go("matters")
    app.panel("bars").widget.row_picked.emit(5)
    app.settle()
    assert (app.bench.page.key, app.chart("why").title) == ("case", "5")


@pytest.mark.parametrize("target", ["left", "tier", "spend"])
def test_every_page_opens_with_two_to_four_docks_that_all_draw(app, target):
    app.open(study_of(target, "linear"))
    for page in filter(app.bench.offers, PAGES):
        app.go(page)
        front = app.in_front()
        assert 2 <= len(front) <= 4
        for key in front - {"case_table", "what_if_editor"}:
            assert app.panel(key).chart, app.panel(key).message.text()
    assert (app.window.width(), app.window.height()) == (1366, 768)
