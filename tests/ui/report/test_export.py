import base64
import functools
import io
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import lxml.html
import openpyxl
import pytest
from fontTools.ttLib import TTFont

from explain_core.blocks import Monitor, monitored
from explain_core.delivery.report import draw_item, draw_report
from explain_core.delivery.why import deliver, open_why
from explain_core.errors import Cancelled, InputError
from explain_core.language import set_language
from explain_core.loading import load
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import ReportItem, Selection, Workspace
from tests.sample_charts import SAMPLES
from tests.sample_reports import (
    AWKWARD,
    awkward_workspace,
    cells_of,
    charts_on,
    report_of,
    slides_of,
    switched_off,
    workspaces_for_every_view,
)
from tests.samples import customers, study_of
from ui.report import paper
from ui.report.export import check_export, export_report

pytestmark = pytest.mark.usefixtures("qapp")
FORMS = [".pptx", ".pdf", ".html", ".xlsx", ""]


def pdf_pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs Poppler")
    read = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True)
    return read.stdout.decode().split("\f")[:-1]


def text_in(path):
    """What a reader would see, without its spaces, since lines wrap."""
    match path.suffix:
        case ".pptx":
            parts = [part.element for slide in slides_of(path) for part in (slide, *charts_on(slide))]
            texts = [text for part in parts for text in part.xpath(".//a:t/text() | .//c:v/text()")]
        case ".pdf":
            texts = pdf_pages(path)
        case ".html":
            texts = [lxml.html.fromstring(path.read_bytes()).body.text_content()]
        case ".xlsx":
            texts = [str(cell.value) for cell in cells_of(path)]
        case _:
            pictures = map(ElementTree.parse, path.glob("*.svg"))
            texts = [text.text for picture in pictures for text in picture.findall(".//{*}text")]
    return squeezed("".join(texts))


def squeezed(text):
    return "".join(text.split())


@functools.cache
def every_view(language):
    selection, entries = Selection(row=3, column="age", edits=(("age", 30.0),), sample=60), []
    for key, view in VIEWS.items():
        fitting = (each for each in workspaces_for_every_view() if not view.obstacle(Scene(each, selection)))
        workspace = next(fitting, None)
        assert workspace, f"no workspace here suits the view {key}"
        entries.append(draw_item(workspace, ReportItem(key, selection)))
    return replace(report_of(), entries=tuple(entries))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_view_exports_in_every_form_in_both_languages(tmp_path, language, form):
    set_language(language)
    report, out = every_view(language), tmp_path / f"report{form}"
    check_export(out)(report, out)
    written = text_in(out)
    wanted = [
        text
        for entry in report.entries
        for text in (entry.chart.title, entry.chart.footnote, *entry.chart.notes)
    ]
    assert [text for text in wanted if squeezed(text) not in written] == []
    assert bool(re.search("[가-힣]", written)) == (language == "ko")


@pytest.mark.parametrize("form", FORMS)
def test_the_users_text_stays_text(tmp_path, form):
    items = [ReportItem("shap_importance", title=text, comment=f"{text} {{{{ 7*7 }}}}") for text in AWKWARD]
    items += [
        ReportItem(key, Selection(column="plan")) for key in ("pdp", "reasons", "worst_errors", "confusion")
    ]
    out = tmp_path / "deep" / f"report{form}"
    out.parent.mkdir()
    written = export_report(replace(awkward_workspace(), report=tuple(items)), out)
    assert sorted(written) == sorted(file for file in tmp_path.rglob("*") if file.is_file())
    assert all(file == out or file.parent == out for file in written)
    text = text_in(out)
    assert all(f"{each}{{{{7*7}}}}" in text for each in AWKWARD) and "{=1+1}" in text
    if form == ".xlsx":
        assert all(cell.data_type != "f" for cell in cells_of(out))
        assert len(openpyxl.load_workbook(out).sheetnames) == len(items) + 1
    if form == ".html":
        assert not lxml.html.fromstring(out.read_bytes()).xpath("//b | //r")


def test_the_page_needs_no_network_and_carries_a_glyph_for_every_letter(tmp_path):
    set_language("ko")
    [out] = export_report(Workspace((study_of(),)), tmp_path / "report.html")
    source, page = out.read_text(encoding="utf-8"), lxml.html.fromstring(out.read_bytes())
    assert page.xpath("//svg") and not page.xpath("//script | //link | //img | //*[@src]")
    assert all(link.startswith("#") for link in page.xpath("//@href"))
    assert all(link.startswith(("#", "data:")) for link in re.findall(r"url\(([^)]*)", source))
    fonts = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(r"base64,([^)]*)", source)]
    assert len(fonts) == 2 and all(set(map(ord, text_in(out))) <= set(font.getBestCmap()) for font in fonts)


@pytest.mark.parametrize("form", [".pptx", ".html", ".xlsx"])
def test_a_report_carries_no_column_that_it_does_not_plot(tmp_path, form):
    def unpacked(content):
        if not content.startswith(b"PK"):
            return content
        with zipfile.ZipFile(io.BytesIO(content)) as zipped:
            return b"".join(unpacked(zipped.read(name)) for name in zipped.namelist())

    table = customers(60).assign(undisclosed=[f"secret-{row}" for row in range(60)])
    workspace = Workspace((load(study_of().recipe.estimator, table, "left"),))
    [out] = export_report(workspace, tmp_path / f"report{form}")
    content = unpacked(out.read_bytes())
    assert b"income" in content and b"undisclosed" not in content and b"secret-" not in content


def test_a_delivered_file_without_its_model_still_gives_the_standard_report(tmp_path):
    workspace = Workspace((study_of(),))
    deliver(workspace, tmp_path / "client.why", with_model=False)
    opened = open_why(tmp_path / "client.why")
    [out] = export_report(opened.workspace, tmp_path / "report.pptx", selection=opened.selection)
    titles = [entry.chart.title for entry in draw_report(workspace).entries]
    assert [slide.shapes.title.text for slide in slides_of(out)] == titles


@pytest.mark.parametrize(
    ("name", "template", "cause"),
    [
        ("a.docx", None, "End the name"),
        ("a.pptx", "notes", "not a PowerPoint template"),
        ("a.pdf", "notes", "only for PowerPoint"),
        ("a.pptx", "a.pptx", "its own template"),
        ("absent/a.pdf", None, "does not exist"),
        ("notes", None, "a file has that name"),
    ],
)
def test_a_bad_request_is_refused_before_the_model_is_asked(tmp_path, name, template, cause):
    (tmp_path / "notes").write_text("mine")
    workspace = Workspace((switched_off(study_of(), keep_results=False),), report=(ReportItem("score"),))
    with pytest.raises(InputError, match=cause):
        export_report(workspace, tmp_path / name, template and tmp_path / template)
    assert [file.name for file in tmp_path.iterdir()] == ["notes"]


@pytest.mark.parametrize("form", FORMS)
def test_stopping_half_way_leaves_nothing(tmp_path, form):
    monitor, out = Monitor(lambda *news: monitor.stop.set()), tmp_path / f"report{form}"
    with monitored(monitor), pytest.raises(Cancelled):
        check_export(out)(report_of(SAMPLES["bars"], SAMPLES["waterfall"]), out)
    assert not list(tmp_path.iterdir())


def test_a_long_comment_runs_on_to_the_next_page_whole(tmp_path):
    paper.write_pdf(report_of(SAMPLES["bars"], comment="word " * 2_000), tmp_path / "a.pdf")
    pages = pdf_pages(tmp_path / "a.pdf")
    assert len(pages) > 1 and "".join(pages).count("word") == 2_000


def test_each_case_gets_exactly_one_page_and_too_many_are_refused(tmp_path):
    scene = Scene(awkward_workspace())
    paper.write_reason_sheets(scene, [4, 9, 2], tmp_path / "a.pdf")
    pages = pdf_pages(tmp_path / "a.pdf")
    assert [page.splitlines()[0] for page in pages] == [
        f"Reasons for the prediction: Row {n}" for n in (4, 9, 2)
    ]
    assert all("=1+1" in page and "<b>x</b>" in page for page in pages)
    with pytest.raises(InputError, match="Filter the rows"):
        paper.write_reason_sheets(scene, [0] * (paper.MOST_SHEETS + 1), tmp_path / "b.pdf")
