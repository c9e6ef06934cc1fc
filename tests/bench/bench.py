"""Measures each target beside its peer, in one run, and prints the table: bench.py PROGRAMS_FOLDER [PART...]

Exits with 1 if a target is missed. docs/performance.md has the method and the current figures.
"""

import contextlib
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import charts
import logs
import reading
import remote_hosts
from loopback_ssh import sshd
from measuring import (
    ROUNDS,
    Figures,
    environment,
    in_turns,
    peak_megabytes,
    processor_seconds,
    run,
)
from rows import Row, Workspace, duration, expect, memory, slower

STEPS, TAGS = 500_000, 20


class Bench(Workspace):
    def live(self) -> Iterator[Row]:
        folders = [self.make("scalars", steps, 3) for steps in (STEPS, 5000)]
        for folder in folders:  # A second rank writes the same steps, which is the dearest case to join.
            (first,) = folder.iterdir()
            shutil.copy(first, first.with_suffix(".1"))
        long, short = in_turns(*(partial(self.probe, "live", folder) for folder in folders))
        yield Row(
            "A written point reaches the screen", duration(long["slowest"]), "", "", "under 1 s", long["slowest"] < 1
        )
        yield slower("Processor time of an update at 500,000 steps", long["update"], "5,000", short["update"], 1.5)

    def launch(self, cleanup: contextlib.ExitStack, *command: object) -> int:
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=self.folder,
            env=environment(self.folder),
            stderr=cleanup.enter_context(tempfile.NamedTemporaryFile(dir=self.folder)),  # noqa: SIM115
            start_new_session=True,
        )
        cleanup.enter_context(process)
        cleanup.callback(os.killpg, process.pid, signal.SIGKILL)
        return process.pid

    def ten_jobs(self, cleanup: contextlib.ExitStack) -> list[int]:
        python = self.folder / "python"
        python.symlink_to(self.programs / "standin")
        return [self.launch(cleanup, python, "bin/swift", "sft", "--output_dir", f"job{n}") for n in range(10)]

    def ten_quiet_jobs(self, cleanup: contextlib.ExitStack) -> None:
        jobs = self.ten_jobs(cleanup)
        time.sleep(3)
        for job in jobs:
            os.killpg(job, signal.SIGSTOP)

    def idle(self) -> Iterator[Row]:
        seconds = 10
        with contextlib.ExitStack() as cleanup:
            self.ten_quiet_jobs(cleanup)
            window = self.launch(cleanup, self.programs / "trainwatch")
            time.sleep(5)
            expect("Runs followed", len(json.loads((self.folder / "trainwatch/runs.json").read_text())["runs"]), 10)
            shares = []
            for _ in range(ROUNDS):
                before = processor_seconds(window)
                time.sleep(seconds)
                shares.append((processor_seconds(window) - before) / seconds)
        share = statistics.median(shares)
        yield Row("Ten live runs, nothing new", f"{share:.1%} of a core", "", "", "under 1%", share < 0.01)

    def watcher(self) -> Iterator[Row]:
        jobs, seconds = 20, 12
        (self.folder / "python").symlink_to(self.programs / "standin")
        with contextlib.ExitStack() as cleanup:
            with patch.dict(os.environ, STANDIN_PAUSE_MS="1000", DBUS_SESSION_BUS_ADDRESS="", TRAINWATCH_WEBHOOK=""):
                for number in range(jobs):
                    self.launch(cleanup, self.folder / "python", "bin/swift", "sft", "--output_dir", f"job{number}")
                watcher = self.launch(cleanup, self.programs / "trainwatch-cli", "watch")
            time.sleep(15)
            shares = []
            for _ in range(ROUNDS):
                before = processor_seconds(watcher)
                time.sleep(seconds)
                shares.append((processor_seconds(watcher) - before) / seconds)
            megabytes = peak_megabytes(watcher)
            (state,) = self.folder.glob("trainwatch/watch/*/state.json")
            runs = json.loads(state.read_text())["runs"]
            expect("Live runs", sum(run["live"] for key, run in runs.items() if str(self.folder) in key), jobs)
        share = statistics.mean(shares)  # A median would leave out what is done only once a minute.
        yield Row("The watcher with 20 live jobs", f"{share:.1%} of a core", "", "", "under 1%", share < 0.01)
        yield memory("Its memory", megabytes, 60)

    def sweep(self) -> Iterator[Row]:
        (long,), (short,) = (self.make("scalars", steps, TAGS).iterdir() for steps in (STEPS // 10, 100))
        for number in range(2000):
            (self.folder / f"sweep/{number}").mkdir(parents=True)
            os.link(long if number % 20 == 0 else short, self.folder / f"sweep/{number}" / long.name)
        (ours,) = in_turns(partial(self.probe, "list", self.folder / "sweep"))
        yield Row(
            "List 2,000 runs under `ulimit -n 256`",
            f"{duration(ours['seconds'])}, {ours['megabytes']:.0f} MB",
            "",
            f"{ours['listed']:,.0f} listed, {ours['loaded']:.0f} loaded",
            "all; the one shown",
            (ours["listed"], ours["loaded"]) == (2000, 1),
        )

    def remote(self) -> Iterator[Row]:
        folder = self.make("scalars", STEPS // 10, TAGS)
        with sshd(self.folder / "ssh") as ssh, patch.dict(os.environ, TRAINWATCH_SSH=str(ssh)):
            ours, copy, local = in_turns(
                partial(self.status, Path(f"box:{folder}"), STEPS // 10 * TAGS),
                lambda: run("sh", "-c", f'"$0" box cat {folder}/* >/dev/null', ssh).figures(),
                partial(self.status, folder, STEPS // 10 * TAGS),
            )
            both = copy["seconds"] + local["seconds"]
            yield slower("Open 1 million scalars over SSH", ours["seconds"], "`ssh cat` and the local load", both, 1.5)
            with contextlib.ExitStack() as cleanup:
                self.ten_quiet_jobs(cleanup)
                (poll,) = in_turns(partial(self.probe, "poll", Path(f"box:{self.folder}")))
            expect("Runs polled", poll["runs"], 10)
            cost = f"{poll['exchanges']:.0f} round trip, {poll['bytes']:.0f} bytes"
            is_met = poll["exchanges"] == 1 and poll["bytes"] < 10_000
            yield Row("A quiet poll of ten remote runs", cost, "", "", "1, under 10 kB", is_met)
            live, tail = in_turns(
                partial(self.probe, "live", Path(f"far:{self.make('scalars', 5000, 3)}")),
                partial(self.probe, "tail", Path(f"far:{self.make('log', 1000)}")),
            )
            seconds, megabytes = live["slowest"], tail["bytes"] / 1e6
            yield Row(
                "A point from 100 ms away reaches the screen", duration(seconds), "", "", "under 2 s", seconds < 2
            )
            yield Row(
                "Traffic to the last screen of a 1 GB log", f"{megabytes:.2f} MB", "", "", "under 2 MB", megabytes < 2
            )

    def jobs(self) -> Iterator[Row]:
        (empty,) = in_turns(partial(self.probe, "frame", self.folder))

        def fleet() -> Figures:  # With new jobs each time, since a stand-in ends after two minutes.
            with contextlib.ExitStack() as cleanup:
                folder = Path(tempfile.mkdtemp(dir=self.folder))
                Bench(self.programs, folder).ten_jobs(cleanup)
                time.sleep(3)
                figures: Figures = json.loads(run(self.programs / "probe", "fleet", folder).output)
                return figures

        # Each host sees the jobs' files but not their processes, as a login node does. Twenty scans of processes
        # would need more than the two cores that the hosts share with the window.
        hidden = "unshare --map-root-user --pid --fork --mount-proc --kill-child"
        # Real hosts take no processor time from the window. Linux shares it out by session first, and then by nice.
        wrapper = f"echo 19 2>/dev/null >/proc/self/autogroup; nice -n 19 {hidden}"
        with (
            sshd(self.folder / "ssh", wrapper=wrapper) as ssh,
            patch.dict(os.environ, TRAINWATCH_SSH=str(ssh), STANDIN_PAUSE_MS="10000"),
        ):
            (full,) = in_turns(fleet)
        expect("Jobs listed", full["jobs"], 200)
        yield slower("A frame of All jobs, with 200 jobs on 20 hosts", full["frame"], "no jobs", empty["frame"], 10)
        slow = full["slow_frame"]
        yield Row("All but the slowest 1% of those frames", duration(slow), "", "", "under 100 ms", slow < 0.1)


PARTS: list[Callable[[Bench], Iterator[Row]]] = [
    *reading.PARTS,
    *charts.PARTS,
    *logs.PARTS,
    Bench.live,
    Bench.idle,
    Bench.watcher,
    Bench.sweep,
    Bench.remote,
    *remote_hosts.PARTS,
    Bench.jobs,
]


def main(programs: Path, names: list[str]) -> int:
    known = {part.__name__: part for part in PARTS}
    if not set(names) <= set(known):
        sys.exit(f"The parts are: {' '.join(known)}")
    print("| Work | Trainwatch | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    status = 0
    for name in names or known:
        with tempfile.TemporaryDirectory(prefix="trainwatch-bench-") as folder:
            for row in known[name](Bench(programs, Path(folder))):
                cells = [row.work, row.ours, row.beside, row.result, row.target, "yes" if row.is_met else "**NO**"]
                print("|", " | ".join(cells), "|", flush=True)
                status |= not row.is_met
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
