"""What the commands share: opening the files, and printing frames, progress and notes."""

import sys
import threading
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv
from tqdm import tqdm

from explain_core.api import check_nothing_restated, load
from explain_core.blocks import Monitor, monitored
from explain_core.delivery.why import Document, looks_like_why, open_why
from explain_core.errors import InputError
from explain_core.language import _
from explain_core.loading import Choices
from explain_core.workspace import Workspace

_QUIET_SECONDS = 2.0


def open_files(asked: Namespace) -> Document:
    choices = stated_choices(asked)
    target = choices.pop("target", None)
    if len(asked.files) == 1 and looks_like_why(asked.files[0]):
        document = open_why(asked.files[0])
        check_nothing_restated(document.study, target, asked.preprocessor, *choices.values())
        return document
    if len(asked.files) not in (1, 2):
        raise InputError(_("Give a model and a table, or one .why file."))
    model, table = [*asked.files, None][:2]
    return Document(Workspace((load(model, table, target, asked.preprocessor, **choices),)))


def stated_choices(asked: Namespace) -> dict[str, Any]:
    given = {each.name: getattr(asked, each.name, None) for each in fields(Choices)}
    return {name: value for name, value in given.items() if value is not None}


def check_not_read(out: Path, files: Iterable[Path]) -> None:
    if out.exists() and any(file.exists() and out.samefile(file) for file in files):
        raise InputError(_("{file} is one of the files being read. Choose another name.", file=out))


def print_frame(frame: pd.DataFrame, *, header: bool = True) -> None:
    frame = frame.reset_index(allow_duplicates=True) if frame.index.name else frame
    all_numbers = all(dtype.kind in "if" for dtype in frame.dtypes)
    text = (frame[:0] if all_numbers else frame).to_csv(index=False, header=header, lineterminator="\n")
    sys.stdout.buffer.write(text.encode())
    if all_numbers:  # Arrow writes the same digits as pandas, many times faster
        columns = [pa.array(values, from_pandas=True) for _name, values in frame.items()]
        table = pa.table(columns, names=list(map(str, range(len(columns)))))
        csv.write_csv(table, sys.stdout.buffer, csv.WriteOptions(include_header=False))
    sys.stdout.buffer.flush()


@contextmanager
def progress(activity: str) -> Iterator[None]:
    """A bar on standard error, for work that turns out to be long."""
    tqdm.set_lock(threading.RLock())  # its own lock starts a helper process, which complains if we are killed
    pace = 0.2 if sys.stderr.isatty() else 5.0
    form = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(
        desc=activity, delay=_QUIET_SECONDS, mininterval=pace, leave=False, bar_format=form, total=1
    ) as bar:

        def advance(done: int, total: int, _preview: object) -> None:
            bar.update(done / total - bar.n)

        with monitored(Monitor(advance)):
            yield


def say(notes: Iterable[object]) -> None:
    """Said last, so that a command that fails prints its one message and nothing else."""
    for note in notes:
        print(note, file=sys.stderr)
