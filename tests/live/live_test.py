"""Trains with the real ms-swift, and checks that Trainwatch finds, follows and stops it.

    live_test.py PROGRAMS_FOLDER [CASE...]

`./dev live-test` runs this with the trainer's Python, in a network namespace that has only loopback.
"""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

COMMON = (
    "--model models/tiny-qwen2 --model_type qwen2 --template qwen2_5 --torch_dtype float32 --use_cpu true "
    "--check_model false --tuner_type full --split_dataset_ratio 0.01 --learning_rate 1e-3 --max_steps 100000 "
    "--logging_steps 2 --eval_steps 20 --save_steps 100000 --per_device_train_batch_size 8 "
    "--gradient_accumulation_steps 1 --gradient_checkpointing false --dataloader_num_workers 1"
)
MARK = "TRAINWATCH_LIVE_TEST"
T = TypeVar("T")


@dataclass
class Case:
    task_type: str
    arguments: str
    plotted: str
    ranks: int = 0


CASES = {
    "sft": Case("sft", "sft --dataset data/sft.jsonl", "train/token_acc"),
    "dpo": Case("dpo", "rlhf --rlhf_type dpo --dataset data/dpo.jsonl", "train/rewards/margins"),
    "two-ranks": Case("sft", "sft --dataset data/sft.jsonl --ddp_backend gloo", "train/token_acc", ranks=2),
}


def expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise AssertionError(f"{what}: got {got!r}, wanted {wanted!r}")


class Trial:
    """One real job, started as a user would, and what Trainwatch says of it."""

    def __init__(self, programs: Path, work: Path, name: str) -> None:
        self.programs, self.work, self.name, self.case = programs, work, name, CASES[name]
        self.log, self.mark = work / f"{name}.log", f"{work}/{name}"
        self.environment = os.environ | {f"XDG_{kind}_HOME": str(work / "home") for kind in ("DATA", "CONFIG")}
        variables = {MARK: self.mark, "OMP_NUM_THREADS": "1", "HF_HOME": str(work), "MODELSCOPE_CACHE": str(work)}
        if self.case.ranks:
            variables["NPROC_PER_NODE"] = str(self.case.ranks)
        words = shlex.split(f"{self.case.arguments} {COMMON} --output_dir output/{name}")
        with self.log.open("wb") as log:
            self.job = subprocess.Popen(
                [str(Path(sys.executable).with_name("swift")), *words],
                cwd=work,
                env=self.environment | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def pids(self) -> set[int]:
        """The job's living processes, found without Trainwatch: by a variable that only they inherit."""
        found = set()
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"{MARK}={self.mark}".encode() in (process / "environ").read_bytes().split(b"\0"):
                    found.add(int(process.name))
        return found

    def ask(self, *words: object) -> str:
        command = [str(self.programs / "trainwatch-cli"), *map(str, words)]
        return subprocess.run(command, env=self.environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def json(self, *words: object) -> Any:
        return json.loads(self.ask(*words, "--json"))

    def until(self, what: str, probe: Callable[[], T], seconds: float = 300) -> T:
        deadline = time.monotonic() + seconds
        while not (result := probe()):
            expect(f"the job's exit status while waiting for {what}", self.job.poll(), None)
            if time.monotonic() > deadline:
                raise AssertionError(f"waited {seconds} s for {what}")
            time.sleep(0.5)
        return result

    def tasks(self) -> list[Any]:
        pids = self.pids()
        return [task for task in self.json("tasks") if pids & set(task["pids"])]

    def points(self, tag: str) -> int:
        return int(self.json("status", self.job.pid)["metrics"].get(tag, {}).get("count", 0))

    def check(self) -> str:
        self.until("the task", self.tasks)
        expect("state before the first step", self.json("status", self.job.pid)["state"], "starting")
        self.until("an evaluation", lambda: self.points("eval/loss"))
        seen = self.points("train/loss")
        self.until("the loss to advance", lambda: self.points("train/loss") > seen)
        self.until(
            "one task with all its processes", lambda: [set(t["pids"]) for t in self.tasks()] == [self.pids()], 30
        )

        (folder,) = (self.work / "output" / self.name).glob("v0-*")
        status = self.json("status", folder)
        expect("top process", status["task"]["pid"], self.job.pid)
        wanted = {"state": "running", "task_type": self.case.task_type, "log_file": str(self.log), "max_steps": 100000}
        expect("status", {key: status[key] for key in wanted}, wanted)
        expect("warnings", status["warnings"], [])
        expect(f"{self.case.plotted} is plotted", any(self.case.plotted in p["tags"] for p in status["plots"]), True)
        expect("Train bars", sum(line.startswith("Train:") for line in self.ask("log", folder).split("\n")), 1)

        self.ask("stop", folder, "--yes")
        expect("processes left", self.pids(), set())
        expect("state after the stop", self.json("status", folder)["state"], "stopped")
        return f"{len(status['task']['pids'])} processes, stopped after step {status['step']}"

    def clean_up(self) -> None:
        for pid in self.pids():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.job.wait()


def main(programs: Path, names: list[str]) -> int:
    if unknown := set(names) - set(CASES):
        sys.exit(f"No such case: {', '.join(unknown)}. There are: {', '.join(CASES)}")
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This needs a network namespace with only loopback: use ./dev live-test.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    failed = 0
    with tempfile.TemporaryDirectory(prefix="trainwatch-live-") as folder:
        work = Path(folder).resolve()
        subprocess.run([sys.executable, Path(__file__).with_name("make_model.py"), work], check=True)
        for name in names:
            trial = Trial(programs, work, name)
            try:
                print(f"PASS {name}: {trial.check()}", flush=True)
            except (AssertionError, subprocess.CalledProcessError) as problem:
                failed += 1
                print(f"FAIL {name}: {problem}\n{trial.log.read_text(errors='replace')[-2000:]}", flush=True)
            finally:
                trial.clean_up()
    print(f"{len(names) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:] or list(CASES)))
