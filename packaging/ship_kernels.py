"""Compiles the kernels that a bundle ships, once for each level of processor.

numba settles on its processor as it loads, so each level takes a process. Only the generic kernels are ever
run here, since this machine may lack what the others need: they are compiled for the same argument types.
"""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

from layout import IS_X86

from explain_core.kernels.cache import CPU_LEVELS, GENERIC, compile_for


def compile_into(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    signatures, environment = folder / "signatures", {**os.environ, "NUMBA_CACHE_DIR": str(folder)}
    for level in reversed(CPU_LEVELS) if IS_X86 else [GENERIC]:
        print(f"Compiling the kernels for {level}", flush=True)
        subprocess.run([sys.executable, __file__, level, signatures], env=environment, check=True)
    signatures.unlink()


def _compile(level: str, signatures: Path) -> None:
    compile_for(level)
    from explain_core.kernels.compiling import KERNELS
    from explain_core.kernels.warm import warm_up

    if level == GENERIC:
        warm_up()
        signatures.write_bytes(pickle.dumps({name: kernel.signatures for name, kernel in KERNELS.items()}))
        return
    for name, each in pickle.loads(signatures.read_bytes()).items():
        for signature in each:
            KERNELS[name].compile(signature)


if __name__ == "__main__":
    _compile(sys.argv[1], Path(sys.argv[2]))
