"""Two hundred seeded rounds of load, select, cancel and close in the real window."""

import random
import statistics
import sys
from dataclasses import replace

import psutil

from tests.samples import study_of

from .stage import Stage
from .timing import header, line

ROUNDS = 200


def play(stage, chance, studies):
    study = replace(chance.choice(studies))
    pages = ["good", "matters", "acts", "case", "what_if"]
    stage.open(study, chance.choice(pages))
    for _step in range(chance.randint(1, 6)):
        stage.wait(chance.choice([0, 0.002, 0.02, 0.1]))
        match chance.randrange(5):
            case 0:
                stage.session.select(row=chance.randrange(len(study.table)))
            case 1:
                stage.session.select(
                    column=chance.choice(study.columns), unit=chance.choice(["raw", "response"])
                )
            case 2:
                stage.window.workbench.show_page(chance.choice(pages))
            case 3 if stage.page.docks:
                chance.choice(list(stage.page.docks.values())).raise_()
            case 4:
                for panel in chart_panels(stage):
                    panel.progress.cancel_button.click()


def chart_panels(stage):
    return [
        dock.content
        for dock in stage.page.docks.values()
        if dock.in_front and hasattr(dock.content, "runner")
    ]


def stale_charts(stage):
    stage.settle()
    drawn = [(panel.chart, panel.view) for panel in chart_panels(stage) if panel.chart]
    return sum(chart.title != view.draw(stage.session.scene).title for chart, view in drawn)


def run(_only):
    faults = []
    sys.excepthook = lambda *fault: faults.append(fault) or sys.__excepthook__(*fault)
    studies = [
        study_of(target, family) for target in ("left", "spend", "tier") for family in ("boosted", "forest")
    ]
    stage, chance, memory, stale = Stage(), random.Random(0), [], 0
    for _round in range(ROUNDS):
        play(stage, chance, studies)
        if chance.random() < 0.5:
            stale += stale_charts(stage)
        if chance.random() < 0.5:
            stage.session.open(None)
        memory.append(psutil.Process().memory_info().rss / 2**20)
    stage.window.close()
    early, late = statistics.median(memory[50:100]), statistics.median(memory[-50:])
    header("Rounds", "Faults", "Stale charts", "Memory, rounds 51 to 100", "Memory, last 50")
    line(ROUNDS, len(faults), stale, f"{early:,.0f} MB", f"{late:,.0f} MB")
    return not faults and not stale and late < 1.1 * early
