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
ROUNDS = 7
LEAST_RATIO, MOST_MEGABYTES = 10, 200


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


def main(programs: Path) -> int:
    timings: dict[str, list[Timing]] = {}
    ours, shipped = "Trainwatch: both checksums, every point", "TensorBoard's loader as shipped: 1,000 points a tag"
    with tempfile.TemporaryDirectory(prefix="trainwatch-bench-") as folder:
        home, run = Path(folder), Path(folder) / "run"
        subprocess.run([programs / "make_load", run, str(STEPS), str(TAGS)], check=True)
        os.sync()  # Writing the file back would compete with the first rounds.
        for _ in range(ROUNDS):  # In turns, so that a change in the machine's speed hits all alike.
            timings.setdefault(ours, []).append(time_trainwatch(programs / "trainwatch-cli", run, home))
            timings.setdefault(shipped, []).append(time_loader(run))
        for _ in range(3):
            thorough = time_loader(run, "--checksum", "--samples-per-plugin", "scalars=all")
            timings.setdefault("TensorBoard's loader with checksums and every point", []).append(thorough)

    medians = {name: statistics.median(timing.seconds for timing in rounds) for name, rounds in timings.items()}
    peaks = {name: max(timing.megabytes for timing in rounds) for name, rounds in timings.items()}
    print(f"| Loading {STEPS * TAGS:,} scalars | Median | Range | Against Trainwatch | Peak memory |")
    print("|---|---|---|---|---|")
    for name, rounds in timings.items():
        seconds = sorted(timing.seconds for timing in rounds)
        spread, ratio = f"{seconds[0]:.2f} to {seconds[-1]:.2f} s", medians[name] / medians[ours]
        print(f"| {name} | {medians[name]:.2f} s | {spread} | {ratio:.1f} x | {peaks[name]:.0f} MB |")
    targets = {
        f"at least {LEAST_RATIO} times faster than the loader as shipped": medians[shipped]
        >= LEAST_RATIO * medians[ours],
        f"at most {MOST_MEGABYTES} MB": peaks[ours] <= MOST_MEGABYTES,
    }
    for target, is_met in targets.items():
        print(f"{'Met' if is_met else 'MISSED'}: {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
