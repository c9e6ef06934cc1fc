"""What a case works with: a folder on C:, its own Trainwatch settings, the programs, and a real Windows Python."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wine import MARK, drive_c, kill_marked, windows_path
from wine_programs import Job, Program, Window

PYTHON = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trainwatch/windows/python/python.exe"
SCRIPTS = Path(__file__).resolve().with_name("scripts")
# PyTorch runs under Wine only with Microsoft's own C and C++ libraries, which come with Python, and on one thread.
MICROSOFT_LIBRARIES = "ucrtbase,msvcp140,msvcp140_atomic_wait,vcruntime140,vcruntime140_1,vcomp140=n,b"
TORCH_SETTINGS = {"KMP_AFFINITY": "disabled", "OMP_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Folders:
    programs: Path  # Trainwatch as it is installed, and nothing else.
    helpers: Path  # The build's programs, such as standin.exe.
    pictures: Path


def argument(word: object) -> str:
    return windows_path(word) if isinstance(word, Path) else str(word)


class Trial:
    """One case. A Path among a program's arguments is passed as a Windows path."""

    def __init__(self, name: str, folders: Folders) -> None:
        self.name, self.programs, self.helpers = name, folders.programs, folders.helpers
        self.pictures = folders.pictures
        self.work = drive_c() / "训练 tests" / name
        self.home = drive_c() / "用户 settings" / name
        self.work.mkdir(parents=True)
        self.home.mkdir(parents=True)
        self.started: list[Program] = []
        self.faults: list[str] = []
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "TRAINWATCH"))}
        homes = {f"XDG_{kind}_HOME": windows_path(self.home / kind.lower()) for kind in ("CONFIG", "DATA")}
        self.environment = inherited | homes | {MARK: f"{name}/", "TRAINWATCH_NO_DESKTOP": "1"}

    def expect(self, what: str, got: object, wanted: object) -> None:
        """Notes a difference and goes on, because a job takes long to start."""
        if got != wanted:
            self.faults.append(f"{what}: got {got!r}, wanted {wanted!r}")

    def expect_fields(self, what: str, got: dict[str, Any], **wanted: object) -> None:
        for name, value in wanted.items():
            self.expect(f"{what}: {name}", got.get(name), value)

    def script(self, name: str, as_name: str = "") -> Path:
        """Copies a file from `scripts` into the work folder."""
        copy = self.work / (as_name or name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes((SCRIPTS / name).read_bytes())
        return copy

    def start(self, line: str, log: str = "train.log", variables: dict[str, str] | None = None) -> Job:
        """Runs a line such as `python train.py > train.log 2>&1` in the work folder. `log` names its output."""
        for_python = TORCH_SETTINGS | {
            "WINEPATH": f"{windows_path(PYTHON.parent)};{self.environment.get('WINEPATH', '')}",
            # Wine's debugger would keep a crashed process alive behind a dialog.
            "WINEDLLOVERRIDES": f"{self.environment['WINEDLLOVERRIDES']};{MICROSOFT_LIBRARIES};winedbg.exe=d",
        }
        job = Job(line, self.work / log, self.work, self._own_environment() | for_python | (variables or {}))
        self.started.append(job)
        return job

    def run(self, program: Path | str, *words: object, exit_status: int = 0) -> str:
        """Runs a Windows program to its end, and returns its output, which must be UTF-8."""
        command = ["wine", *map(argument, (program, *words))]
        done = subprocess.run(
            command, cwd=self.work, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=180
        )
        if done.returncode != exit_status:
            raise AssertionError(
                f"{' '.join(command[1:])}: exit status {done.returncode}, wanted {exit_status}\n"
                + (done.stderr + done.stdout[:2000]).decode(errors="replace")
            )
        return done.stdout.decode()

    def ask(self, *words: object, exit_status: int = 0) -> str:
        return self.run(self.programs / "trainwatch-cli.exe", *words, exit_status=exit_status)

    def json(self, *words: object, exit_status: int = 0) -> Any:
        return json.loads(self.ask(*words, "--json", exit_status=exit_status))

    def tasks(self, job: Job) -> list[Any]:
        pids = job.pids()
        return [task for task in self.json("tasks") if pids & set(task["pids"])]

    def follow(self, *words: object) -> Program:
        """Starts a command of trainwatch-cli that goes on, such as `watch`."""
        command = list(map(argument, (self.programs / "trainwatch-cli.exe", *words)))
        self.started.append(Program(command, self.work, self._own_environment()))
        return self.started[-1]

    def open_window(self, *words: object) -> Window:
        command = list(map(argument, (self.programs / "trainwatch.exe", *words)))
        window = Window(command, self.work, self._own_environment())
        self.started.append(window)
        return window

    def picture(self, name: str) -> Path:
        return self.pictures / f"{self.name}-{name}.png"

    def screenshot(self, name: str, *words: object) -> Path:
        """Has the window save a picture of itself once it has loaded."""
        self.run(self.programs / "trainwatch.exe", "--screenshot", self.picture(name), *words)
        self.expect(f"the start of the picture {name}", self.picture(name).read_bytes()[:4], b"\x89PNG")
        return self.picture(name)

    def clean_up(self) -> None:
        kill_marked(self.environment[MARK])
        for program in self.started:
            program.wait()

    def _own_environment(self) -> dict[str, str]:
        return self.environment | {MARK: f"{self.name}/{len(self.started)}/"}
