"""Where new rows differ from the delivered ones, in sentences. The model is least sure there."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...columns import Column
from ...language import _, listed, ngettext
from ...story.charts import Sentence
from ...story.numbers import percent
from ...story.words import Words

_WORTH_SAYING = 0.15  # the least gap between two shares
_CHANCE = 1.95  # Kolmogorov-Smirnov: alike rows pass this once in a thousand columns


def differences(words: Words, new: pd.DataFrame) -> tuple[Sentence, ...]:
    """`words` are for the delivered study. What the model never met comes before what only shifted."""
    study = words.study
    least = max(_WORTH_SAYING, _CHANCE * np.sqrt(1 / len(new) + 1 / len(study.table)))
    unmet, shifted = [], []
    for column in study.inputs:
        old, fresh = study.table[column.name], new[column.name]
        unmet += [Sentence(text, column=column.name) for text in _unmet(words, column, fresh)]
        shifted += [Sentence(text, column=column.name) for text in _shifts(words, column, old, fresh, least)]
    return (
        *([Sentence(_("Values that the delivered rows never have"), "heading"), *unmet] if unmet else []),
        *([Sentence(_("Columns that have shifted"), "heading"), *shifted] if shifted else []),
    )


def _unmet(words: Words, column: Column, values: pd.Series) -> Iterator[str]:
    name, places, blank = words.name(column.name), column.positions(values), values.isna().to_numpy()
    if blank.any() and not column.has_missing:
        yield ngettext(
            "{column} is missing in {count} row.",
            "{column} is missing in {count} rows.",
            blank.sum(),
            column=name,
        )
    if column.is_category:
        if (unknown := np.isnan(places) & ~blank).any():
            yield ngettext(
                "{column} has a new value in {count} row: {values}.",
                "{column} has new values in {count} rows: {values}.",
                unknown.sum(),
                column=name,
                values=listed(values[unknown].unique(), most=4),
            )
    elif outside := int(((places < column.low) | (places > column.high)).sum()):
        old = words.study.table[column.name]
        yield ngettext(
            "{column} is outside {low} to {high} in {count} row.",
            "{column} is outside {low} to {high} in {count} rows.",
            outside,
            column=name,
            low=words.value(column.name, old.min()),
            high=words.value(column.name, old.max()),
        )


def _shifts(words: Words, column: Column, old: pd.Series, new: pd.Series, least: float) -> Iterator[str]:
    def share_sentence(value: object, was: float, now: float) -> str:
        cell = f"{words.name(column.name)} = {words.value(column.name, value)}"
        return _(
            "{cell} in {now} of the new rows, against {was} of the delivered ones.",
            cell=cell,
            now=percent(now),
            was=percent(was),
        )

    if column.has_missing and abs(new.isna().mean() - old.isna().mean()) > least:
        yield share_sentence(None, old.isna().mean(), new.isna().mean())
    was, now = (np.sort(places[~np.isnan(places)]) for places in map(column.positions, (old, new)))
    if not len(was) or not len(now):
        return
    if column.is_category:
        before = np.bincount(was.astype(int), minlength=len(column.levels)) / len(old)
        after = np.bincount(now.astype(int), minlength=len(column.levels)) / len(new)
        level = int(np.abs(after - before).argmax())
        if abs(after[level] - before[level]) > least:
            yield share_sentence(column.levels[level], before[level], after[level])
    elif _largest_gap(was, now) > least:
        yield _(
            "{column} averages {now} in the new rows, against {was} in the delivered ones.",
            column=words.name(column.name),
            now=words.value(column.name, new.mean(), 3),
            was=words.value(column.name, old.mean(), 3),
        )


def _largest_gap(first: Floats, second: Floats) -> float:
    """Between the cumulative shares of two sorted samples."""
    both = np.concatenate([first, second])
    below = [np.searchsorted(sample, both, "right") / len(sample) for sample in (first, second)]
    return float(np.abs(below[0] - below[1]).max())
