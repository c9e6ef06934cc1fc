"""What must hold for any trainer. Cases chain these on one job."""

import re
import signal
import time
from pathlib import Path
from typing import Any

from harness import Job, Trial

MAX_STEPS = 100000  # Never reached: a job ends only when its case ends it.
GUARD = ("--stop-on", "zero_loss,non_finite")


def last_step(status: Any, role: str = "loss") -> int:
    return int(status["metrics"].get(status["roles"].get(role), {}).get("last", [0])[0])


def alarms(status: Any) -> list[Any]:
    return [finding for finding in status["findings"] if finding["severity"] != "info"]


def await_step(trial: Trial, job: Job, step: int, role: str = "loss") -> None:
    job.until(f"{role} at step {step}", lambda: last_step(trial.json("status", job.top()), role) >= step)


def starts(trial: Trial, job: Job) -> None:
    """For a job that its command line gives away, long before its first step."""
    job.until("the task", lambda: trial.tasks(job))
    trial.expect("state before the first step", trial.json("status", job.top())["state"], "starting")


def is_followed(trial: Trial, job: Job, folder: Path, trainer: str, task_type: str | None, step: int = 20) -> Any:
    """It is one task, tied to its folder and log, advancing beyond `step`, and healthy. Returns its status."""
    job.until("the task", lambda: trial.tasks(job))
    await_step(trial, job, step)
    await_step(trial, job, last_step(trial.json("status", job.top())) + 1)
    # Data loaders' workers come and go between two looks.
    job.until("one task with all its processes", lambda: [set(t["pids"]) for t in trial.tasks(job)] == [job.pids()], 20)
    status = trial.json("status", folder)
    common = {"run_dir": str(folder), "log_file": str(job.log), "trainer": trainer, "task_type": task_type}
    trial.expect_fields("task", trial.tasks(job)[0], pid=job.top(), **common)
    trial.expect_fields("status", status, state="running", max_steps=MAX_STEPS, warnings=[], **common)
    trial.expect("the folder's task", (status["task"] or {}).get("pid"), job.top())
    trial.expect("alarms of a healthy job", alarms(status), [])
    return status


def plots(trial: Trial, status: Any, tag: str) -> None:
    trial.expect(f"{tag} is plotted", any(tag in plot["tags"] for plot in status["plots"]), True)


def is_stopped(trial: Trial, job: Job, folder: Path) -> Any:
    trial.expect("processes left", job.pids(), set())
    status = trial.json("status", folder)
    trial.expect_fields("after the stop", status, state="stopped", task=None)
    return status


def stops(trial: Trial, job: Job, folder: Path) -> None:
    trial.ask("stop", folder, "--yes")
    trial.expect("alarms after a stop", alarms(is_stopped(trial, job, folder)), [])


def stops_after_checkpoint(trial: Trial, job: Job, folder: Path) -> None:
    before = set(folder.glob("checkpoint-*"))
    trial.ask("stop", folder, "--after-checkpoint", "--yes")
    saved = {Path(c["path"]) for c in is_stopped(trial, job, folder)["checkpoints"] if c["condition"] == "resumable"}
    trial.expect("a new checkpoint is resumable", bool(saved - before), True)
    trial.expect("checkpoints that the stop spoiled", set(folder.glob("checkpoint-*")) - saved, set())


def resumes(trial: Trial, ended: Job, folder: Path, place: Path = Path("/")) -> Job:
    """The offered command goes on from the newest checkpoint, in the same run, and keeps it and the history."""
    before = trial.json("status", folder)
    saved = max(c["step"] for c in before["checkpoints"] if c["condition"] == "resumable")
    written = {file: file.read_bytes() for name in ("*.jsonl", "events.*") for file in folder.rglob(name)}

    def history() -> list[Any]:
        return [point for point in trial.json("scalars", folder)["scalars"]["train/loss"] if point[0] <= saved]

    def checkpoint_files() -> dict[Path, int]:
        return {file: file.stat().st_mtime_ns for file in (folder / f"checkpoint-{saved}").iterdir()}

    kept, kept_files = history(), checkpoint_files()
    trial.expect("the checkpoint to resume from", before["resume_checkpoint"], str(folder / f"checkpoint-{saved}"))
    if not (before["resume_command"] and written and kept):
        raise AssertionError(f"nothing to resume: {before['resume_note']=}, {list(written)=}, {kept=}")
    # By default from another folder, as in a new terminal.
    job = trial.start(ended.programs.parent.name, f"cd {place} && {before['resume_command']}")

    def counted() -> list[int]:
        return [int(step) for step in re.findall(rf"\| ([1-9]\d*)/{MAX_STEPS} ", job.output())]

    first = job.until("the resumed job's progress bar", counted)[0]
    trial.expect(f"the bar goes on at {first}, just after checkpoint {saved}", saved <= first <= saved + 10, True)
    is_followed(trial, job, folder, before["trainer"], before["task_type"], step=before["step"] + 10)
    trial.expect("runs", [run["run_dir"] for run in trial.json("runs", trial.folder)], [str(folder)])
    trial.expect("the loss up to the checkpoint", history(), kept)
    lost = [file for file, start in written.items() if not (file.exists() and file.read_bytes().startswith(start))]
    trial.expect("files that the resume wiped", lost, [])
    trial.expect("the checkpoint's files and their times", checkpoint_files(), kept_files)
    return job


def offers_no_command(trial: Trial, folder: Path, reason: str) -> None:
    """In its place, each output gives the checkpoint's path and says why."""
    status = trial.json("status", folder)
    path = status["checkpoints"][-1]["path"]
    trial.expect_fields("status", status, resume_command=None, resume_checkpoint=path)
    trial.expect(f"the reason in {status['resume_note']!r}", reason in (status["resume_note"] or ""), True)
    for command in ("status", "report"):
        text = trial.ask(command, folder)
        trial.expect(f"{command} has the path and the reason", (path in text, reason in text), (True, True))


def stalls_while_suspended(trial: Trial, job: Job, folder: Path) -> None:
    seconds = 5

    def look() -> tuple[str, bool]:
        status = trial.json("status", folder, "--stall-after", seconds)
        return status["state"], any(finding["kind"] == "stalled" for finding in status["findings"])

    trial.expect("state and stall finding before SIGSTOP", look(), ("running", False))
    job.send(signal.SIGSTOP)
    time.sleep(seconds + 2)
    trial.expect("state and stall finding after SIGSTOP", look(), ("stalled", True))
    step = last_step(trial.json("status", folder))
    job.send(signal.SIGCONT)
    await_step(trial, job, step + 1)
    trial.expect("state and stall finding after SIGCONT", look(), ("running", False))


def is_spared_by_guard(trial: Trial, job: Job, folder: Path, seconds: int) -> None:
    step = last_step(trial.json("status", folder))
    outcome = trial.json("wait", folder, *GUARD, "--timeout", seconds, exit_status=4)
    trial.expect("state and alarms after the guarded wait", (outcome["state"], alarms(outcome)), ("running", []))
    trial.expect("the guard saw new points", last_step(trial.json("status", folder)) > step + 10, True)
    trial.expect("the guarded job's exit status", job.shell.poll(), None)


def is_stopped_by_guard(trial: Trial, job: Job, folder: Path, kind: str) -> None:
    outcome = trial.json("wait", folder, *GUARD, "--timeout", 30, exit_status=3)
    trial.expect("state that wait gives", outcome["state"], "stopped")
    errors = [f["kind"] for f in is_stopped(trial, job, folder)["findings"] if f["severity"] == "error"]
    trial.expect("errors after the guard's stop", errors, [kind])
