"""Writes run folders as ms-swift and the Hugging Face Trainer leave them. Weights are sparse files."""

import json
import os
import shutil
import struct
from functools import cache
from pathlib import Path

ENDED = 1_750_100_000
SHARDS, TENSORS_A_SHARD, RANKS = 4, 85, 8
TENSOR_BYTES = 1 << 16
TENSORS = tuple(f"model.layers.{n // 12}.mlp.proj_{n % 12}.weight" for n in range(SHARDS * TENSORS_A_SHARD))


@cache
def history_of(events: Path, steps: int) -> list[dict[str, float]]:
    """Every fifth step, with the losses of the event file. A checkpoint with other losses would be another job's."""
    losses = [struct.unpack("<f", record[:4])[0] for record in events.read_bytes().split(b"train/loss\x15")[1:]]
    return [
        {
            "epoch": step / steps,
            "grad_norm": 1.25 + step % 7 / 9,
            "learning_rate": 1e-5 * (1 - step / steps),
            "loss": losses[step - 1],
            "step": step,
        }
        for step in range(5, steps + 1, 5)
    ]


def write_state(path: Path, history: list[dict[str, float]], steps: int) -> None:
    state = {"global_step": history[-1]["step"], "log_history": history, "max_steps": steps}
    path.write_text(json.dumps(state, indent=2))


def write_sparse(path: Path, start: bytes, gap: int, end: bytes) -> None:
    with path.open("wb") as file:
        file.write(start)
        file.seek(gap, os.SEEK_CUR)
        file.write(end)


def write_archive(path: Path) -> None:
    """The two ends of the zip archive that torch.save writes."""
    write_sparse(path, b"PK\3\4", 1 << 20, b"PK\5\6" + bytes(18))


@cache
def header_of(names: tuple[str, ...]) -> bytes:
    tensors = {
        name: {"dtype": "BF16", "shape": [128, 256], "data_offsets": [n * TENSOR_BYTES, (n + 1) * TENSOR_BYTES]}
        for n, name in enumerate(names)
    }
    header = json.dumps(tensors, separators=(",", ":")).encode()
    return struct.pack("<Q", len(header)) + header


def write_weights(path: Path, names: tuple[str, ...]) -> None:
    write_sparse(path, header_of(names), len(names) * TENSOR_BYTES - 1, b"\0")


def write_checkpoint(run: Path, history: list[dict[str, float]], steps: int, *, is_sharded: bool) -> None:
    """A whole model from DeepSpeed's ZeRO-2 on eight ranks, or else a LoRA adapter from one."""
    step = history[-1]["step"]
    folder = run / f"checkpoint-{step}"
    folder.mkdir()
    if is_sharded:
        files = [f"model-{n + 1:05}-of-{SHARDS:05}.safetensors" for n in range(SHARDS)]
        for number, name in enumerate(files):
            write_weights(folder / name, TENSORS[number::SHARDS])
        index = {"weight_map": {name: files[n % SHARDS] for n, name in enumerate(TENSORS)}}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index, indent=2))
        (folder / f"global_step{step}").mkdir()
        write_archive(folder / f"global_step{step}/mp_rank_00_model_states.pt")
        for rank in range(RANKS):
            write_archive(folder / f"global_step{step}/bf16_zero_pp_rank_{rank}_mp_rank_00_optim_states.pt")
            write_archive(folder / f"rng_state_{rank}.pth")
    else:
        write_weights(folder / "adapter_model.safetensors", TENSORS)
        (folder / "adapter_config.json").write_text('{"peft_type": "LORA", "r": 8}')
        write_archive(folder / "optimizer.pt")
        write_archive(folder / "rng_state.pth")
    write_archive(folder / "scheduler.pt")
    write_state(folder / "trainer_state.json", history, steps)


def console_log_of(history: list[dict[str, float]], steps: int) -> str:
    lines = []
    for row in history:
        figures = {key: row[key] for key in ("loss", "grad_norm", "learning_rate", "epoch")}
        lines.append(f"\r{row['step'] * 100 // steps:3}%|#####     | {row['step']}/{steps} [10:02<10:03,  2.00it/s]")
        lines.append(f"\r{' ' * 60}\r{figures}\n")
    return "".join(lines)


def write_run(run: Path, events: Path, steps: int, checkpoints: int, *, is_swift: bool, is_sharded: bool) -> None:
    """`events` is a file of `steps` steps. The Trainer's console log lies beside its folder, and ms-swift's inside."""
    history = history_of(events, steps)
    logging_folder = run / ("runs" if is_swift else "runs/Jun15_15-06-40_gpu-node-01")
    logging_folder.mkdir(parents=True)
    os.link(events, logging_folder / events.name)
    for number in range(1, checkpoints + 1):
        write_checkpoint(run, history[: len(history) * number // checkpoints], steps, is_sharded=is_sharded)
    log = run / "runs/run.log" if is_swift else run.with_name(run.name + ".log")
    closing_line = "[INFO:swift] End time of running main: 2025-06-16 18:53:20\n" if is_swift else ""
    log.write_text(console_log_of(history, steps) + closing_line)
    if is_swift:
        settings = {f"setting_{number}": number for number in range(350)}
        settings_text = {"output_dir": str(run), "logging_dir": str(logging_folder), "swift_version": "4.5.2"}
        (run / "args.json").write_text(json.dumps(settings | settings_text | {"max_steps": steps}, indent=2))
        rows = [row | {"global_step/max_steps": f"{row['step']}/{steps}"} for row in history]
        closing = {"global_step": steps, "last_model_checkpoint": f"{run}/checkpoint-{steps}", "log_history": history}
        (run / "logging.jsonl").write_text("".join(json.dumps(row) + "\n" for row in [*rows, closing]))
    else:
        shutil.copy(run / f"checkpoint-{steps}/trainer_state.json", run)
        (run / "train_results.json").write_text('{"epoch": 1.0, "train_loss": 0.9, "train_runtime": 1000.0}')
    for path in [log, run, *run.rglob("*")]:
        os.utime(path, (ENDED, ENDED))


def write_sweep(folder: Path, events: Path, steps: int, runs: int) -> None:
    """Ten runs to a subfolder, by the two trainers in turn, each with two checkpoints."""
    for number in range(runs):
        is_swift = number % 2 == 0
        run = folder / f"group{number // 10}/run{number}" / ("v0-20250615-150640" if is_swift else "")
        write_run(run, events, steps, 2, is_swift=is_swift, is_sharded=False)
