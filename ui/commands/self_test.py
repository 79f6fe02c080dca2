"""`whyfor --self-test`: one line for each check, and a last line that says whether all passed."""

import os
import sys
import tempfile
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from explain_core import __version__
from explain_core.examples import EXAMPLES
from explain_core.kernels.compiling import KERNELS
from explain_core.training.kinds import KINDS

from ..self_test import files
from ..self_test.tour import Tour
from .window import has_screen

type Check = tuple[str, Callable[[], object]]

_FORMS = (".pptx", ".pdf", ".html", ".xlsx", "")


def run(asked: Namespace) -> int:
    if not has_screen():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    print(f"Whyfor {__version__} on {sys.platform}", flush=True)
    with tempfile.TemporaryDirectory(prefix="whyfor 시험 ", ignore_cleanup_errors=True) as folder:
        tour = Tour(Path(folder))
        try:
            return report(_checks(tour, Path(folder)))
        finally:
            tour.close()


def report(checks: Iterable[Check]) -> int:
    failed = 0
    for name, check in checks:
        try:
            found = check()
        except Exception:
            failed += 1
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
        else:
            print(f"ok {name}: {found}" if found else f"ok {name}", flush=True)
    print(f"Self-test failed: {failed} of its checks." if failed else "Self-test passed.")
    return int(failed > 0)


def _checks(tour: Tour, folder: Path) -> Iterator[Check]:
    for example in EXAMPLES:
        name, language = example.name, "ko" if example is EXAMPLES[0] else "en"
        yield f"{name} opens ({language})", partial(tour.open_example, name, language)
        yield f"{name} views", tour.open_views
        for form in _FORMS:
            yield f"{name} as {form or 'pictures'}", partial(tour.export, name + form)
        yield f"{name} reason sheet and table", partial(tour.export_reasons, name)
        yield f"{name} as .why, in client mode", partial(tour.deliver, f"{name}.why")
    yield "every view was drawn", tour.check_every_view_drawn
    for kind in KINDS:
        yield f"training {kind}", partial(files.train_and_reopen, folder, kind)
    for name, write in files.MODELS.items():
        yield f"model file {name}", partial(files.open_model, folder / name, write)
    for name, save in files.TABLES.items():
        yield f"table file {name}", partial(files.open_table, folder / name, save)
    yield "kernels", _count_compiled


def _count_compiled() -> str:
    compiled = [name for name, kernel in KERNELS.items() if kernel.stats.cache_misses]
    if compiled and hasattr(sys, "frozen"):
        raise AssertionError(f"the bundle had to compile {', '.join(compiled)}")
    return f"{len(compiled)} compiled"
