"""Prints every timing as Markdown: `python -m tests.benchmarks [SECTION ...] [--only TEXT]`.

Each section runs in a process of its own, pinned to its cores before any library counts them.
"""

import argparse
import os
import subprocess
import sys
import warnings
from importlib import import_module

# section -> the cores that it, and its peers, may use
SECTIONS = {"kernels": 1, "real": 1, "methods": 1, "cores": 2, "waiting": 2, "scale": 2, "endurance": 2}
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS)
    parser.add_argument("--only", default="", help="run only the lines that hold this text")
    parser.add_argument("--cores", type=int, help="in place of each section's own number")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.here:
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: asked.cores])
        warnings.simplefilter("ignore")
        return int(not import_module(f".{asked.sections[0]}", __package__).run(asked.only))
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    missed = 0
    for section in asked.sections or SECTIONS:
        cores = str(asked.cores or SECTIONS[section])
        print(f"\n## {section} (cores: {cores})\n", flush=True)
        command = [
            sys.executable,
            "-m",
            __package__,
            section,
            "--here",
            "--cores",
            cores,
            "--only",
            asked.only,
        ]
        missed |= subprocess.call(command, env=os.environ | dict.fromkeys(_THREAD_SETTINGS, cores))
    return missed


if __name__ == "__main__":
    sys.exit(main())
