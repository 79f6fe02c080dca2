"""Which column of the table is each of the model's inputs."""

from collections.abc import Collection, Sequence

from ..errors import InputError
from ..language import N_, Message, _, listed
from ..models.feed import Input
from ..reading.tables.cells import folded, tidy
from ..reading.tables.question import Question
from ..reading.tables.raw import UNNAMED, RawTable
from .dummies import rebuild
from .findings import Findings
from .names import NAME_KEYS, Finder, named_column, near
from .notes import some
from .parts import Parts
from .values import Typist

_SAVED_INDEXES = (UNNAMED.format(0), "index")


def match_names(parts: Parts, typist: Typist, reserved: Collection[str]) -> tuple[list[Input], list[Message]]:
    """`reserved` columns, such as the target, are not searched for dummies."""
    names, needs, raw = parts.names or (), parts.needs, typist.raw
    column_of = Finder(raw.columns, (*NAME_KEYS, lambda name: folded(needs.rewrite(tidy(name)))))
    columns = _one_each(names, [column_of(name) for name in names])
    inputs = {
        place: Input(name, None if place in needs.unused else column)
        for place, (name, column) in enumerate(zip(names, columns, strict=True))
        if column is not None or place in needs.unused
    }
    check_twins(raw, [each.column for each in inputs.values()])
    taken = {*columns, *reserved}
    free = [name for name in raw.columns if name not in taken]
    wanted = {place: name for place, name in enumerate(names) if place not in inputs}
    rebuilt = rebuild(wanted, free, typist, needs.rewrite)
    inputs |= rebuilt.inputs
    if absent := [name for place, name in wanted.items() if place not in inputs]:
        raise lacking(absent, free, raw)
    return [inputs[place] for place in range(len(names))], rebuilt.notes


def _one_each(names: Sequence[str], columns: list[str | None]) -> list[str | None]:
    """A model may have both `age` and `Age`. A column that is one of them exactly is not also the other."""
    exact = {column for name, column in zip(names, columns, strict=True) if tidy(name) == column}
    return [
        None if column in exact and tidy(name) != column else column
        for name, column in zip(names, columns, strict=True)
    ]


def check_twins(raw: RawTable, used: Collection[str | None]) -> None:
    for twin, first in raw.twins.items():
        is_open = first in used and twin not in used and twin in raw.columns
        if is_open and not raw.columns[twin].astype(object).equals(raw.columns[first].astype(object)):
            template = N_("The table has two different columns named {column}. Rename or remove one of them.")
            raise InputError(_(template, column=first))


def lacking(names: list[str], free: list[str], raw: RawTable) -> InputError:
    sentences = [_("The table lacks columns that the model needs: {columns}.", columns=listed(names))]
    pairs = [f"{name} → {' / '.join(close)}" for name in names[:8] if (close := near(name, free))]
    if pairs:
        sentences.append(_("Near matches in the table: {pairs}.", pairs=", ".join(pairs)))
    if all("__" in name for name in names):
        sentences.append(_("These look like the output of a ColumnTransformer: give it as the preprocessor."))
    elif len(names) > len(raw.columns) - len(free) and 2 * len(pairs) < len(names[:8]):
        template = N_(
            "{file} may be the wrong table. Choose one with the columns that the model was trained on."
        )
        sentences.append(_(template, file=raw.name))
    else:
        sentences.append(_("Add or rename them, computed as they were for training."))
    if raw.encoding and not "".join(names).isascii():
        template = N_("The text was read as {encoding}. If names look garbled, choose another encoding.")
        return Question(" ".join([*sentences, _(template, encoding=raw.encoding)]), "encoding")
    return InputError(" ".join(sentences))


def match_order(
    parts: Parts, raw: RawTable, order: Sequence[str] | None, reserved: Collection[str], found: Findings
) -> tuple[list[Input], list[Message]]:
    """For a model without names. Columns are taken in order only where exactly as many remain as it takes."""
    count = parts.needs.count
    if order is None:
        columns = [name for name in raw.columns if name not in reserved and not _is_saved_index(raw, name)]
    else:
        columns = [named_column(name, raw.columns, "order") for name in order]
    found.nameless_inputs, found.order = count or len(columns), tuple(columns)
    if len(set(columns)) != len(columns) or len(columns) != (count or max(len(columns), 1)):
        template = N_(
            "The model has no column names. It takes {count:,} columns, but there are {given:,}: {columns}. "
            "Choose the target, or the model’s columns in the order of training."
        )
        raise Question(
            _(template, count=count or 1, given=len(set(columns)), columns=listed(columns)), "order"
        )
    inputs = [
        Input(place, None if place in parts.needs.unused else name) for place, name in enumerate(columns)
    ]
    template = N_("The model has no column names. It is given the columns in this order: {columns}.")
    return inputs, [Message(template, {"columns": some(columns, 20)})]


def _is_saved_index(raw: RawTable, name: str) -> bool:
    return name in _SAVED_INDEXES and raw.columns[name].dtype.kind != "f" and raw.columns[name].is_unique
