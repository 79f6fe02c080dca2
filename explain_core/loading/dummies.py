"""Dummy columns: rebuilt for a model that was trained on them, or joined where the table holds them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..language import N_, Message
from ..models.feed import Input
from ..reading.tables.cells import MISSING_WORDS, folded, tidy
from .levels import holds_text, texts_of
from .names import LEVEL_KEYS, Finder, Key
from .notes import some
from .values import Typist

OTHER = "(other)"  # the level of the rows where every dummy is 0
_CLASH = "_*"  # ends a joined column's name where the table has a column of the plain name
_SEPARATOR = re.compile(r"[_=.: -]")
_FLAG_WORDS = ("is", "has", "flag", "flg", "ind")
_MISSING_LEVELS = ("nan", "<NA>", "NaT")
_MOST_LEVELS = 20_000


@dataclass(frozen=True)
class Rebuilt:
    inputs: dict[int, Input]
    notes: list[Message]


def rebuild(wanted: Mapping[int, str], free: list[str], typist: Typist, rewrite: Key) -> Rebuilt:
    """Those of the `wanted` inputs that are dummies of one of the `free` columns."""
    keys = (*LEVEL_KEYS, lambda value: folded(rewrite(tidy(str(value)))))
    column_of = Finder(free, keys)
    levels = _Levels(typist, keys)
    groups: dict[str, dict[int, str]] = {}
    for place, name in wanted.items():
        cuts = [(column_of(name[: at.start()]), name[at.end() :]) for at in _SEPARATOR.finditer(name)]
        cuts = [(column, level) for column, level in reversed(cuts) if column is not None]
        held = [cut for cut in cuts if levels.holds(*cut)]
        if not cuts:  # get_dummies of a single column gives the bare levels
            held = [(each, name) for each in free if levels.is_text(each) and levels.holds(each, name)]
            held = held if len(held) == 1 else []
        for column, level in (held or cuts)[:1]:
            groups.setdefault(column, {})[place] = level

    rebuilt = Rebuilt({}, [])
    for column, group in groups.items():
        if levels.explain(column, list(group.values())):
            _rebuild_column(column, group, wanted, typist, keys, rebuilt)
    if columns := dict.fromkeys(each.column for each in rebuilt.inputs.values()):
        template = N_("The model’s dummy columns were rebuilt from {columns}.")
        rebuilt.notes.insert(0, Message(template, {"columns": some(columns)}))
    return rebuilt


class _Levels:
    def __init__(self, typist: Typist, keys: tuple[Key, ...]) -> None:
        self._columns, self._keys = typist.raw.columns, keys
        self._seen: dict[str, tuple[list[object], Finder]] = {}

    def is_text(self, column: str) -> bool:
        return holds_text(self._columns[column])

    def holds(self, column: str, level: str) -> bool:
        return self._of(column)[1](level) is not None

    def explain(self, column: str, levels: list[str]) -> bool:
        """Whether these are dummies, and not engineered columns such as `Name_length` or `sales_1`."""
        count = len(self._of(column)[0])
        held = sum(self.holds(column, level) for level in levels)
        if self.is_text(column):
            return held > 0 or count == 1
        are_numbers = all(LEVEL_KEYS[-1](level) is not None or level in _MISSING_LEVELS for level in levels)
        return are_numbers and count - held <= max(1, held)

    def _of(self, column: str) -> tuple[list[object], Finder]:
        if column not in self._seen:
            values = self._columns[column]
            distinct = texts_of(values).unique() if self.is_text(column) else values.dropna().unique()
            levels = [each for each in distinct[:_MOST_LEVELS].tolist() if each != ""]
            self._seen[column] = levels, Finder(levels, self._keys)
        return self._seen[column]


def _rebuild_column(
    column: str,
    group: dict[int, str],
    wanted: Mapping[int, str],
    typist: Typist,
    keys: tuple[Key, ...],
    rebuilt: Rebuilt,
) -> None:
    named = {place: level for place, level in group.items() if level not in _MISSING_LEVELS}
    values = typist.raw.columns[column]
    if holds_text(values):
        # The table's own spelling is kept where the library rewrote it; the level without a dummy is one too.
        level_of, cells = Finder(texts_of(values).unique(), keys), texts_of(values).unique().tolist()
        own = [level_of(level) or tidy(level) for level in named.values()]
        is_dummy = Finder(own)
        rest = [cell for cell in cells if is_dummy(cell) is None and cell not in {*MISSING_WORDS, "None"}]
        values = typist.levels(column, list(dict.fromkeys(own + rest)))[0]
    else:
        values = typist.numbers(column)
        level_of = Finder(values.dropna().unique().tolist(), keys)
        own = [
            LEVEL_KEYS[-1](level) if level_of(level) is None else level_of(level) for level in named.values()
        ]
    for place in group:
        rebuilt.inputs[place] = Input(wanted[place], column, marks_missing=True)
    for place, level in zip(named, own, strict=True):
        rebuilt.inputs[place] = Input(wanted[place], column, level)

    counts = values.value_counts(sort=False)
    counts = counts[counts > 0]
    bare = counts[~counts.index.isin(own)]
    # drop_first leaves one level without a dummy: the first.
    if len(bare) > 1 or (len(bare) and bare.index[0] != min(counts.index)):
        template = N_(
            "The model has no dummy for these levels of {column}, and sets all its dummies to 0: {levels}. "
            "Rows affected: {count:,}."
        )
        fields = {"column": column, "levels": some(bare.index), "count": int(bare.sum())}
        rebuilt.notes.append(Message(template, fields))
    if absent := [
        wanted[place] for place, level in zip(named, own, strict=True) if level not in counts.index
    ]:
        template = N_("No row has the level of these dummies, so they are 0 throughout: {columns}.")
        rebuilt.notes.append(Message(template, {"columns": some(absent)}))


def exclusive_groups(table: Mapping[str, pd.Series], inputs: list[str]) -> dict[str, dict[str, str]]:
    """For each set of dummies that are never 1 together: its joined name -> each dummy -> its level."""
    by_prefix: dict[str, dict[str, str]] = {}
    for name in inputs:
        if "_" in name and _is_flag(table[name]):
            for at in re.finditer(r"(?<=.)_(?=.)", name):
                by_prefix.setdefault(name[: at.start()], {})[name] = name[at.end() :]
    groups: dict[str, dict[str, str]] = {}
    taken: set[str] = set()
    for prefix in sorted(by_prefix, key=len):
        members = by_prefix[prefix]
        if len(members) < 2 or folded(prefix) in _FLAG_WORDS or taken.intersection(members):
            continue
        ones = sum(table[name].to_numpy(dtype=np.int32) for name in members)
        if np.max(ones) == 1 and sum(bool(table[name].any()) for name in members) > 1:
            taken.update(members)
            # `job_type_a` and `job_type_b` make `job_type`, not `job`.
            whole = max((each for each in by_prefix if by_prefix[each].keys() == members.keys()), key=len)
            groups[whole + _CLASH if whole in table else whole] = by_prefix[whole]
    return groups


def dummy_name(column: str, level: object) -> str:
    """The table's column that held this level of a joined column."""
    return f"{column.removesuffix(_CLASH)}_{level}"


def joined(dummies: Mapping[object, pd.Series]) -> pd.Series | None:
    """One column from a dummy for each level; None where they are not exclusive dummies."""
    codes = np.full(len(next(iter(dummies.values()))), len(dummies), dtype=np.int32)
    for code, values in enumerate(dummies.values()):
        ones = values.to_numpy() == 1
        if not _is_flag(values) or (codes[ones] != len(dummies)).any():
            return None
        codes[ones] = code
    levels = [*dummies, OTHER] if codes.max() == len(dummies) else list(dummies)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(levels)))


def _is_flag(values: pd.Series) -> bool:
    cells = values.to_numpy() if values.dtype.kind in "biuf" else np.array([np.nan])
    return all(((part == 0) | (part == 1)).all() for part in (cells[:50], cells))
