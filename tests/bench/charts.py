"""The parts of the benchmark that time the window and its charts."""

import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measuring import Figures, in_turns, run, tensorboard_loader, tensorboard_start
from rows import SPIKE, Row, Workspace, expect, faster, slower

RUNS, POINTS, CHARTS = 50, 100_000, 5


def chart_probe(bench: Workspace, kind: str, path: Path) -> Figures:
    figures: Figures = json.loads(run(bench.programs / "chart_probe", kind, path).output)
    return figures


def make_runs(bench: Workspace, count: int, points: int) -> Path:
    """Runs that differ in their values and in a setting, so that each is a line of its own."""
    folder = bench.folder / f"{count}-runs"
    for number in range(1, count + 1):
        run(bench.programs / "make_load", "scalars", folder / f"run{number}", points, CHARTS, number)
    os.sync()
    return folder


def pyqtgraph_zoom(width: float, height: float) -> Figures:
    script = Path(__file__).with_name("pyqtgraph_peer.py")
    figures: Figures = json.loads(run(sys.executable, script, RUNS, POINTS, CHARTS, int(width), int(height)).output)
    expect("The spike in pyqtgraph", figures["spike"], SPIKE)
    return figures


def charts(bench: Workspace) -> Iterator[Row]:
    full, empty = make_runs(bench, RUNS, POINTS), make_runs(bench, 2, 1)
    shape = chart_probe(bench, "gestures", full)
    ours, peer, changes, empty_changes, loader = in_turns(
        partial(chart_probe, bench, "gestures", full),
        partial(pyqtgraph_zoom, shape["width"], shape["height"]),
        partial(chart_probe, bench, "changes", full),
        partial(chart_probe, bench, "changes", empty),
        partial(tensorboard_loader, full),
    )
    shown = [ours["charts"], ours["lines"], ours["points"]]
    expect("Charts, lines and points", shown, [CHARTS, CHARTS * RUNS, CHARTS * RUNS * POINTS])
    for gesture in ("zoom", "pan", "cursor"):
        work = f"A frame of {gesture}, 50 runs of 100,000 points on five charts"
        yield slower(work, ours[gesture], "empty charts", ours[f"empty_{gesture}"], 2)
    exact = max(ours["exact_raw"], ours["exact_smoothed"])
    yield faster("The exact picture of that zoom", exact, "pyqtgraph", peer["seconds"], 5)
    for what in ("tab", "run"):
        yield slower(
            f"The slowest frame of changing {what} there", changes[what], "empty charts", empty_changes[what], 4
        )
    yield faster("Open those runs in the window", ours["seconds"], "TensorBoard's loader", loader["seconds"], 10)


def tags(bench: Workspace) -> Iterator[Row]:
    many, empty = in_turns(
        partial(chart_probe, bench, "scroll", bench.make("scalars", 200, 10_000)),
        partial(chart_probe, bench, "scroll", bench.make("scalars", 1, 400)),
    )
    expect("Tags", many["tags"], 10_000)
    yield slower("The slowest frame of scrolling 10,000 tags", many["frame"], "empty charts", empty["frame"], 4)


def start(bench: Workspace) -> Iterator[Row]:
    folder = bench.make("scalars", 5000, 20)
    command = [bench.programs / "trainwatch", folder, "--screenshot", bench.folder / "s.png"]
    ours, peer = in_turns(lambda: run(*command).figures(), partial(tensorboard_start, folder))
    yield faster("Start to plots, 100,000 scalars", ours["seconds"], "TensorBoard", peer["seconds"], 4)


PARTS = [start, charts, tags]
