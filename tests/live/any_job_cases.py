"""Jobs as people start them: a script with its settings in the code, which no command line gives away."""

import shlex
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import checks
from cases import script
from harness import Job, Trial

MOST_SECONDS_UNLISTED = 5


def start(trial: Trial, command: str) -> tuple[Job, float]:
    """Runs the command in a folder of its own. Returns once the job has logged a step, with the time of that step."""
    mark = trial.work / f"{trial.name}.first-step"
    trial.folder.mkdir(parents=True)
    trial.environment.pop("PYTHONUNBUFFERED", None)  # By default, printed lines wait in a buffer.
    job = trial.start("swift", f"export FIRST_STEP_MARK={mark} && cd {trial.output_dir} && {command}")
    job.until("the first logged step", mark.exists, 600)
    return job, mark.stat().st_mtime


def is_listed(trial: Trial, job: Job, first_step: float) -> Any:
    (task,) = job.until("the task", lambda: trial.tasks(job))
    listed = time.time() - first_step
    print(f"  listed after {listed:.1f} s")
    trial.expect(f"listed in time, after {listed:.1f} s", listed <= MOST_SECONDS_UNLISTED, True)
    return task


def is_listed_with_its_curve(trial: Trial, job: Job, first_step: float) -> Any:
    return has_its_curve(trial, job, is_listed(trial, job, first_step), first_step)


def has_its_curve(trial: Trial, job: Job, task: Any, first_step: float) -> Any:
    def step() -> int:
        return checks.last_step(trial.json("status", task["pid"]))

    reached = job.until("the loss", step)
    print(f"  with its curve after {time.time() - first_step:.1f} s")
    job.until("a later loss", lambda: step() > reached)
    status = trial.json("status", task["pid"])
    trial.expect("state", status["state"], "running")
    trial.expect("alarms of a healthy job", checks.alarms(status), [])
    return status


def stops(trial: Trial, job: Job) -> None:
    (task,) = trial.tasks(job)
    trial.ask("stop", task["pid"], "--yes")
    trial.expect("processes left", job.pids() & set(task["pids"]), set())


def trl(trial: Trial) -> str:
    return f"python {script('trl_defaults.py')} {trial.work}"


def trl_in_tmux(trial: Trial) -> None:
    tmux = f"tmux -S {trial.work / 'tmux'} -f /dev/null"
    typed = f"{tmux} send-keys 'echo earlier text' Enter {shlex.quote(trl(trial))} Enter"
    job, first_step = start(trial, f"{tmux} new-session -d sh && {typed} && {tmux} wait-for never")
    status = is_listed_with_its_curve(trial, job, first_step)
    trial.expect_fields("status", status, max_steps=checks.MAX_STEPS)
    trial.expect("another command's text in the log", "earlier text" in trial.ask("log", status["task"]["pid"]), False)
    stops(trial, job)
    trial.expect("tmux lives on", subprocess.run(f"{tmux} has-session", shell=True).returncode, 0)


def trl_under_nohup(trial: Trial) -> None:
    job, first_step = start(trial, f"nohup {trl(trial)} >nohup.out 2>&1")
    task = is_listed(trial, job, first_step)
    # Python holds the losses back until it has 8 KiB of them or the Trainer saves. Until then only the bar is there.
    early = trial.json("status", task["pid"])
    log = trial.folder / "nohup.out"
    trial.expect("the losses were still held back", b"'loss'" in log.read_bytes(), False)
    trial.expect_fields("before any loss", early, state="running", max_steps=checks.MAX_STEPS)
    trial.expect("a step and the time left", [early["step"] >= 10, early["eta_seconds"] > 0], [True, True])
    trial.expect("says why there is no curve", "python -u" in str(early["warnings"]), True)
    job.until("the losses to reach the log", lambda: b"'loss'" in log.read_bytes(), 600)
    trial.expect("a curve as soon as they have", checks.last_step(trial.json("status", task["pid"])) > 0, True)
    status = has_its_curve(trial, job, task, first_step)
    trial.expect("warnings", status["warnings"], [])
    trial.expect_fields("status", status, max_steps=checks.MAX_STEPS, log_file=str(log))
    stops(trial, job)


def trl_with_wandb(trial: Trial) -> None:
    job, first_step = start(trial, f"WANDB_MODE=offline {trl(trial)} >/dev/null 2>&1")
    is_listed_with_its_curve(trial, job, first_step)
    trial.expect("runs", len(trial.json("runs", trial.folder)), 1)
    stops(trial, job)


def lightning(trial: Trial) -> None:
    job, first_step = start(trial, f"python {script('lightning_regression.py')} >train.log 2>&1")
    is_listed_with_its_curve(trial, job, first_step)
    folder = str(trial.folder / "lightning_logs/version_0")
    job.until("the tie to its folder", lambda: trial.tasks(job)[0]["run_dir"] == folder, 30)
    stops(trial, job)


def print_loop(trial: Trial) -> None:
    job, first_step = start(trial, f"python {script('print_loop.py')} >train.log 2>&1")
    is_listed_with_its_curve(trial, job, first_step)
    stops(trial, job)


def notebook(trial: Trial) -> None:
    job, first_step = start(trial, f"IPYTHONDIR={trial.work} python {script('notebook.py')}")
    pid = is_listed_with_its_curve(trial, job, first_step)["task"]["pid"]
    trial.expect("the task is the kernel", b"ipykernel" in Path(f"/proc/{pid}/cmdline").read_bytes(), True)


def inference(trial: Trial) -> None:
    job, first_step = start(trial, f"python {script('generate_texts.py')} {trial.work} >generate.log 2>&1")
    while time.time() < first_step + 3 * MOST_SECONDS_UNLISTED:
        trial.expect("tasks", trial.tasks(job), [])
        time.sleep(1)
    trial.expect("it was still running", bool(job.pids()), True)


ANY_JOB_CASES: dict[str, Callable[[Trial], None]] = {
    case.__name__.replace("_", "-"): case
    for case in (trl_in_tmux, trl_under_nohup, trl_with_wandb, lightning, print_loop, notebook, inference)
}
