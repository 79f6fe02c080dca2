import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject

from ui.workers import right_of_way


@pytest.fixture
def way(qapp, monkeypatch):
    """With a clock that stands still, and patience that outlasts the test."""
    clock, owner = SimpleNamespace(now=5.0), QObject()
    monkeypatch.setattr(right_of_way, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(right_of_way, "_MOST_SECONDS", 60)
    way = right_of_way.RightOfWay(owner)
    way.start()
    yield way, clock
    way.stop()


def passing(way):
    worker = threading.Thread(target=way.give_way, daemon=True)
    worker.start()
    return worker


def test_a_worker_waits_until_a_busy_window_turns_to_its_events_again(way, qtbot):
    way, clock = way
    clock.now += 1
    worker = passing(way)
    worker.join(0.05)
    assert worker.is_alive()
    qtbot.waitUntil(lambda: not worker.is_alive())


@pytest.mark.parametrize("silence", [0, 61])
def test_a_worker_waits_neither_for_an_idle_window_nor_for_one_that_may_be_waiting_for_it(way, silence):
    way, clock = way
    clock.now += silence
    worker = passing(way)
    worker.join(10)
    assert not worker.is_alive()
