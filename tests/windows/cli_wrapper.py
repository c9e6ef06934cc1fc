#!/usr/bin/env python3
"""Runs trainwatch-cli.exe under Wine as if it were the Linux program, so that a script for one can try the other.

Use it inside packaging/windows/in_wine.sh, with TRAINWATCH_CLI_EXE naming the program. Linux paths among the arguments
become paths on Wine's drive Z:, and paths on Z: in the output become Linux paths. All other bytes and the exit status
pass unchanged.
"""

import ctypes
import os
import re
import signal
import subprocess
import sys
import threading
from typing import IO

PR_SET_PDEATHSIG = 1
# With slashes; with the doubled backslashes of a JSON string; with backslashes, up to a quote or the line's end.
PATH_ON_Z = re.compile(rb'Z:(/|\\\\(?:[^"\\\n]|\\\\)*|\\[^"\n]*)')


def for_windows(word: str) -> str:
    is_path = word.startswith("/") and os.path.isdir("/" + word.split("/")[1])
    return "Z:" + word.replace("/", "\\") if is_path else word


def copy_for_linux(source: IO[bytes], target: IO[bytes]) -> None:
    for line in source:
        target.write(PATH_ON_Z.sub(lambda found: re.sub(rb"\\\\?", b"/", found[1]), line))
        target.flush()


def end_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    folders = {name: for_windows(value) for name, value in os.environ.items() if name.startswith("XDG_")}
    # Wine reads the names of Linux files, and its arguments, in the locale's encoding.
    environment = os.environ | folders | {"LC_ALL": "C.UTF-8", "TRAINWATCH_NO_DESKTOP": "1"}
    program = subprocess.Popen(
        ["wine", os.environ["TRAINWATCH_CLI_EXE"], *map(for_windows, sys.argv[1:])],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=end_with_parent,
    )
    for source, target in ((program.stdout, sys.stdout.buffer), (program.stderr, sys.stderr.buffer)):
        threading.Thread(target=copy_for_linux, args=(source, target)).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
