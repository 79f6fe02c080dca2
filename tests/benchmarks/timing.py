"""Timing a call beside its peer, and printing the table."""

import gc
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from unittest import mock

import numpy as np

MOSTLY_PREDICTING = 0.8  # past this share of our time, little is left to gain


@dataclass(frozen=True)
class Race:
    """`ours` takes a fresh copy of `study`, if any. A slow peer does only `share` of the work."""

    study: object
    ours: Callable
    peer_name: str
    peer: Callable
    share: float = 1.0
    predictor: object = None  # a model whose own `predict` may take most of our time


def in_turns(*works, budget=4.0):
    """The best time of each."""
    return rounds_of(*works, budget=budget).min(axis=0).tolist()


def rounds_of(*works, budget, fewest=2):
    """(rounds, works). They run in turns, so that a busy moment on the machine slows them all alike."""
    rounds = []
    while len(rounds) < fewest or (len(rounds) < 30 and np.sum(rounds) < budget):
        rounds.append([timeit.timeit(work, "gc.enable()", number=1, globals={"gc": gc}) for work in works])
    return np.array(rounds)


def predicting_share(race):
    """The part of our call that is spent inside the model's own `predict`."""
    inside, predict = [], race.predictor.predict

    def timed(rows):
        started = time.perf_counter()
        answers = predict(rows)
        inside.append(time.perf_counter() - started)
        return answers

    with mock.patch.object(race.predictor, "predict", timed):
        whole = timeit.timeit(lambda: race.ours(race.study), number=3)
    return sum(inside) / whole


def afresh(study, call):
    return call(study and replace(study))


def seconds(value):
    return f"{value * 1000:.3g} ms" if value < 1 else f"{value:.3g} s" if value < 100 else f"{value:,.0f} s"


def times(ratio):
    return f"{ratio:.1f}×" if ratio < 20 else f"{ratio:,.0f}×"


def header(*names):
    line(*names)
    print("|" + "---|" * len(names), flush=True)


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def run_races(races, only):
    """`races` are (name, floor, aim, a function that prepares the Race).

    Returns whether all met their floors.
    """
    header("Work", "Whyfor", "Peer", "Faster by", "Floor", "Aim")
    met = True
    for name, floor, aim, prepare in races:
        if only in name:
            race = prepare()
            afresh(race.study, race.ours)  # compiles what it needs
            ours, peer = in_turns(partial(afresh, race.study, race.ours), race.peer)
            peer /= race.share
            predicting = predicting_share(race) if race.predictor and peer / ours < floor else 0
            passed = peer / ours >= floor or predicting > MOSTLY_PREDICTING
            met &= passed
            scaled = "" if race.share == 1 else "†"
            verdict = times(peer / ours) + " (missed)" * (not passed)
            verdict += f"; `predict` takes {predicting:.0%}" if predicting else ""
            peer_cell = f"{race.peer_name}, {seconds(peer)}{scaled}"
            line(
                name,
                seconds(ours),
                peer_cell,
                verdict,
                f"{floor:,}×" if floor else "",
                f"{aim:,}×" if aim else "",
            )
    return met
