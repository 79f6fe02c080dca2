"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import joblib
import pytest
from xgboost import XGBClassifier

import explain_core as ec
from tests.samples import INPUTS, customers, fit
from ui.cli import main
from ui.commands.arguments import METHODS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    """A command with no file opens the window, which has tests of its own."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if re.match("whyfor [a-z]+ ", line)]


def name_of(page):
    return page.name


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    joblib.dump(fit(XGBClassifier(n_estimators=10, max_depth=3), "left")[0], "model.joblib")
    table = customers()[[*INPUTS, "left"]]
    table.assign(customer_id=range(1000, 1000 + len(table))).to_csv("customers.csv", index=False)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_python_examples_run(page):
    names = {"ec": ec, "study": ec.load("model.joblib", "customers.csv", "left")}
    for block in blocks(page, "python"):
        exec(block, names)
    assert isinstance(names["study"], ec.Study)


@pytest.mark.usefixtures("files", "qapp")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_command_examples_run(page, capsys):
    for arguments in commands(page):
        assert main(arguments) == 0, (arguments, capsys.readouterr().err)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _hash, anchor = link.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists() and (not anchor or anchor in anchors(linked)), link


def test_the_references_name_every_call_and_every_method():
    python, command_line = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("python.md", "command-line.md")
    )
    assert [name for name in ec.__all__ if name.islower() and f"`{name}(" not in python] == []
    assert [name for name in METHODS if f"`{name}`" not in command_line] == []
