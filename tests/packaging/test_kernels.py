"""Shipped kernels, tried in fresh processes: numba settles on a processor and a cache once."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from explain_core.kernels import cache
from explain_core.kernels.cache import CPU_LEVELS, best_level

ROOT = Path(__file__).parents[2]

WARM = """
import importlib, pkgutil
from explain_core import kernels
from explain_core.kernels.compiling import KERNELS
from explain_core.kernels.warm import warm_up
for module in pkgutil.walk_packages(kernels.__path__, "explain_core.kernels."):
    importlib.import_module(module.name)
warm_up()
print(len(KERNELS), *[name for name, kernel in KERNELS.items() if not kernel.signatures])
"""

ONE_KERNEL = """
from explain_core.kernels import trees, warm
print(warm._stump().deepest, sum(trees._walk.stats.cache_misses.values()))
"""


def run(code, folder, kept, **environment):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(kept), **environment}
    return subprocess.check_output(
        [sys.executable, "-c", code], cwd=folder, env=environment, text=True
    ).split()


def test_warming_up_compiles_every_kernel(tmp_path):
    count, *cold = run(WARM, ROOT, tmp_path)
    assert int(count) > 0
    assert cold == []


@pytest.fixture
def moved(tmp_path):
    """A copy of the package, with one kernel shipped for the generic processor."""
    folder = tmp_path / "옮긴 copy"
    shutil.copytree(
        ROOT / "explain_core", folder / "explain_core", ignore=shutil.ignore_patterns("__pycache__")
    )
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert run(ONE_KERNEL, folder, tmp_path / "built", **generic) == ["1", "1"]
    (tmp_path / "built").rename(folder / "explain_core" / "kernels" / "compiled")
    return folder.rename(tmp_path / "또 moved")


def test_a_shipped_kernel_is_loaded_until_a_source_beside_it_changes(moved, tmp_path):
    assert run(ONE_KERNEL, moved, tmp_path / "own", NUMBA_CPU_NAME="generic") == ["1", "0"]
    assert not list(tmp_path.glob("own/*/*"))
    with (moved / "explain_core" / "kernels" / "vectors.py").open("a") as helper:
        helper.write("# edited\n")
    assert run(ONE_KERNEL, moved, tmp_path / "own", NUMBA_CPU_NAME="generic") == ["1", "1"]


def test_a_kernel_runs_with_nowhere_to_keep_it(tmp_path):
    (tmp_path / "file").touch()
    assert run(ONE_KERNEL, ROOT, tmp_path / "file" / "cache") == ["1", "1"]


def test_a_processor_gets_the_fastest_level_that_it_can_run():
    newest = dict.fromkeys(CPU_LEVELS["x86-64-v4"].split(), True)
    assert best_level(newest) == "x86-64-v4"
    assert best_level({**newest, "avx512vl": False}) == "x86-64-v3"
    assert best_level({**newest, "fma": False}) == "generic"
    assert best_level({"neon": True}) == "generic"


def test_two_threads_that_ask_at_once_get_the_same_cache_folder(monkeypatch, tmp_path):
    together, touch = threading.Barrier(2), Path.touch
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(Path, "touch", lambda path: (touch(path), together.wait(30)))
    with ThreadPoolExecutor(2) as pool:
        asked = [pool.submit(cache._folder.__wrapped__) for _thread in range(2)]
    assert [each.result() for each in asked] == [tmp_path / "__pycache__"] * 2
