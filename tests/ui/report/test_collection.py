"""A collection while a worker paints can read freed memory, which crashed the program as it printed."""

import pytest

from explain_core.story.scene import Scene
from explain_core.workspace import ReportItem, Workspace
from tests.samples import study_of
from ui.charts import pictures
from ui.report.export import export_report
from ui.report.paper import write_reason_sheets
from ui.workers import collector


@pytest.mark.parametrize("name", ["report.pdf", "report.html", "pictures", "sheets.pdf"])
def test_nothing_is_collected_while_an_export_paints(qapp, tmp_path, monkeypatch, name):
    workspace = Workspace((study_of(family="linear"),), report=(ReportItem("score"),))
    tried, collected, lay_out = [], [], pictures.lay_out

    def lay_out_as_the_timer_fires(*arguments, **options):
        tried.append(collector.collect(1))
        return lay_out(*arguments, **options)

    monkeypatch.setattr(pictures, "lay_out", lay_out_as_the_timer_fires)
    monkeypatch.setattr(collector.gc, "collect", collected.append)
    if name == "sheets.pdf":
        write_reason_sheets(Scene(workspace), [0], tmp_path / name)
    else:
        export_report(workspace, tmp_path / name)
    assert tried and not collected
    collector.collect(1)
    assert collected == [1]
