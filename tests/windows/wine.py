"""Windows paths and processes, as a Linux program sees them inside packaging/windows/in_wine.sh."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
# A variable that tells which case or job started a process.
MARK = "TRAINWATCH_WINDOWS_TEST"


class WindowsProcess(NamedTuple):
    name: str
    parent: int
    pid: int


def drive_c() -> Path:
    return Path(os.environ["WINEPREFIX"]).resolve() / "drive_c"


def windows_path(path: Path) -> str:
    """With backslashes. Wine shows the files outside its drive C: on Z:."""
    text = f"C:/{path.relative_to(drive_c())}" if path.is_relative_to(drive_c()) else f"Z:{path}"
    return text.replace("/", "\\")


def linux_path(text: str) -> Path:
    """Takes either kind of slash, so a path that Trainwatch prints can be compared with a Path."""
    drive, _, rest = text.replace("\\", "/").partition(":/")
    return {"C": drive_c(), "Z": Path("/")}[drive.upper()] / rest


def until(what: str, probe: Callable[[], T | None], seconds: float = 120) -> T:
    """Returns the probe's first result that is true."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds} s for {what}")
        time.sleep(0.5)
    return result


def windows_processes() -> list[WindowsProcess]:
    command = ["wine", r"C:\windows\system32\wbem\wmic.exe", "process", "get", "Name,ParentProcessId,ProcessId"]
    table = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    # A process that is just starting has no name yet.
    rows = re.findall(r"^(.*?) +(\d+) +(\d+)\s*$", table.decode("utf-16"), re.MULTILINE)
    return [WindowsProcess(name, int(parent), int(pid)) for name, parent, pid in rows]


def marked_pids(mark: str) -> list[int]:
    """The Linux pids of the living processes whose mark starts with this text."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"\0{MARK}={mark}".encode() in b"\0" + (process / "environ").read_bytes():
                found.append(int(process.name))
    return found


def kill_marked(mark: str) -> None:
    while pids := marked_pids(mark):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        time.sleep(0.1)
