"""The watcher at login and in the background, notices, the theme, and a second start of the window."""

import json
import subprocess
from pathlib import Path
from typing import Any

from wine import linux_path, until, windows_path, windows_processes
from wine_programs import Window
from wine_trial import PYTHON, SCRIPTS, Trial


def _as_explorer(trial: Trial, *words: str) -> Any:
    return json.loads(trial.run(PYTHON, SCRIPTS / "act_as_explorer.py", *words) or "null")


def _as_explorer_starting_watcher(trial: Trial, line: str) -> Any:
    """Through a file, because under Wine every descendant keeps Linux's standard error open."""
    trial.script("act_as_explorer.py")
    job = trial.start(f"python act_as_explorer.py {line} > answer.json", "answer.json")
    trial.expect(f"the exit status of {line}", job.wait(60), 0)
    return json.loads(job.output())


def _watchers(trial: Trial) -> list[Any]:
    return [each for each in trial.json("watch", "--status")["programs"] if each["kind"] == "watcher"]


def _title(window: Window) -> str:
    return subprocess.run(["xdotool", "getwindowname", window.id], capture_output=True, text=True).stdout


def _is_dark(window: Window) -> bool:
    command = ["import", "-window", window.id.decode(), "-format", "%[fx:mean]", "info:"]
    return float(subprocess.run(command, capture_output=True, check=True).stdout) < 0.5


def _write_run(folder: Path) -> Path:
    folder.mkdir()
    rows = (json.dumps({"step": step, "loss": 1 / step}) + "\n" for step in range(1, 30))
    (folder / "metrics.jsonl").write_text("".join(rows))
    return folder


def watcher_starts_at_login(trial: Trial) -> None:
    trial.expect_fields("turned on", trial.json("watch", "--at-login", "on", "--under", trial.work), at_login=True)
    command = _as_explorer_starting_watcher(trial, "log_in")
    trial.expect("the entry names the program without a console", '\\trainwatch.exe" ' in command, True)
    watchers = until("the watcher", lambda: _watchers(trial))
    trial.expect("the watched folders", [linux_path(each["under"]) for each in watchers], [trial.work])
    shown = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "trainwatch"], capture_output=True)
    trial.expect("windows", shown.stdout, b"")
    trial.expect_fields("ended", trial.json("watch", "--end"), watching=False, at_login=True)

    _as_explorer(trial, "switch_entry_off")
    trial.expect_fields("switched off in Task Manager", trial.json("watch", "--status"), at_login=False)
    trial.expect_fields("turned on again", trial.json("watch", "--at-login", "on"), at_login=True)
    trial.expect_fields("turned off", trial.json("watch", "--at-login", "off"), at_login=False)
    trial.ask("watch", "--at-login", "on", "--under", "box:/" + "long/" * 50, exit_status=1)
    trial.expect_fields("too long for Windows", trial.json("watch", "--status"), at_login=False)


def watcher_ends_at_logout(trial: Trial) -> None:
    program = windows_path(trial.programs / "trainwatch-cli.exe")
    pid = _as_explorer_starting_watcher(trial, f'start_through_pipe "{program}"')["programs"][0]["pid"]
    trial.expect("watchers after a second start", len(trial.json("watch", "--background")["programs"]), 1)
    _as_explorer(trial, "log_out")
    until("the watcher to end", lambda: pid not in {process.pid for process in windows_processes()})
    trial.expect("files that only a killed watcher leaves", list(trial.home.rglob("program-*")), [])


def notice_shows_its_run(trial: Trial) -> None:
    del trial.environment["TRAINWATCH_NO_DESKTOP"]
    window = trial.open_window("--tab", "jobs")
    trial.script("pretend_to_fit.py", "夜间实验.py")
    job = trial.start("python 夜间实验.py a > train.log 2>&1")
    job.until("the job to be remembered", lambda: list(trial.home.rglob("runs.json")))
    trial.expect("the title before", _title(window).strip(), "Trainwatch")
    (trial.work / "crash").touch()
    window.until("the balloon", lambda: _as_explorer(trial, "click_balloon"))
    window.until("the run's page", lambda: "夜间实验" in _title(window))
    window.until("the balloon's icon to go", lambda: not _as_explorer(trial, "click_balloon"))


def wait_shows_a_notice_without_a_window(trial: Trial) -> None:
    del trial.environment["TRAINWATCH_NO_DESKTOP"]
    trial.script("pretend_to_fit.py", "train.py")
    job = trial.start("python train.py a > train.log 2>&1")
    [task] = job.until("its task", lambda: trial.tasks(job))
    waiting = trial.follow("wait", task["pid"], "--verbose", "--lang", "zh")
    waiting.until("the job to be watched", lambda: "scanned" in waiting.output().partition("scanned")[2])
    explorer = trial.start(f'python "{windows_path(SCRIPTS / "act_as_explorer.py")}" crash_and_await_balloon')
    trial.expect("a balloon came", explorer.wait(), 0)
    trial.expect("the exit status of wait", waiting.wait(), 3)


def second_start_hands_over(trial: Trial) -> None:
    window = trial.open_window(_write_run(trial.work / "first"))
    window.until("the first run", lambda: "first" in _title(window))
    _write_run(trial.work / "第二 run")
    trial.run(trial.programs / "trainwatch.exe", ".\\第二 run")
    window.until("the second run", lambda: "第二 run" in _title(window))
    window.send("key", "ctrl+q")
    trial.expect("the exit status", window.wait(), 0)
    trial.expect("the window's place is stored", "eometry" in next(trial.home.rglob("settings.ini")).read_text(), True)


def theme_follows_the_system(trial: Trial) -> None:
    _as_explorer(trial, "choose_scheme", "dark")
    try:
        window = trial.open_window()
        window.until("the dark theme", lambda: _is_dark(window))
    finally:
        _as_explorer(trial, "choose_scheme", "light")
    window.until("the light theme", lambda: not _is_dark(window))
