"""Finding, reading and stopping the jobs of a real Windows Python, started as people start them."""

import io
import shutil
import zipfile
from typing import Any

from wine import linux_path, until, windows_path
from wine_programs import Job
from wine_trial import PYTHON, Trial

# Opens a terminal with a line typed into it, and later runs the command that appears in the file `order`. Wine delivers
# Ctrl-C only within the sender's process group, so the job and Trainwatch need this common ancestor.
TERMINAL = """import ctypes, pathlib, subprocess, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
subprocess.Popen("cmd /k " + pathlib.Path("typed").read_text(), creationflags=subprocess.CREATE_NEW_CONSOLE)
while not pathlib.Path("order").exists():
    time.sleep(0.1)
pathlib.Path(f"status-{subprocess.call(pathlib.Path('order').read_text('utf-8').splitlines())}").touch()
time.sleep(600)
"""
# What PowerShell does for `COMMAND > FILE`: it reads the command's output from a pipe, and holds the file itself.
REDIRECTING_SHELL = """import subprocess, sys
with open(sys.argv[1], "w", encoding="utf-16", buffering=1) as log:
    for line in subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout:
        log.write(line)
"""


def _tasks(trial: Trial, job: Job, count: int = 1, having: str = "pid") -> list[Any]:
    def probe() -> list[Any]:
        tasks = [task for task in trial.tasks(job) if task[having]]
        return tasks if len(tasks) >= count else []

    tasks = job.until(f"{count} task(s) with a {having}", probe)
    trial.expect("the number of tasks", len(tasks), count)
    return tasks


def _type_into_terminal(trial: Trial, line: str, log: str) -> Job:
    (trial.work / "terminal.py").write_text(TERMINAL)
    (trial.work / "typed").write_text(line)
    return trial.start("python terminal.py", log)


def _stop_in_terminal(trial: Trial, task: Any) -> None:
    """Fails if the stop waits for the end of its grace period."""
    words = [windows_path(trial.programs / "trainwatch-cli.exe"), "stop", str(task["pid"]), "--yes", "--grace", "500"]
    (trial.work / "draft").write_text("\n".join(words))
    (trial.work / "draft").rename(trial.work / "order")
    [status] = until("the stop", lambda: list(trial.work.glob("status-*")), 60)
    trial.expect("how the stop exited", status.name, "status-0")


def _last_loss(trial: Trial, target: object) -> tuple[int, float]:
    status = trial.json("status", target)
    step, loss = status["metrics"][status["roles"]["loss"]]["last"]
    return step, loss


def _keeps_training(trial: Trial, log: str) -> None:
    size = (trial.work / log).stat().st_size
    until(f"{log} to grow", lambda: (trial.work / log).stat().st_size > size, 30)


def torch_without_a_logger_is_read_and_its_crash_is_named(trial: Trial) -> None:
    trial.script("fit_line.py", "src/train.py")
    job = trial.start(r"python src\train.py > train.log 2>&1")
    job.until("its losses", lambda: "step 9 " in job.output(), 400)
    [task] = _tasks(trial, job)
    trial.expect("the log", linux_path(task["log_file"]), job.log)
    step, loss = _last_loss(trial, task["pid"])
    trial.expect("the loss is in the log", f"step {step} loss {loss:.4f}" in job.output(), True)

    waiting = trial.follow("wait", task["pid"], "--verbose")
    waiting.until("the job to be watched", lambda: "has 1 tasks" in waiting.output())
    (trial.work / "crash").touch()
    waiting.wait(60)
    for text in ("Native code crashed", "0xC0000005 (STATUS_ACCESS_VIOLATION)"):
        trial.expect(f"wait says {text}", text in waiting.output(), True)
    trial.expect("the status is remembered", "0xC0000005" in trial.json("status", job.log)["state_reason"], True)


def torch_with_a_logger_is_tied_to_its_folder_and_stopped(trial: Trial) -> None:
    trial.script("fit_line.py", "train.py")
    job = trial.start(r"PYTHON.EXE train.py --logdir runs\实验 > NUL 2>&1")
    job.until("its events", lambda: list(trial.work.glob("runs/*/events*")), 400)
    [task] = _tasks(trial, job, having="run_dir")
    trial.expect("the folder", linux_path(task["run_dir"]), trial.work / "runs/实验")
    trial.expect("the log", task["log_file"], None)
    job.until("a loss", lambda: trial.json("status", task["run_dir"])["roles"].get("loss"))
    trial.ask("stop", r"runs\实验", "--yes")  # This is refused unless the folder is proven to be the job's.
    trial.expect("the processes left", job.pids(), set())
    trial.expect("the state", trial.json("status", task["run_dir"])["state"], "stopped")


def the_window_opens_a_live_job_in_both_languages(trial: Trial) -> None:
    """With --pictures this keeps what the window shows, for a person to look at."""
    trial.script("fit_line.py", "train.py")
    job = trial.start(r"python train.py --logdir runs\实验 > train.log 2>&1")
    [task] = _tasks(trial, job, having="run_dir")
    job.until("some steps", lambda: (trial.json("status", task["run_dir"])["step"] or 0) > 40, 400)
    trial.screenshot("en", "--lang", "en", "--theme", "light")
    trial.screenshot("zh", "--lang", "zh", "--theme", "dark", "--size", "1024x640")


def a_job_alone_on_its_console_gets_ctrl_c(trial: Trial) -> None:
    """That the shell survives cannot be checked here: unlike Windows' cmd, Wine's does not handle Ctrl-C."""
    trial.script("pretend_to_fit.py", "train.py")
    neighbour = trial.start("python train.py b > b.log 2>&1", "b.log")
    job = _type_into_terminal(trial, "python train.py a > a.log 2>&1", "a.log")
    job.until("its losses", lambda: "step 9 " in job.output())
    [task] = _tasks(trial, job)
    _stop_in_terminal(trial, task)
    trial.expect("it had Ctrl-C", (trial.work / "interrupted-a").exists(), True)
    trial.expect("the neighbour's processes", len(neighbour.pids()), 2)
    _keeps_training(trial, "b.log")


def a_neighbour_on_the_same_console_survives(trial: Trial) -> None:
    trial.script("pretend_to_fit.py", "train.py")
    (trial.work / "both.bat").write_text(
        'start /b cmd /c "python train.py b > b.log 2>&1"\npython train.py a > a.log 2>&1\n'
    )
    job = _type_into_terminal(trial, "both.bat", "a.log")

    def both_tasks() -> dict[str, Any]:
        """By their logs, since `start` ends at once and leaves its job outside the tree."""
        logs = [(linux_path(task["log_file"]), task) for task in trial.json("tasks") if task["log_file"]]
        found = {log.name: task for log, task in logs if log.parent == trial.work}
        return found if len(found) == 2 else {}

    tasks = job.until("both tasks", both_tasks)
    others = job.pids() - set(tasks["a.log"]["pids"]), job.pids("cmd.exe")
    _stop_in_terminal(trial, tasks["a.log"])
    trial.expect("the Pythons and shells left", (job.pids(), job.pids("cmd.exe")), others)
    trial.expect("who had Ctrl-C", list(trial.work.glob("interrupted-*")), [])
    _keeps_training(trial, "b.log")


def a_command_of_pip_in_a_virtual_environment_is_one_task(trial: Trial) -> None:
    trial.start("python -m venv --without-pip venv").wait()
    trial.script("pretend_to_fit.py", "swift/cli/sft.py")
    scripts, archive = trial.work / "venv/Scripts", io.BytesIO()
    with zipfile.ZipFile(archive, "w") as content:
        code = r"import subprocess, sys; subprocess.call([sys.executable, r'swift\cli\sft.py', *sys.argv[2:]])"
        content.writestr("__main__.py", code)
    launcher = next(PYTHON.parent.glob("lib/python*/site-packages/pip/_vendor/distlib/t64.exe")).read_bytes()
    shebang = f'#!"{windows_path(scripts / "python.exe")}"\n'.encode()
    (scripts / "swift.exe").write_bytes(launcher + shebang + archive.getvalue())
    job = trial.start(r"venv\Scripts\swift.exe sft --output_dir out\a > train.log 2>&1")
    job.until("its losses", lambda: "step 9 " in job.output())
    [task] = _tasks(trial, job)
    trial.expect_fields("the task", task, trainer="ms-swift", pid=min(job.pids("swift.exe")))
    trial.expect("its processes", set(task["pids"]), job.pids() | job.pids("swift.exe"))
    trial.expect("its log", linux_path(task["log_file"]), job.log)
    trial.expect("its working folder", windows_path(trial.work) in trial.ask("report", task["pid"]), True)
    trial.expect("the survivors", trial.json("stop", task["pid"], "--yes")["survivors"], [])
    trial.expect("the processes left", job.pids(), set())


def the_file_that_powershell_holds_is_the_log(trial: Trial) -> None:
    trial.script("pretend_to_fit.py", "train.py")
    (trial.work / "redirect.py").write_text(REDIRECTING_SHELL)
    shutil.copy(PYTHON, trial.work / "powershell.exe")
    job = trial.start(
        r".\powershell.exe redirect.py train.log python train.py a",
        variables={"PYTHONHOME": windows_path(PYTHON.parent)},
    )
    [task] = _tasks(trial, job, having="log_file")
    trial.expect("the log", linux_path(task["log_file"]), job.log)
    step, loss = _last_loss(trial, task["pid"])
    trial.expect("the loss", f"{loss:.4f}", f"{1 + 2 / step:.4f}")
