"""Saves as trainers do, again and again, until `stop` exists.

It notes each call that Windows refuses, after the age of its oldest checkpoint in seconds.
"""

import json
import os
import shutil
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path

RUN = Path(sys.argv[1])
KEPT = 3
saved_at: list[float] = []
HEADER = b'{"w": {"dtype": "U8", "shape": [4096], "data_offsets": [0, 4096]}}'
WEIGHTS = struct.pack("<Q", len(HEADER)) + HEADER + bytes(4096)
ARCHIVE = b"PK\3\4" + bytes(4096) + b"PK\5\6" + bytes(18)


def attempt(call: Callable[..., object], *paths: Path) -> None:
    try:
        call(*paths)
    except OSError as error:
        with open("refused.txt", "a", encoding="utf-8") as refused:
            age = time.monotonic() - saved_at[-KEPT - 1 :][0]
            print(f"{age:.2f}", call.__name__, error, file=refused)


def replace(path: Path, content: bytes) -> None:
    draft = path.with_name(path.name + ".tmp")
    draft.write_bytes(content)
    attempt(os.replace, draft, path)


def save(history: list[dict[str, float]]) -> None:
    step = len(history) + 1
    saved_at.append(time.monotonic())
    row = {"loss": 2 / step**0.3, "learning_rate": 0.001, "epoch": step / 1000}
    print(row, flush=True)
    history.append(row | {"step": step})
    state = json.dumps({"global_step": step, "max_steps": 10**6, "log_history": history}).encode()
    folder = RUN / f"tmp-checkpoint-{step}"
    folder.mkdir()
    (folder / "model.safetensors").write_bytes(WEIGHTS)
    for name in ("optimizer.pt", "scheduler.pt"):
        (folder / name).write_bytes(ARCHIVE)
    (folder / "trainer_state.json").write_bytes(state)
    attempt(os.rename, folder, RUN / f"checkpoint-{step}")
    if step > KEPT:
        attempt(shutil.rmtree, RUN / f"checkpoint-{step - KEPT}")
    replace(RUN / "trainer_state.json", state)
    replace(RUN / "last.ckpt", ARCHIVE)


def main() -> None:
    RUN.mkdir(exist_ok=True)
    history: list[dict[str, float]] = []
    while not os.path.exists("stop"):
        save(history)
        time.sleep(0.03)


main()
