"""Writes long JSON files of metrics in the way that each trainer does, the same on every machine.

Each function returns the number of points that the curves must have.
The loss has a one-step spike at a third of the way.
"""

import json
import math
import random
import struct
from collections.abc import Iterator
from pathlib import Path

from rows import SPIKE

STEPS_BETWEEN_EVALUATIONS = 500


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def logged_figures(steps: int) -> Iterator[tuple[int, dict[str, float]]]:
    """What a Trainer hands to its callbacks at each step and each evaluation."""
    noise = random.Random(1).random
    for step in range(1, steps + 1):
        loss = 0.5 + 2.5 * math.exp(-5 * step / steps) + 0.2 * noise()
        epoch = 3 * step / steps
        rate = 5e-5 * (1 + math.cos(math.pi * step / (steps + 1)))
        loss = SPIKE if step == steps // 3 else round(loss, 4)
        yield step, {"loss": loss, "grad_norm": as_float32(1 + noise()), "learning_rate": rate, "epoch": epoch}
        if step % STEPS_BETWEEN_EVALUATIONS == 0:
            yield step, {"eval_loss": as_float32(loss), "eval_runtime": round(9 + noise(), 4), "epoch": epoch}


def points_in(steps: int, figures_a_step: int) -> int:
    """An evaluation adds two points. Its other figures repeat those of its step, and are set aside."""
    return steps * figures_a_step + 2 * (steps // STEPS_BETWEEN_EVALUATIONS)


def write_swift_lines(folder: Path, steps: int) -> int:
    """ms-swift's `logging.jsonl`."""
    (folder / "args.json").write_text(json.dumps({"swift_version": "4.0.0", "model": "Qwen/Qwen3-8B"}))
    with (folder / "logging.jsonl").open("w") as file:
        for step, figures in logged_figures(steps):
            rounded = {key: round(value, 8) for key, value in figures.items()}
            row = rounded | {
                "token_acc": round(step / steps, 8),
                "global_step/max_steps": f"{step}/{steps}",
                "elapsed_time": f"{step // 3600}h {step // 60 % 60}m {step % 60}s",
                "remaining_time": f"{(steps - step) // 3600}h {(steps - step) // 60 % 60}m {(steps - step) % 60}s",
                "train_speed(s/it)": round(1 + 1 / step, 6),
            }
            file.write(json.dumps(row) + "\n")
    return points_in(steps, 6)


def write_own_lines(folder: Path, steps: int) -> int:
    """The `metrics.jsonl` of a script that writes `json.dumps(row)` for each step."""
    with (folder / "metrics.jsonl").open("w") as file:
        for step, figures in logged_figures(steps):
            split = "train" if "loss" in figures else "eval"
            row = {"step": step, "split": split, "timestamp": 1.75e9 + step * 1.000123} | figures
            file.write(json.dumps(row) + "\n")
    return points_in(steps, 4)


def write_trainer_state(folder: Path, steps: int) -> int:
    """The `trainer_state.json` of Transformers."""
    history = [figures | {"step": step} for step, figures in logged_figures(steps)]
    state = {"best_metric": None, "epoch": 3.0, "global_step": steps, "log_history": history, "max_steps": steps}
    (folder / "trainer_state.json").write_text(json.dumps(state, indent=2, sort_keys=True) + "\n")
    return points_in(steps, 4)
