from dataclasses import replace

import numpy as np
import pytest

from explain_core.blocks import Monitor, monitored
from explain_core.delivery.report import draw_item, draw_report, merged, standard_report
from explain_core.errors import Cancelled, InputError
from explain_core.language import speaking
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming, ReportItem, Selection, Workspace
from tests.sample_reports import switched_off
from tests.samples import study_of


def views_of(items):
    return list(dict.fromkeys(item.view for item in items))


def rows_of(items):
    return [item.selection.row for item in items if item.view == "waterfall"]


@pytest.mark.parametrize(
    ("target", "quality"),
    [("left", ["confusion", "lift"]), ("tier", ["confusion"]), ("spend", ["predicted_actual"])],
)
def test_the_standard_report_fits_the_task(target, quality):
    items = standard_report(Workspace((study_of(target),)))
    assert views_of(items) == ["summary", "score", *quality, "shap_importance", "pdp", "waterfall", "limits"]
    assert next(item for item in items if item.view == "pdp").selection.column == "age"


def test_without_a_target_nothing_is_said_about_quality():
    study = replace(study_of(), target=None, truth=None)
    items = standard_report(Workspace((study,)))
    assert views_of(items) == ["summary", "shap_importance", "pdp", "waterfall", "limits"]


def test_the_analysts_own_amounts_sensitive_columns_and_second_model_are_reported():
    studies = (study_of(), study_of(family="linear"))
    workspace = Workspace(studies, sensitive=("region",), options={"business_value": {"hit": 90.0}})
    views = views_of(standard_report(workspace))
    assert {"business_value", "sensitive"} <= set(views)
    assert [VIEWS[key].page for key in views].count("compare") == 1


def test_the_cases_are_the_highest_the_lowest_and_the_worst_miss():
    study = study_of("spend")
    predicted = study.model.predict(study.frame(slice(None)))[:, 0]
    expected = [predicted.argmax(), predicted.argmin(), np.abs(predicted - study.truth).argmax()]
    assert rows_of(standard_report(Workspace((study,)))) == list(dict.fromkeys(expected))


def test_with_three_classes_each_gets_a_case():
    study = study_of("tier")
    rows = rows_of(standard_report(Workspace((study,))))
    assert sorted(study.model.decide(study.frame(rows[:3]))) == [0, 1, 2]


@pytest.mark.parametrize("target", ["left", "tier", "spend"])
def test_stored_results_give_the_same_report_with_the_model_off(target):
    live = draw_report(Workspace((study_of(target),)))
    stored = draw_report(Workspace((switched_off(study_of(target)),)))
    assert [each.chart.title for each in stored.entries] == [each.chart.title for each in live.entries]


def test_an_item_keeps_its_title_and_comment_and_the_standard_comments_follow_the_language():
    workspace = Workspace((study_of(),))
    mine = draw_item(workspace, ReportItem("score", title="Mine", comment="Average {x}"))
    assert (mine.chart.title, mine.comment) == ("Mine", "Average {x}")
    case = next(item for item in standard_report(workspace) if item.view == "waterfall")
    with speaking("ko"):
        assert "가장 높은" in draw_item(workspace, case).comment


@pytest.mark.parametrize(
    "item",
    [
        ReportItem("from_the_future"),
        ReportItem("score", Selection(model=3)),
        ReportItem("pdp", Selection(column="gone")),
        ReportItem("waterfall", Selection(row=9_999)),
        ReportItem("residuals"),
    ],
)
def test_a_collected_chart_that_cannot_be_drawn_is_named_and_never_dropped(item):
    with pytest.raises(InputError, match="Chart 2 of the report"):
        draw_report(Workspace((study_of(),), report=(ReportItem("score"), item)))


def test_drawing_reports_progress_and_can_be_stopped():
    seen = []

    def stop_half_way(done, total, preview):
        seen.append(done / total)
        if seen[-1] >= 0.5:
            monitor.stop.set()

    monitor = Monitor(stop_half_way)
    with monitored(monitor), pytest.raises(Cancelled):
        draw_report(Workspace((study_of(),), report=(ReportItem("score"),) * 4))
    assert seen == sorted(seen) and seen[-1] == 0.5


def test_the_worst_miss_says_what_really_happened():
    workspace = Workspace((study_of(),))
    worst = next(item for item in standard_report(workspace) if "most wrong" in item.comment)
    actual = study_of().table.left[worst.selection.row]
    assert draw_item(workspace, worst).comment.endswith(f"What really happened: left = {actual}.")
    named = replace(workspace, naming=Naming(classes={actual: "as named"}))
    assert draw_item(named, worst).comment.endswith("What really happened: as named.")


def test_the_standard_report_goes_around_collected_charts_and_repeats_none():
    standard = standard_report(Workspace((study_of(),)))
    free = next(row for row in range(9) if row not in rows_of(standard))
    here = Selection(row=free)  # the window's items carry the whole selection, and every setting
    collected = [
        ReportItem("shap_importance", here, {"lines": 8}),
        ReportItem("pdp", here, title="Mine"),
        ReportItem("waterfall", here),
    ]
    items = merged(collected, standard)
    assert views_of(items) == views_of(standard) and len(items) == len(standard) + 1
    assert rows_of(items) == [free, *rows_of(standard)]
    assert merged(items, standard) == items
    odd = [*reversed(collected), ReportItem("from a newer version")]
    assert [item for item in merged(odd, standard) if item in odd] == odd
