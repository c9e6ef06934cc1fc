"""Looks like a training with one loader worker, without the time that importing PyTorch takes.

It leaves the file `interrupted-NAME` after Ctrl-C, where NAME is its last argument.
It fails once a file `crash` appears.
"""

import ctypes
import itertools
import multiprocessing
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path


def load() -> None:
    with suppress(KeyboardInterrupt):
        time.sleep(600)


def main() -> None:
    name = Path(sys.argv[-1]).name
    library = Path(f"library-{name}", "torch_cpu.dll").resolve()
    library.parent.mkdir()
    shutil.copy(Path(sys.base_prefix, "zlib.dll"), library)
    ctypes.CDLL(str(library))
    multiprocessing.Process(target=load, daemon=True).start()
    try:
        for step in itertools.count(1):
            print(f"step {step} loss {1 + 2 / step:.4f}", flush=True)
            if Path("crash").exists():
                raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")
            time.sleep(0.2)
    except KeyboardInterrupt:
        Path(f"interrupted-{name}").touch()
        raise


if __name__ == "__main__":
    main()
