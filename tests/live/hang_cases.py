"""One rank of three hangs, and the others wait for it."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from cases import script
from harness import Trial

STALL_SECONDS_BY_SILENCE_ALONE = 300


def hangs_rank_one(trial: Trial, workers: int) -> None:
    source = Path(__file__).with_name("scripts") / "hanging_rank.py"
    line = next(number for number, text in enumerate(source.read_text().split("\n"), 1) if "os.read(" in text)
    trial.folder.mkdir(parents=True)
    command = f"WORKERS={workers} torchrun --nproc_per_node 3 {script(source.name)}"
    job = trial.start("swift", f"cd {trial.output_dir} && {command}")
    job.until("some steps", lambda: "step 30 " in job.output(), 600)
    (task,) = job.until("the task", lambda: trial.tasks(job))
    trial.expect_fields(
        "stacks of a sound job", trial.json("stacks", task["pid"]), conclusion="advancing", odd_ranks=[]
    )

    (trial.folder / "hang").touch()
    hung = time.monotonic()
    job.until("the hang", lambda: trial.json("stacks", task["pid"])["conclusion"] != "advancing")
    stacks = trial.json("stacks", task["pid"])
    print(f"  {stacks['summary']}")
    trial.expect_fields("stacks", stacks, odd_ranks=[1], world_size=3)
    waiting, odd = stacks["groups"]
    trial.expect("the others", waiting["ranks"], [0, 2])
    trial.expect("RANK of the odd process", b"\0RANK=1\0" in Path(f"/proc/{odd['pids'][0]}/environ").read_bytes(), True)
    if odd["dump"] == "refused" and os.geteuid() != 0:
        print("  py-spy is refused here, so only the kernel's evidence was checked")
    else:
        trial.expect_fields("the others", waiting, collective="all_reduce", dump="taken")
        trial.expect_fields("the odd rank's place", odd["place"] or {}, file=str(source.resolve()), line=line)

    waited = trial.json("wait", task["pid"], "--stop-on", "stalled", "--timeout", 130, exit_status=4)
    trial.expect("the verdict", waited["verdict"], "stalled")
    seconds = time.monotonic() - hung
    trial.expect("called sooner than by silence alone", seconds < STALL_SECONDS_BY_SILENCE_ALONE, True)
    trial.expect("the guard has left it alone so far", task["pid"] in job.pids(), True)


HANG_CASES: dict[str, Callable[[Trial], None]] = {
    "hung-rank": lambda trial: hangs_rank_one(trial, workers=0),
    "hung-loader-worker": lambda trial: hangs_rank_one(trial, workers=1),
}
