import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from explain_core.errors import InputError
from explain_core.story.palette import DARK
from tests.sample_charts import FOOTNOTE, SAMPLES
from ui.charts import pictures
from ui.charts.pictures import pdf_bytes, picture_image, save_picture, svg_text

pytestmark = pytest.mark.usefixtures("qapp")
AWKWARD = replace(SAMPLES["noted"], title="한글 <b>x</b> & =1+1")


@pytest.mark.parametrize("name", SAMPLES)
def test_a_picture_has_exactly_the_size_asked_for(name):
    assert picture_image(SAMPLES[name], (640, 480)).size().toTuple() == (640, 480)


def test_a_slide_is_16_by_9_and_light_whatever_the_theme(monkeypatch):
    monkeypatch.setattr(pictures, "current_theme", lambda: DARK)
    slide, screen = (picture_image(AWKWARD, preset=preset) for preset in ("slide", "screen"))
    assert slide.size().toTuple() == (1920, 1080)
    assert (slide.pixelColor(0, 0).name(), screen.pixelColor(0, 0).name()) == ("#ffffff", DARK.paper)


@pytest.mark.parametrize("name", ["noted", "dependence", "surface"])
def test_an_svg_is_vectors_and_real_text(name):
    svg = ElementTree.fromstring(svg_text(replace(SAMPLES[name], title=AWKWARD.title)))
    assert {AWKWARD.title, FOOTNOTE} <= {text.text for text in svg.findall(".//{*}text")}
    assert not svg.findall(".//{*}image") + svg.findall(".//{*}b")


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs librsvg")
def test_another_renderer_draws_the_hangul_of_an_svg():
    svg = svg_text(replace(AWKWARD, title="한글한글", subtitle="")).encode()
    image = QImage.fromData(
        subprocess.run(["rsvg-convert"], input=svg, capture_output=True, check=True).stdout
    )
    assert sum(image.pixelColor(x, y).value() < 128 for x in range(20, 80) for y in range(16, 38)) > 200


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_a_pdf_has_real_text():
    read = subprocess.run(["pdftotext", "-", "-"], input=pdf_bytes(AWKWARD), capture_output=True, check=True)
    assert AWKWARD.title in read.stdout.decode()


@pytest.mark.parametrize(("name", "size"), [("a.gif", None), ("a.png", (90_000, 500))])
def test_an_unknown_format_or_a_huge_size_is_refused(tmp_path, name, size):
    with pytest.raises(InputError):
        save_picture(AWKWARD, tmp_path / name, size)
    assert not list(tmp_path.iterdir())
