"""The parts of the benchmark that open runs over slow and failing links."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from loopback_ssh import LINKS, sshd
from measuring import Outcome, run
from rows import Row, Workspace, duration, expect
from run_folders import ENDED, write_run, write_sweep

# The host shows no processes but its own, so that other jobs on this machine add no requests.
OWN_PROCESSES = "unshare --map-root-user --pid --fork --mount-proc --kill-child"


def answer_in(outcome: Outcome, host: str = "") -> object:
    """The output without what tells hosts apart, or changes by itself."""

    def steady(fields: dict[str, object]) -> dict[str, object]:
        return {key: value for key, value in fields.items() if key not in ("host", "free_bytes")}

    return json.loads(outcome.output.replace(f'"{host}:/', '"/'), object_hook=steady)


def longest_chain(times: list[float], round_trip: float) -> int:
    """No request can wait for the answer to one that set out less than a round trip before it.

    So this is at least the number of waits in a row. It also counts requests that nothing waited for.
    """
    chain: list[float] = []
    for time in times:
        if not chain or time - chain[-1] >= round_trip:
            chain.append(time)
    return len(chain)


def round_trips(bench: Workspace, ssh: Path, work: str, most: int, *arguments: str) -> tuple[Row, object]:
    command, folder = arguments
    times, timed = bench.folder / "times", bench.folder / "timed-ssh"
    times.write_text("")
    timed.write_text(f'#!/bin/sh\nexec {sys.executable} {Path(__file__).parent}/request_times.py {times} {ssh} "$@"\n')
    timed.chmod(0o755)
    here = run(bench.programs / "trainwatch-cli", command, folder, "--json")
    with patch.dict(os.environ, TRAINWATCH_SSH=str(timed)):
        there = run(bench.programs / "trainwatch-cli", command, f"near:{folder}", "--json")
    expect("The answer is the same as here", answer_in(there, "near") == answer_in(here), True)
    count = longest_chain([float(line) for line in times.read_text().split()], LINKS["near"][0])
    beside = f"here: {duration(here.seconds)}"
    row = Row(work, duration(there.seconds), beside, f"{count} round trips", f"{most} or less", count <= most)
    return row, answer_in(here)


def events_of(bench: Workspace, steps: int, tags: int) -> Path:
    (file,) = bench.make("scalars", steps, tags).iterdir()
    return file


def trips(bench: Workspace) -> Iterator[Row]:
    events = events_of(bench, 5000, 5)
    write_run(bench.folder / "full/v0-20250615-150640", events, 5000, 200, is_swift=True, is_sharded=True)
    write_run(bench.folder / "lora/out", events, 5000, 200, is_swift=False, is_sharded=False)
    write_sweep(bench.folder / "sweep", events_of(bench, 500, 5), 500, 500)
    with sshd(bench.folder / "ssh", wrapper=OWN_PROCESSES) as ssh:
        for what, folder in (("sharded checkpoints", "full/v0-20250615-150640"), ("adapters", "lora/out")):
            work = f"`status` with 200 {what}, 50 ms away"
            row, status = round_trips(bench, ssh, work, 10, "status", str(bench.folder / folder))
            expect("Whole checkpoints", json.dumps(status).count('"resumable"'), 200)
            yield row
        row, runs = round_trips(bench, ssh, "`runs` with 500 runs, 50 ms away", 30, "runs", f"{bench.folder}/sweep")
        expect("Finished runs", json.dumps(runs).count('"state": "finished"'), 500)
        yield row


def drops(bench: Workspace) -> Iterator[Row]:
    events = events_of(bench, 40_000, 20)
    os.rename(bench.make("log", 30), events.with_name("run.log"))
    for file in events.parent.iterdir():
        os.utime(file, (ENDED, ENDED))
    megabytes = sum(file.stat().st_size for file in events.parent.iterdir()) / 1e6
    here = run(bench.programs / "trainwatch-cli", "status", events.parent, "--json")
    with sshd(bench.folder / "ssh", wrapper=OWN_PROCESSES) as ssh, patch.dict(os.environ, TRAINWATCH_SSH=str(ssh)):
        there = run(bench.programs / "trainwatch-cli", "status", f"flaky:{events.parent}", "--json")
    logins = (bench.folder / "ssh/log").read_text().count("Accepted publickey")
    is_right = answer_in(there, "flaky") == answer_in(here)
    yield Row(
        f"Open {megabytes:.0f} MB over a link that drops every 2 MB",
        duration(there.seconds),
        f"here: {duration(here.seconds)}",
        f"{'the same' if is_right else 'another'} answer, {logins} logins",
        "the same answer",
        is_right,
    )


PARTS = [trips, drops]
