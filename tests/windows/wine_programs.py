"""The programs that a case leaves running while it goes on: jobs, commands that keep printing, and the window."""

import subprocess
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from wine import MARK, T, drive_c, kill_marked, until, windows_path, windows_processes


class Program:
    """A Windows program, whose output and errors are collected through one pipe."""

    def __init__(self, command: list[str], folder: Path, environment: dict[str, str]) -> None:
        self.mark = environment[MARK]
        self.process = subprocess.Popen(
            ["wine", *command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.lines: list[bytes] = []
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self) -> None:
        for line in self.process.stdout or ():
            self.lines.append(line)

    def output(self) -> str:
        return b"".join(self.lines).decode(errors="replace")

    def is_running(self) -> bool:
        return self.process.poll() is None

    def until(self, what: str, probe: Callable[[], T | None], seconds: float = 180) -> T:
        """Fails at once if the program ends first."""

        def probe_while_running() -> T | None:
            was_running = self.is_running()
            if not (result := probe()) and not was_running:
                raise AssertionError(f"the program exited with {self.process.returncode} while waiting for {what}")
            return result

        return until(what, probe_while_running, seconds)

    def wait(self, seconds: float = 180) -> int:
        """Linux keeps only the lowest byte of the exit status."""
        return self.process.wait(seconds)

    def kill(self) -> None:
        """Ends all that it has started too."""
        kill_marked(self.mark)
        self.process.wait()


class Job(Program):
    """A line that cmd.exe runs in a console of its own."""

    def __init__(self, line: str, log: Path, folder: Path, environment: dict[str, str]) -> None:
        self.log = log
        # cmd.exe reads a batch file in the console's code page, so all but ASCII reaches it through variables.
        variables = {f"CHARACTER_{ord(character)}": character for character in line if not character.isascii()}
        spelled = "".join(character if character.isascii() else f"%CHARACTER_{ord(character)}%" for character in line)
        handle, batch = tempfile.mkstemp(".cmd", dir=drive_c())
        with open(handle, "w", newline="\r\n") as file:
            file.write(f"@echo off\n{spelled}\nexit %errorlevel%\n")
        before = set(windows_processes())
        command = [r"C:\windows\system32\start.exe", "/wait", "/min", "cmd", "/c", windows_path(Path(batch))]
        super().__init__(command, folder, environment | variables)

        def find_starter() -> set[int]:
            if not self.is_running():
                return {-1}
            return {process.pid for process in set(windows_processes()) - before if process.name == "start.exe"}

        self._tree = until("the job to start", find_starter)

    def output(self) -> str:
        return self.log.read_bytes().decode(errors="replace") if self.log.exists() else ""

    def pids(self, program: str = "python.exe") -> set[int]:
        """The Windows pids of its living processes of that program."""
        processes = windows_processes()
        while children := {process.pid for process in processes if process.parent in self._tree} - self._tree:
            self._tree |= children
        self._tree &= {process.pid for process in processes}  # Pids are soon reused.
        return {process.pid for process in processes if process.pid in self._tree and process.name == program}


class Window(Program):
    def __init__(self, command: list[str], folder: Path, environment: dict[str, str]) -> None:
        super().__init__(command, folder, environment)
        search = ["xdotool", "search", "--onlyvisible", "--name", "Trainwatch"]
        self.id = self.until("the window", lambda: subprocess.run(search, capture_output=True).stdout.split())[0]
        self.send("windowraise", self.id.decode(), "windowfocus", self.id.decode())

    def send(self, *words: object) -> None:
        """Runs xdotool, as in `send("key", "ctrl+o")` or `send("mousemove", 200, 300, "click", 1)`."""
        subprocess.run(["xdotool", *map(str, words)], check=True)

    def capture(self, picture: Path) -> Path:
        """Saves the whole screen, with any dialog or menu."""
        subprocess.run(["import", "-window", "root", picture], check=True)
        return picture
