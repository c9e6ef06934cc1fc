"""The parts of the benchmark that read and search console logs."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from measuring import Figures, in_turns, run
from rows import Row, Workspace, expect, slower

NO_FIXED_WORD = r"[0-9]\.[0-9][5-9]{3}"
IN_BARS = r"Train: +[0-9]+%"


def counting(log: Path, *command: str) -> Figures:
    outcome = run(*command, log)
    return outcome.figures() | {"count": int(outcome.output.split()[0])}


def in_window(bench: Workspace, log: Path, patterns: dict[str, str]) -> Figures:
    with patch.dict(os.environ, PROBE_PATTERNS="\n".join(patterns.values())):
        return bench.probe("log", log)


def printing(bench: Workspace, log: Path, pattern: str) -> Figures:
    script = '"$0" log "$2" --grep "$1" | wc -l'
    return counting(log, "sh", "-c", script, str(bench.programs / "trainwatch-cli"), pattern)


def points(bench: Workspace, log: Path) -> Figures:
    outcome = run(bench.programs / "trainwatch-cli", "status", log, "--json")
    metrics = json.loads(outcome.output)["metrics"]
    return outcome.figures() | {"count": sum(metric["count"] for metric in metrics.values())}


def make_ended(bench: Workspace, kind: str, megabytes: int) -> Path:
    """`status` waits a moment for the next step of a log that has only just been written."""
    log = bench.make(kind, megabytes)
    os.utime(log, (1.76e9, 1.76e9))
    return log


def memory_a_point(work: str, large: Figures, small: Figures, count: float) -> Row:
    most = 32
    each = (large["megabytes"] - small["megabytes"]) * 2**20 / count
    beside = f"1 MB of log: {small['megabytes']:.0f} MB"
    result = f"{each:.0f} bytes for each of {count:,.0f} points"
    return Row(work, f"{large['megabytes']:.0f} MB", beside, result, f"{most} or less", each <= most)


def log_rows(bench: Workspace, kind: str, name: str, patterns: dict[str, str]) -> Iterator[Row]:
    large, small = make_ended(bench, kind, 1000), make_ended(bench, kind, 1)
    window, short, command, short_command, count, *searches = in_turns(
        partial(in_window, bench, large, patterns),
        partial(in_window, bench, small, patterns),
        partial(points, bench, large),
        partial(points, bench, small),
        partial(counting, large, "wc", "-l"),
        *(partial(counting, large, "grep", "-cE", pattern) for pattern in patterns.values()),
        *(partial(printing, bench, large, pattern) for pattern in patterns.values()),
        rounds=3,
    )
    expect("Lines", window["lines"], count["count"])
    expect("Points", command["count"], 3 * counting(large, "grep", "-c", "grad_norm")["count"])
    yield slower(f"Last screen of 1 GB of {name}", window["last_screen"], "1 MB", short["last_screen"], 2)
    yield slower("Index it", window["index"], "`wc -l`", count["seconds"], 10)
    yield slower("Read its points", command["seconds"], "`wc -l`", count["seconds"], 10)
    yield memory_a_point("Their memory, command line", command, short_command, command["count"])
    yield memory_a_point("Their memory, window, with the log searched", window, short, command["count"])
    for number, (what, pattern) in enumerate(patterns.items()):
        peer, printed = searches[number], searches[len(patterns) + number]
        # grep counts each line on which the bar was drawn. The log shows the bar once.
        wanted = 1 if pattern == IN_BARS else peer["count"]
        expect(f"Matches of {pattern}", [window[f"count {pattern}"], printed["count"]], [wanted] * 2)
        yield slower(f"Search it for {what}", window[f"seconds {pattern}"], "`grep -cE`", peer["seconds"], 1)
        yield slower("Print those lines with `log --grep`", printed["seconds"], "`grep -cE`", peer["seconds"], 1)


def patterns_with(common_word: str) -> dict[str, str]:
    return {
        "a word on one line": "needle",
        "a word on every line": common_word,
        "a pattern with no fixed word": NO_FIXED_WORD,
    }


def bars(bench: Workspace) -> Iterator[Row]:
    yield from log_rows(bench, "log", "redrawn bars", patterns_with("loss") | {"a pattern inside bars": IN_BARS})


def lines(bench: Workspace) -> Iterator[Row]:
    yield from log_rows(bench, "lines", "ordinary lines", patterns_with("INFO"))


PARTS = [bars, lines]
