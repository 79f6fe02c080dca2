import io
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from PIL import Image
from pptx import Presentation
from pptx.util import Inches

from explain_core.delivery.slides import open_template, write_deck
from explain_core.errors import InputError
from explain_core.story.charts import Axis, Bars, BarSeries, Table
from explain_core.story.geometry import running_totals
from tests.sample_charts import NOTE, SAMPLES
from tests.sample_reports import cells_of, charts_on, report_of, slides_of, text_on

PICTURES = {"surface", "matrix"}
NOT_CHARTS = {*PICTURES, "confusion", "tree", "tree_long", "table", "table_wide", "sentences", "bars_none"}


def blank_picture(body, width, height):
    content = io.BytesIO()
    Image.new("RGB", (4, 3)).save(content, "PNG")
    return content.getvalue()


@pytest.fixture
def deck_of(tmp_path):
    def deck_of(*charts, template=None, comment=""):
        path = tmp_path / "deck.pptx"
        write_deck(report_of(*charts, comment=comment), path, open_template(template), blank_picture)
        return path

    return deck_of


@pytest.mark.parametrize("name", SAMPLES)
def test_every_chart_is_native_unless_it_is_a_heat_map_and_nothing_leaves_the_slide(deck_of, name):
    path = deck_of(SAMPLES[name], comment="A comment. " * 40)
    deck, slide = Presentation(str(path)), slides_of(path)[0]
    assert slide.shapes.title.text == SAMPLES[name].title
    assert len(charts_on(slide)) == (name not in NOT_CHARTS)
    assert bool(slide.element.xpath(".//p:pic")) == (name in PICTURES)
    for shape in (shape for slide in deck.slides for shape in slide.shapes):
        assert shape.left >= 0 and shape.left + shape.width <= deck.slide_width
        assert shape.top >= 0 and shape.top + shape.height <= deck.slide_height


def test_a_slide_carries_its_footnote_notes_comment_and_method(deck_of):
    path = deck_of(SAMPLES["noted"], comment="Look here")
    deck, [slide] = Presentation(str(path)), slides_of(path)
    assert all(text in text_on(slide) for text in (NOTE, SAMPLES["noted"].footnote, "Look here"))
    assert "A method" in slide.notes_slide.notes_text_frame.text
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert all(shape.text_frame.text for each in deck.slides for shape in each.placeholders)
    assert b'<a:ea typeface="Malgun Gothic"' in zipfile.ZipFile(path).read("ppt/theme/theme1.xml")


@pytest.mark.parametrize("name", ["bars_grouped", "waterfall", "levels", "dependence", "boxes"])
def test_the_workbook_holds_exactly_what_the_chart_plots(deck_of, name):
    [chart] = charts_on(slides_of(deck_of(SAMPLES[name]))[0])
    content = chart.part.chart_workbook.xlsx_part.blob
    sheet, plotted = openpyxl.load_workbook(io.BytesIO(content)).active, set()
    for reference in chart.element.xpath(".//c:numRef | .//c:strRef"):
        cells = np.ravel(sheet[reference[0].text.partition("!")[2].replace("$", "")])
        for point in reference[1].findall("{*}pt"):
            cell, text = cells[int(point.get("idx"))], point[0].text
            assert cell.value == (text if cell.data_type == "s" else pytest.approx(float(text)))
            plotted.add(cell.coordinate)
    assert {cell.coordinate for cell in cells_of(content)} == plotted


def test_names_stay_text_in_the_chart_and_its_workbook(deck_of):
    names = ("=1+1", "{=1+1}", "<b>x</b>", "<r>x</r>", "../x", "0450", "https://example.com")
    body = Bars(names, (BarSeries("=2+2", np.arange(7.0)),), Axis("<b>x</b> & y", "points"))
    [chart] = charts_on(slides_of(deck_of(replace(SAMPLES["bars"], body=body)))[0])
    cells = cells_of(chart.part.chart_workbook.xlsx_part.blob)
    assert tuple(chart.plots[0].categories) == names
    assert list(chart.plots[0].series[0].values) == [0, 100, 200, 300, 400, 500, 600]
    assert {cell.value for cell in cells if cell.data_type == "s"} == {*names, "=2+2"}
    assert not any(cell.hyperlink for cell in cells)


@pytest.mark.parametrize("seed", range(6))
def test_stacked_bars_span_each_step_of_a_waterfall_even_across_zero(deck_of, seed):
    random = np.random.default_rng(seed)
    body = replace(SAMPLES["waterfall"].body, start=random.normal(), steps=random.normal(size=8), axis=Axis())
    [chart] = charts_on(slides_of(deck_of(replace(SAMPLES["waterfall"], body=body)))[0])
    base, *pieces, _room = (np.nan_to_num(np.array(s.values, dtype=float)) for s in chart.plots[0].series)
    left, right = base + np.clip(pieces, None, 0).sum(axis=0), base + np.clip(pieces, 0, None).sum(axis=0)
    totals = running_totals(body)
    assert np.allclose(left[1:-1], np.minimum(totals[:-1], totals[1:]))
    assert np.allclose(right[1:-1], np.maximum(totals[:-1], totals[1:]))
    assert chart.value_axis.minimum_scale <= totals.min() and totals.max() <= chart.value_axis.maximum_scale


def test_no_series_is_longer_than_the_first_since_libreoffice_would_lose_the_others(deck_of):
    [chart] = charts_on(slides_of(deck_of(SAMPLES["swarm"]))[0])
    counts = [int(count) for count in chart.element.xpath(".//c:yVal//c:ptCount/@val")]
    assert counts[0] == max(counts)


def test_a_long_table_runs_on_and_loses_no_line(deck_of):
    body = Table(("Name",), tuple((f"line {number}",) for number in range(60)))
    slides = slides_of(deck_of(replace(SAMPLES["table"], body=body)))
    lines = [text for slide in slides for text in text_on(slide).splitlines() if text.startswith("line")]
    assert len(slides) > 1 and lines == [cells[0] for cells in body.cells]


@pytest.fixture(params=[".pptx", ".potx"])
def template(request, tmp_path):
    deck, content = Presentation(), io.BytesIO()
    deck.slide_layouts[1].name = "Ours"
    old = deck.slides.add_slide(deck.slide_layouts[1])
    old.shapes.title.text = old.notes_slide.notes_text_frame.text = "Last year’s secret"
    deck.save(content)
    path = tmp_path / f"ours{request.param}"
    with zipfile.ZipFile(content) as source, zipfile.ZipFile(path, "w") as target:
        kind = b"template.main" if request.param == ".potx" else b"presentation.main"
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"presentation.main", kind))
    return path


def test_a_template_gives_its_size_and_layouts_and_none_of_its_slides(deck_of, template):
    path = deck_of(SAMPLES["bars"], template=template)
    [slide], archive = slides_of(path), zipfile.ZipFile(path)
    assert slide.slide_layout.name == "Ours" and Presentation(str(path)).slide_width == Inches(10)
    assert not any(b"secret" in archive.read(name) for name in archive.namelist())


def test_a_template_with_only_a_title_layout_serves_and_one_without_is_refused(deck_of, tmp_path):
    for kept in ("Title Only", "Blank"):
        deck = Presentation()
        for layout in [layout for layout in deck.slide_layouts if layout.name != kept]:
            deck.slide_layouts.remove(layout)
        deck.save(tmp_path / f"{kept}.pptx")
    [slide] = slides_of(deck_of(SAMPLES["sentences"], template=tmp_path / "Title Only.pptx"))
    assert "Reasons for" in text_on(slide)
    with pytest.raises(InputError, match="no layout"):
        open_template(tmp_path / "Blank.pptx")


def test_a_file_that_is_no_template_is_refused_by_name(template, tmp_path):
    openpyxl.Workbook().save(tmp_path / "book.pptx")
    (tmp_path / "cut.pptx").write_bytes(template.read_bytes()[:5_000])
    for name in ("book.pptx", "cut.pptx", "absent.pptx"):
        with pytest.raises(InputError, match=name):
            open_template(tmp_path / name)
