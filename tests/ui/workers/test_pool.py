import gc
import logging
import threading

import pytest

from explain_core.blocks import check_cancelled, run_blocks
from explain_core.errors import InputError
from ui.workers import job as job_module
from ui.workers.job import Priority
from ui.workers.pool import Pool


@pytest.fixture
def pool(qapp):
    pool = Pool()
    yield pool
    pool.close()


def until_cancelled(_block=None):
    while True:
        check_cancelled()
        threading.Event().wait(0.002)


def test_work_runs_on_a_worker_and_is_reported_on_the_gui_thread(pool, qtbot):
    seen = []
    pool.submit(threading.get_ident, lambda worker: seen.append((worker, threading.get_ident())))
    qtbot.waitUntil(lambda: bool(seen))
    assert seen[0][0] != seen[0][1] == threading.get_ident()


def test_a_job_cancelled_after_its_work_ended_calls_nothing_back(pool, qtbot):
    seen, ended = [], threading.Event()
    job = pool.submit(ended.set, seen.append, seen.append)
    ended.wait()
    job.cancel()
    qtbot.waitUntil(lambda: not pool.busy)
    assert seen == []


def test_a_single_case_never_queues_behind_long_jobs(pool, qtbot):
    for priority in (Priority.VISIBLE,) * 4 + (Priority.BACKGROUND,) * 2:
        pool.submit(lambda: run_blocks(until_cancelled, range(8), list), priority=priority)
    seen = []
    pool.submit(lambda: run_blocks(abs, [-1, -2], sum), seen.append, priority=Priority.INSTANT)
    qtbot.waitUntil(lambda: seen == [3])


def test_previews_are_prepared_on_the_worker_and_come_before_the_result(pool, qtbot, monkeypatch):
    monkeypatch.setattr(job_module, "_PREVIEW_SECONDS", 0)
    seen, shown = [], threading.Event()
    pool.submit(
        lambda: run_blocks(
            lambda block: block if block == 5 or (shown.wait(10) and block) else 0, [5, 7], sum, previews=True
        ),
        on_done=seen.append,
        on_preview=lambda partial: (seen.append(partial), shown.set()),
        prepare_preview=lambda partial: (partial, threading.current_thread() is threading.main_thread()),
    )
    qtbot.waitUntil(lambda: len(seen) == 2)
    assert seen == [(5, False), 12]


def test_closing_stops_the_workers_and_gives_garbage_collection_back(qapp):
    pool, started, stopped = Pool(), threading.Event(), []

    def work():
        try:
            started.set()
            until_cancelled()
        finally:
            stopped.append(True)

    pool.submit(work)
    started.wait()
    assert not gc.isenabled()
    pool.close()
    assert stopped == [True]
    assert gc.isenabled()


def test_unexpected_errors_are_logged_without_their_values(pool, qtbot, caplog):
    secret, errors = "Kim" + " Minsu", []

    def refuse():
        raise InputError(secret)

    with caplog.at_level(logging.ERROR, "whyfor"):
        pool.submit(lambda: float(secret), on_error=errors.append)
        pool.submit(refuse, on_error=errors.append)
        qtbot.waitUntil(lambda: len(errors) == 2)
    assert len(caplog.records) == 1
    assert "ValueError" in caplog.text
    assert secret not in caplog.text
