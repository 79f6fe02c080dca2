import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy  # noqa: F401  # it brings the BLAS
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from explain_core.blocks import Monitor, monitored, run_blocks, spans
from explain_core.errors import Cancelled
from explain_core.memo import Memo


def test_spans_cover_everything_once_and_evenly():
    assert [(span.start, span.stop) for span in spans(10, 4)] == [(0, 2), (2, 5), (5, 7), (7, 10)]
    assert [(span.start, span.stop) for span in spans(3, 1)] == [(0, 1), (1, 2), (2, 3)]
    assert spans(0, 4) == []


@pytest.mark.parametrize("threads", [1, 3])
def test_parts_merge_in_order_with_progress_and_previews(threads):
    seen = []
    with monitored(
        Monitor(
            lambda done, total, preview: seen.append((done, total, preview and preview())), threads=threads
        )
    ):
        assert run_blocks(str, range(3), "".join, previews=True) == "012"
    assert seen == [(1, 3, "0"), (2, 3, "01"), (3, 3, None)]


def test_blas_keeps_to_one_thread_inside_blocks_and_gets_its_threads_back_even_after_a_fault():
    def fewest_threads(block=None):
        if block == 0:
            raise ZeroDivisionError
        return min(each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas")

    if not any(each["user_api"] == "blas" for each in threadpool_info()):
        pytest.skip("this BLAS has no setting for its threads")
    with threadpool_limits(2, "blas"):
        assert run_blocks(fewest_threads, range(1, 9), set) == {1}
        with pytest.raises(ZeroDivisionError):
            run_blocks(fewest_threads, range(8), set)
        assert fewest_threads() == 2
    before = fewest_threads()
    with ThreadPoolExecutor(3) as callers:
        list(callers.map(lambda count: run_blocks(time.sleep, [0.001] * count, list), [2, 7, 4] * 5))
    assert fewest_threads() == before


def test_blocks_may_start_blocks():
    assert run_blocks(lambda count: run_blocks(int, range(count), sum), range(20), sum) == 1140


def test_cancelling_stops_the_remaining_blocks():
    stop, started = threading.Event(), []
    with monitored(Monitor(lambda *progress: stop.set(), stop, threads=2)), pytest.raises(Cancelled):
        run_blocks(started.append, range(100), list)
    assert len(started) <= 4


def test_a_memo_computes_once_for_threads_that_ask_together():
    memo, calls, go = Memo(2), [], threading.Event()
    threads = [
        threading.Thread(target=memo.get, args=("key", lambda: calls.append(go.wait()))) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    go.set()
    for thread in threads:
        thread.join()
    assert calls == [True]


def test_a_memo_forgets_failures_and_what_was_used_least():
    memo = Memo(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("a", lambda: 1 / 0)
    for key in "abac":
        memo.get(key, key.upper)
    assert memo.items() == [("a", "A"), ("c", "C")]
