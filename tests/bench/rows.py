"""The rows of the benchmark's table, and the folder in which a part makes its inputs."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measuring import Figures, run

SPIKE = 50


@dataclass
class Row:
    work: str
    ours: str
    beside: str
    result: str
    target: str
    is_met: bool


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.1f} ms"


def faster(work: str, ours: float, peer: str, theirs: float, least: float) -> Row:
    ratio = theirs / ours
    return Row(
        work,
        duration(ours),
        f"{peer}: {duration(theirs)}",
        f"{ratio:.1f} times faster",
        f"{least:g} or more",
        ratio >= least,
    )


def slower(
    work: str, ours: float, peer: str, theirs: float, most: float, show: Callable[[float], str] = duration
) -> Row:
    ratio = ours / theirs
    return Row(work, show(ours), f"{peer}: {show(theirs)}", f"{ratio:.2f} times", f"{most:g} or less", ratio <= most)


def memory(work: str, megabytes: float, most: int) -> Row:
    return Row(work, f"{megabytes:.0f} MB", "", "", f"under {most} MB", megabytes < most)


def expect(what: str, found: object, wanted: object) -> None:
    """A round with a wrong answer must not count as a quick one."""
    if found != wanted:
        sys.exit(f"{what}: {found} instead of {wanted}.")


@dataclass
class Workspace:
    programs: Path
    folder: Path

    def make(self, kind: str, *amounts: int) -> Path:
        path = self.folder / "-".join([kind, *map(str, amounts)])
        run(self.programs / "make_load", kind, path, *amounts)
        os.sync()  # Writing the file back would compete with the first rounds.
        return path

    def status(self, folder: Path, points: int, loss: str = "train/loss") -> Figures:
        outcome = run(self.programs / "trainwatch-cli", "status", folder, "--json")
        metrics = json.loads(outcome.output)["metrics"]
        expect("Points kept", sum(metric["count"] for metric in metrics.values()), points)
        expect("The spike", metrics[loss]["max"], SPIKE)
        return outcome.figures()

    def probe(self, kind: str, path: Path) -> Figures:
        outcome = run("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", self.programs / "probe", kind, path)
        figures: Figures = json.loads(outcome.output)
        return outcome.figures() | figures
