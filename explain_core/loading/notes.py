"""Words for what loading changed."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ..language import N_, Message

_MOST_NOTES = 6


def some(items: Iterable[object], most: int = 8) -> str:
    """A list that reads the same in every language, since a note outlives a change of language."""
    names = [str(item)[:60] for item in items]
    return ", ".join(names[:most]) + (f", … (+{len(names) - most:,})" if len(names) > most else "")


def counted(counts: Mapping[str, int]) -> str:
    return some(f"{name} ({count:,})" for name, count in Counter(counts).most_common())


def blanked_notes(blanked: Mapping[str, Counter[str]]) -> list[Message]:
    """One note for each mark, with its count in each column."""
    by_mark: dict[str, dict[str, int]] = {}
    for name, marks in blanked.items():
        for mark, count in marks.items():
            by_mark.setdefault(mark, {})[name] = count
    template = N_("Cells holding “{mark}” were read as missing: {count:,}, in {columns}.")
    return [
        Message(template, {"mark": mark, "count": sum(counts.values()), "columns": counted(counts)})
        for mark, counts in by_mark.items()
    ]


def unseen_notes(unseen: Mapping[str, Mapping[str, int]]) -> list[Message]:
    """`unseen` has, for each column, the rows of each level that the model never saw."""
    template = N_("{column} has levels that the model never saw: {levels}. Rows affected: {count:,}.")
    rows = {name: sum(levels.values()) for name, levels in unseen.items()}
    notes = [
        Message(template, {"column": name, "levels": some(unseen[name], 5), "count": rows.pop(name)})
        for name in list(unseen)[:_MOST_NOTES]
    ]
    if rows:
        template = N_("More columns have levels that the model never saw: {columns}.")
        notes.append(Message(template, {"columns": counted(rows)}))
    return notes
