"""The parts of the benchmark that read files of metrics."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from json_inputs import write_own_lines, write_swift_lines, write_trainer_state
from measuring import Figures, in_turns, python_json, run, tensorboard_loader, wandb_reader
from rows import Row, Workspace, expect, faster, memory, slower

STEPS, TAGS = 500_000, 20


def as_finished(folder: Path) -> Path:
    """Makes the files old. `status` waits a moment for the next step of a run that has only just been written."""
    for file in folder.iterdir():
        os.utime(file, (1.76e9, 1.76e9))
    return folder


def megabytes(amount: float) -> str:
    return f"{amount:.0f} MB"


def scalars(bench: Workspace) -> Iterator[Row]:
    large, small = bench.make("scalars", STEPS, TAGS), bench.make("scalars", STEPS // 10, TAGS)
    ours, peer, tenth, window = in_turns(
        partial(bench.status, large, STEPS * TAGS),
        partial(tensorboard_loader, large),
        partial(bench.status, small, STEPS * TAGS // 10),
        partial(bench.probe, "browse", large),
    )
    yield faster("Load 10 million scalars", ours["seconds"], "TensorBoard's loader", peer["seconds"], 25)
    yield memory("Their memory, command line", ours["megabytes"], 180)
    yield memory("Their memory, window", window["megabytes"], 260)
    yield slower("Ten times the steps, time", ours["seconds"], "1 million", tenth["seconds"], 11)
    yield slower("Ten times the steps, memory", ours["megabytes"], "1 million", tenth["megabytes"], 11, megabytes)


def tensors(bench: Workspace) -> Iterator[Row]:
    folder = bench.make("tensors", STEPS, TAGS)
    ours, peer = in_turns(partial(bench.status, folder, STEPS * TAGS), partial(tensorboard_loader, folder))
    yield faster("Load 10 million tensors", ours["seconds"], "TensorBoard's loader", peer["seconds"], 10)
    yield memory("Their memory, command line", ours["megabytes"], 180)


def images(bench: Workspace) -> Iterator[Row]:
    (ours,) = in_turns(partial(bench.status, bench.make("images", 1000, 1), 1000))
    yield memory("1 GB of images around 1,000 scalars", ours["megabytes"], 50)


def wandb(bench: Workspace) -> Iterator[Row]:
    small, large = bench.make("wandb", STEPS // 10, TAGS), bench.make("wandb", STEPS, TAGS)
    ours, peer, tenfold = in_turns(
        partial(bench.status, small, STEPS * TAGS // 10),
        partial(wandb_reader, small),
        partial(bench.status, large, STEPS * TAGS),
    )
    expect("Values that W&B read", peer["count"], STEPS * TAGS // 10)
    yield faster("Load 1 million values of W&B", ours["seconds"], "W&B's Python reader", peer["seconds"], 10)
    yield slower("Ten times the values, memory", tenfold["megabytes"], "1 million", ours["megabytes"], 10, megabytes)


def json_rows(bench: Workspace, work: str, write: Callable[[Path, int], int], steps: int, tag: str) -> Iterator[Row]:
    folder = bench.folder / write.__name__
    folder.mkdir()
    points = write(folder, steps)
    file = max(as_finished(folder).iterdir(), key=lambda path: path.stat().st_size)
    os.sync()
    ours, peer = in_turns(partial(bench.status, folder, points, tag), partial(python_json, file))
    yield faster(work, ours["seconds"], "Python's `json`", peer["seconds"], 3)
    yield slower("Its memory", ours["megabytes"], "the file", file.stat().st_size / 2**20, 2, megabytes)


def json_files(bench: Workspace) -> Iterator[Row]:
    yield from json_rows(bench, "70 MB of ms-swift's JSON lines", write_swift_lines, 280_000, "train/loss")
    yield from json_rows(bench, "70 MB of a script's own JSON lines", write_own_lines, 380_000, "loss")
    yield from json_rows(bench, "A 47 MB `trainer_state.json`", write_trainer_state, 270_000, "train/loss")


def many_files(bench: Workspace) -> Iterator[Row]:
    tags = 5
    for work, kind, count, steps in (
        ("10,000 event files", "files", 10_000, 10),
        ("1,000 restarts", "restarts", 1000, 100),
    ):
        whole, tenth = in_turns(
            *(partial(bench.status, bench.make(kind, n, tags), n * steps * tags) for n in (count, count // 10))
        )
        yield slower(f"{work} of one run, time", whole["seconds"], f"{count // 10:,}", tenth["seconds"], 12)
        yield slower("Their memory", whole["megabytes"], f"{count // 10:,}", tenth["megabytes"], 12, megabytes)


def many_runs(bench: Workspace) -> Iterator[Row]:
    runs, steps, folder = 50, 100_000, bench.folder / "runs"
    (file,) = bench.make("scalars", steps, 5).iterdir()
    for number in range(runs):
        (folder / f"run{number}").mkdir(parents=True)
        os.link(file, folder / f"run{number}" / file.name)

    def compare() -> Figures:
        outcome = run(bench.programs / "trainwatch-cli", "compare", folder, "--json")
        last = [own["results"]["loss"]["last"][0] for own in json.loads(outcome.output)["runs"]]
        expect("Last steps", last, [steps] * runs)
        return outcome.figures()

    ours, peer = in_turns(compare, partial(tensorboard_loader, folder))
    yield faster("Open 50 runs with `compare`", ours["seconds"], "TensorBoard's loader", peer["seconds"], 15)


PARTS = [scalars, tensors, images, wandb, json_files, many_files, many_runs]
