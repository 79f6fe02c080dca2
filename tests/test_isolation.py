import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from explain_core.errors import Cancelled, InputError
from explain_core.isolation import Crashed, run_isolated
from explain_core.language import current_language, set_language, speaking

ROOT = Path(__file__).parents[1]


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    """Functions that a child can import."""
    (tmp_path / "isolated_jobs.py").write_text(
        "import os, sys, time\n"
        "def count(n, progress):\n"
        "    for i in range(n): progress(i, n)\n"
        "    return 'done'\n"
        "def linger(progress):\n"
        "    progress(os.getpid())\n"
        "    time.sleep(600)\n"
        "def modules():\n"
        "    import explain_core.reading.models.probe\n"
        "    return set(sys.modules)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "isolated_jobs", raising=False)
    return __import__("isolated_jobs")


def test_the_work_happens_in_another_process():
    assert run_isolated(os.getpid) != os.getpid()


def test_large_arguments_and_results_pass():
    assert run_isolated(bytes.upper, b"a" * 5_000_000) == b"A" * 5_000_000


def test_an_exception_keeps_its_type_and_message():
    with pytest.raises(InputError, match="Unknown language"):
        run_isolated(set_language, "xx")


def test_a_crash_is_survived():
    with pytest.raises(Crashed):
        run_isolated(os._exit, 3)


def test_a_hang_ends_at_the_timeout():
    with pytest.raises(Crashed):
        run_isolated(time.sleep, 600, timeout=0.3)


def test_progress_arrives_in_order(jobs):
    seen = []
    assert run_isolated(jobs.count, 3, on_progress=lambda *message: seen.append(message)) == "done"
    assert seen == [(0, 3), (1, 3), (2, 3)]


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is not a probe on Windows")
def test_stopping_kills_the_child(jobs):
    ids = []
    with pytest.raises(Cancelled):
        run_isolated(jobs.linger, on_progress=ids.append, should_stop=lambda: bool(ids))
    with pytest.raises(ProcessLookupError):
        os.kill(ids[0], 0)


def test_the_child_speaks_the_callers_language():
    with speaking("ko"):
        assert run_isolated(current_language) == "ko"


def test_the_child_that_tries_native_files_is_light(jobs):
    assert not {"numpy", "pandas", "sklearn", "xgboost", "PySide6", "pytest"} & run_isolated(jobs.modules)


def test_it_works_inside_a_pools_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(run_isolated, (abs, -2)) == 2


@pytest.mark.parametrize("how", ["file", "stdin"])
def test_a_script_with_no_main_guard_runs_once(tmp_path, how):
    script = tmp_path / "script.py"
    script.write_text(
        "from explain_core.isolation import run_isolated\n"
        "print('start', flush=True)\n"
        "run_isolated(print, 'noise')\n"
        "print(run_isolated(abs, -2))\n"
    )
    done = subprocess.run(
        [sys.executable, script if how == "file" else "-"],
        input=script.read_text(),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.split() == ["start", "2"]
