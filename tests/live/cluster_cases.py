"""Jobs that are watched through a real sshd, and run by a real Slurm."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import checks
from cases import SWIFT_FLAGS
from harness import Trial
from loopback_ssh import sshd
from slurm import Cluster, cluster, until

TRAIN = f"swift sft --dataset data/sft.jsonl {SWIFT_FLAGS}"
# Gives the login shell processes of its own, as another machine has.
HIDE = "unshare --pid --fork --mount-proc --kill-child"


@contextmanager
def login_node(trial: Trial, *, is_apart: bool) -> Iterator[Cluster]:
    """`box` is the cluster's login node. If it `is_apart`, it sees the jobs' files but not their processes."""
    path = f"{trial.environments}/swift/bin:{os.environ['PATH']}"
    with (
        cluster(trial.work / f"{trial.name}-slurm", trial.work, trial.environment | {"PATH": path}) as slurm,
        sshd(trial.work / f"{trial.name}-ssh", slurm.configuration, HIDE if is_apart else "") as ssh,
    ):
        trial.environment["TRAINWATCH_SSH"] = str(ssh)
        yield slurm


def status_when(trial: Trial, job: str, what: str, test: Callable[[Any], object], seconds: float = 180) -> Any:
    return until(what, lambda: test(status := trial.json("status", f"box:slurm:{job}")) and status, seconds)


def over_ssh(trial: Trial) -> None:
    with sshd(trial.work / "ssh") as ssh:
        trial.environment["TRAINWATCH_SSH"] = str(ssh)
        job = trial.start("swift", f"{TRAIN} --output_dir {trial.output_dir}")
        job.until("the task", lambda: trial.tasks(job))
        checks.await_step(trial, job, 20)
        (folder,) = trial.folder.glob("v0-*")
        status = trial.json("status", f"far:{folder}")
        trial.expect_fields("status", status, state="running", host="far", log_file=str(job.log), warnings=[])
        trial.ask("stop", f"far:{folder}", "--after-checkpoint", "--yes")
        # A loader worker that is forked in the moment of the signal ends by itself, once it misses its parent.
        until("the end of every process", lambda: not job.pids(), 15)
        status = trial.json("status", f"far:{folder}")
        trial.expect(
            "after the stop", (status["state"], status["checkpoints"][-1]["condition"]), ("stopped", "resumable")
        )


def slurm_batch(trial: Trial) -> None:
    with login_node(trial, is_apart=True) as slurm:
        job = slurm.submit(
            f"{TRAIN} --output_dir {trial.output_dir}", "--hold", "-J", "a|b", "-o", "%x-%4j.log", "-t", "10"
        )
        status = trial.json("status", f"box:slurm:{job}")
        trial.expect("while it is held", (status["state"], status["job"]["reason"][:7]), ("queued", "JobHeld"))
        slurm.run("scontrol", "release", job)
        status = status_when(trial, job, "its run", lambda status: status["run_dir"] and checks.last_step(status) >= 20)
        (folder,) = trial.folder.glob("v0-*")
        log = str(trial.work / f"a|b-{job:0>4}.log")
        trial.expect_fields("running", status, state="running", run_dir=str(folder), log_file=log, trainer="ms-swift")
        trial.expect("its processes", status["task"]["pids"], [])
        trial.expect("its alarms", [finding["kind"] for finding in checks.alarms(status)], ["time_budget"])

        slurm.run("scontrol", "requeuehold", job)
        status = status_when(trial, job, "the requeue", lambda status: status["state"] == "queued")
        trial.expect("requeued", (status["run_dir"], status["job"]["restarts"]), (str(folder), 1))
        trial.ask("stop", f"box:{folder}", "--yes")
        trial.expect("Slurm's word", slurm.state(job), "CANCELLED")


def slurm_endings(trial: Trial) -> None:
    with login_node(trial, is_apart=True) as slurm:
        limited, failing = slurm.submit("sleep 300", "-t", "1"), slurm.submit("exit 3")
        array = slurm.submit("echo task $SLURM_ARRAY_TASK_ID; sleep 300", "--array=1-4%2")
        until("the array", lambda: slurm.state(f"{array}_2") == "RUNNING")
        ids = {task["job"]["id"] for task in trial.json("tasks", "--host", "box") if task["job"]}
        trial.expect("tasks", ids - {failing}, {limited, f"{array}_1", f"{array}_2", f"{array}_[3-4%2]"})
        trial.expect("an array task's log", trial.ask("log", f"box:slurm:{array}_2"), "task 2\n")
        trial.ask("stop", f"box:slurm:{array}_[3-4%2]", "--yes")
        trial.ask("stop", f"box:slurm:{array}_2", "--yes")
        trial.expect("what is left", set(slurm.run("squeue", "-h", "-r", "-o", "%i").split()), {limited, f"{array}_1"})
        trial.expect_fields("cancelled", trial.json("status", f"box:slurm:{array}_2"), state="stopped")
        trial.expect_fields("exit 3", trial.json("status", f"box:slurm:{failing}"), state="failed")
        outcome = trial.json("wait", f"box:slurm:{limited}", "--timeout", 170, exit_status=3)
        trial.expect("the limit", (outcome["state"], outcome["findings"][0]["kind"]), ("failed", "time_limit"))


def slurm_allocation(trial: Trial) -> None:
    with login_node(trial, is_apart=True) as slurm:
        script = f"srun {TRAIN} --output_dir {trial.output_dir}; sleep 300"
        with subprocess.Popen(
            ["salloc", "sh", "-c", script],
            cwd=trial.work,
            env=slurm.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ):
            try:
                until("the run", lambda: list(trial.folder.glob("v0-*/runs/events.*")))
                job = slurm.run("squeue", "-h", "-o", "%i")
                status = status_when(trial, f"{job}.0", "steps", lambda status: checks.last_step(status) >= 2)
                trial.ask("stop", f"box:{status['run_dir']}", "--yes")
                trial.expect("steps left", slurm.run("squeue", "-h", "--steps"), "")
                trial.ask("stop", f"box:slurm:{job}", "--yes", exit_status=1)
                trial.expect("the allocation", slurm.state(job), "RUNNING")
            finally:
                slurm.drain()


def slurm_here(trial: Trial) -> None:
    with login_node(trial, is_apart=False) as slurm:
        trial.environment["SLURM_CONF"] = str(slurm.configuration)
        job = slurm.submit(f"srun {TRAIN} --output_dir {trial.output_dir}")
        until("the run", lambda: list(trial.folder.glob("v0-*/runs/events.*")))
        until("steps", lambda: checks.last_step(trial.json("status", f"slurm:{job}")) >= 2)
        (task,) = [task for task in trial.json("tasks") if task["job"]]
        trial.expect_fields("the task", task, task_type="sft", log_file=str(trial.work / f"slurm-{job}.out"))
        trial.ask("stop", task["pid"], "--yes")
        trial.expect("Slurm's word", slurm.state(job), "CANCELLED")
        trial.expect_fields("after the stop", trial.json("status", task["run_dir"]), state="stopped", task=None)


CLUSTER_CASES: dict[str, Callable[[Trial], None]] = {
    "over-ssh": over_ssh,
    "slurm-batch": slurm_batch,
    "slurm-endings": slurm_endings,
    "slurm-allocation": slurm_allocation,
    "slurm-here": slurm_here,
}
