import ast
import re
import string
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from explain_core.language import _, catalogue, ngettext, speaking
from explain_core.particles import PARTICLES

ROOT = Path(__file__).parents[1]
SOURCES = sorted(path for folder in ("explain_core", "ui") for path in (ROOT / folder).rglob("*.py"))
SHOWN = re.compile(
    r"set(Text|ToolTip|WindowTitle|PlaceholderText|AccessibleName|Title)|add(Action|Menu|Tab|Row)|Q(Label|PushButton)"
    r"|QCheckBox|plain_label|push_button|InputError|NotApplicable|Message|Chart|Sentence|Axis"
)


@pytest.fixture(scope="module")
def templates():
    keywords = {"_": None, "N_": None, "ngettext": (1,)}
    found = (each[1] for path in SOURCES for each in extract_from_file("python", path, keywords))
    return {message if isinstance(message, str) else message[0] for message in found}


def fields(template):
    return [(name, form) for _text, name, form, _conversion in string.Formatter().parse(template) if name]


def test_every_string_has_korean(templates):
    assert len(templates) > 500
    assert sorted(templates - catalogue("ko").keys()) == []


def test_the_catalogue_holds_nothing_unused(templates):
    assert sorted(catalogue("ko").keys() - templates) == []


def test_korean_fills_the_same_fields_and_knows_its_particles():
    for english, korean in catalogue("ko").items():
        assert {name for name, _form in fields(korean)} | {"count"} == dict(fields(english)).keys() | {
            "count"
        }
        assert all(form.isascii() or form in PARTICLES for _name, form in fields(korean)), korean


def test_no_particle_is_fixed_after_a_users_own_word():
    fixed = re.compile(r"\{\w+\}[”’]?(은|는|이|가|을|를|과|와|으로|로)(?![가-힣])")
    assert [korean for korean in catalogue("ko").values() if fixed.search(korean)] == []


def test_no_sentence_reaches_a_user_without_passing_through_the_catalogue():
    bare = [
        f"{path.name}:{call.lineno}"
        for path in SOURCES
        if path.name != "arguments.py"
        or path.parent.name != "commands"  # as argparse's own words, in English
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and SHOWN.fullmatch(ast.unparse(call.func).rpartition(".")[2])
        and call.args
        for part in getattr(call.args[0], "values", call.args[:1])
        if isinstance(part, ast.Constant) and re.search(r"[a-z]{3}", str(part.value).replace("Whyfor", ""))
    ]
    assert bare == []


def test_a_language_holds_only_inside_its_block_and_values_are_never_templates():
    with speaking("ko"):
        assert ngettext("{count} row", "{count} rows", 1200) == "1,200행"
    assert ngettext("{count} row", "{count} rows", 1200) == "1,200 rows"
    assert _("Row {row}", row="{row.__class__}") == "Row {row.__class__}"
