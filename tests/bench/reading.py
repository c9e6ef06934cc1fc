"""The parts of the benchmark that read files of metrics."""

from collections.abc import Iterator
from functools import partial

from measuring import in_turns, tensorboard_loader, wandb_reader
from rows import Row, Workspace, expect, faster, memory, slower

STEPS, TAGS = 500_000, 20


def scalars(bench: Workspace) -> Iterator[Row]:
    large, small = bench.make("scalars", STEPS, TAGS), bench.make("scalars", STEPS // 10, TAGS)
    ours, peer, tenth, window = in_turns(
        partial(bench.status, large, STEPS * TAGS),
        partial(tensorboard_loader, large),
        partial(bench.status, small, STEPS * TAGS // 10),
        partial(bench.probe, "browse", large),
    )
    yield faster("Load 10 million scalars", ours["seconds"], "TensorBoard's loader", peer["seconds"], 15)
    yield memory("Their memory, command line", ours["megabytes"], 180)
    yield memory("Their memory, window", window["megabytes"], 260)
    yield slower("Ten times the steps, time", ours["seconds"], "1 million", tenth["seconds"], 11)
    yield slower(
        "Ten times the steps, memory", ours["megabytes"], "1 million", tenth["megabytes"], 11, "{:.0f} MB".format
    )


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
    yield slower(
        "Ten times the values, memory", tenfold["megabytes"], "1 million", ours["megabytes"], 10, "{:.0f} MB".format
    )


PARTS = [scalars, tensors, images, wandb]
