"""Damages files at random. Run in a child process, so that a crash fails one test."""

import contextlib
import random
import re

from explain_core.errors import InputError
from explain_core.reading.models import read_model

from .old_versions.fit_models import answers
from .samples import probability


def damaged(data, seed):
    chance, changed = random.Random(seed), bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randrange(len(changed))
        match chance.randrange(6):
            case 0:
                del changed[at : at + chance.randint(1, 8)]
            case 1:
                changed[at : at + 4] = chance.choice([b"\xff\xff\xff\x7f", b"\xff" * 4, bytes(4)])
            case 2:
                if number := re.compile(rb"\d+").search(changed, at):
                    changed[number.start() : number.end()] = chance.choice([b"0", b"7", b"-3", b"99999999"])
            case 3:
                changed[at] = chance.randrange(256)
            case _:
                changed[at] ^= 1 << chance.randrange(8)
    return bytes(changed)


def refusals(data, seeds, kind=None, progress=lambda _seed: None):
    """How many damaged copies are refused. The others are made to predict, which may fail but not crash."""
    count = 0
    for seed in seeds:
        progress(seed)
        try:
            model = read_model(damaged(data, seed)).content
        except InputError:
            count += 1
            continue
        with contextlib.suppress(Exception):
            probability(model) if kind is None else answers(model, kind)
    return count


def refusals_of_each(jobs):
    return [refusals(*job) for job in jobs]
