"""Times loading 10 million scalars beside TensorBoard's Rust loader, in one run: bench.py PROGRAMS_FOLDER

Exits with 1 if a target is missed. docs/performance.md has the method and the current figures.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import tensorboard_data_server

STEPS, TAGS, SPIKE = 500_000, 20, 50
ROUNDS = 5
LEAST_RATIOS = {"scalars": 10, "tensors": 10}
MOST_MEGABYTES = 180
OURS = "Trainwatch: both checksums, every point"
SHIPPED = "TensorBoard's loader as shipped: 1,000 points a tag"
THOROUGH = "TensorBoard's loader with checksums and every point"


@dataclass
class Timing:
    seconds: float
    megabytes: float


def time_trainwatch(program: Path, run: Path, home: Path) -> Timing:
    """The whole process, from start to exit. A run that lost a point does not count."""
    start = time.perf_counter()
    command = [str(program), "status", str(run), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"XDG_DATA_HOME": str(home)}) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    metrics = json.loads(output)["metrics"]
    points = sum(metric["count"] for metric in metrics.values())
    if points != STEPS * TAGS or metrics["train/loss"]["max"] != SPIKE:
        sys.exit(f"Trainwatch kept {points} of {STEPS * TAGS} points, or lost the spike.")
    return Timing(seconds, usage.ru_maxrss / 1024)


def time_loader(run: Path, *flags: str) -> Timing:
    """From its start until it reports the end of its first load."""
    command = [tensorboard_data_server.server_binary(), "--logdir", str(run), "--host", "127.0.0.1", "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(
        [*command, "--reload", "once", "--verbose", *flags],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            if not any("Finished load cycle" in line for line in process.stderr or ()):
                sys.exit("TensorBoard's loader ended without loading.")
            seconds = time.perf_counter() - start
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            return Timing(seconds, int(peak[0]) / 1024)
        finally:
            process.kill()


def measure(programs: Path, kind: str) -> dict[str, list[Timing]]:
    timings: dict[str, list[Timing]] = {OURS: [], SHIPPED: []}
    with tempfile.TemporaryDirectory(prefix="trainwatch-bench-") as folder:
        home, run = Path(folder), Path(folder) / "run"
        style = ["tensor"] if kind == "tensors" else []
        subprocess.run([str(programs / "make_load"), str(run), str(STEPS), str(TAGS), *style], check=True)
        os.sync()  # Writing the file back would compete with the first rounds.
        for _ in range(ROUNDS):  # In turns, so that a change in the machine's speed hits all alike.
            timings[OURS].append(time_trainwatch(programs / "trainwatch-cli", run, home))
            timings[SHIPPED].append(time_loader(run))
            if not style:
                thorough = time_loader(run, "--checksum", "--samples-per-plugin", "scalars=all")
                timings.setdefault(THOROUGH, []).append(thorough)
    return timings


def main(programs: Path) -> int:
    targets: dict[str, bool] = {}
    print("| 10 million | Loaded by | Median | Range | Against Trainwatch | Peak memory |")
    print("|---|---|---|---|---|---|")
    for kind, least_ratio in LEAST_RATIOS.items():
        timings = measure(programs, kind)
        medians = {name: statistics.median(timing.seconds for timing in rounds) for name, rounds in timings.items()}
        peaks = {name: max(timing.megabytes for timing in rounds) for name, rounds in timings.items()}
        for name, rounds in timings.items():
            seconds = sorted(timing.seconds for timing in rounds)
            spread, ratio = f"{seconds[0]:.2f} to {seconds[-1]:.2f} s", medians[name] / medians[OURS]
            print(f"| {kind} | {name} | {medians[name]:.2f} s | {spread} | {ratio:.1f} x | {peaks[name]:.0f} MB |")
        is_fast = medians[SHIPPED] >= least_ratio * medians[OURS]
        targets[f"{kind} at least {least_ratio} times faster than the loader as shipped"] = is_fast
        targets[f"{kind} in at most {MOST_MEGABYTES} MB"] = peaks[OURS] <= MOST_MEGABYTES
    for target, is_met in targets.items():
        print(f"{'Met' if is_met else 'MISSED'}: {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
