"""Runs programs and peers for the benchmark, and says what they took."""

import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import tensorboard_data_server
from wandb.proto.wandb_internal_pb2 import Record
from wandb.sdk.internal.datastore import DataStore

ROUNDS = 5
Figures = dict[str, float]


@dataclass
class Outcome:
    seconds: float
    megabytes: float
    output: str

    def figures(self) -> Figures:
        return {"seconds": self.seconds, "megabytes": self.megabytes}


def environment(home: str | Path) -> dict[str, str]:
    """Nothing of the user's is read or remembered, and no display is needed."""
    folders = {f"XDG_{name}": str(home) for name in ("DATA_HOME", "CONFIG_HOME", "RUNTIME_DIR")}
    return os.environ | folders | {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8", "SLURM_CONF": os.devnull}


def run(*command: object) -> Outcome:
    """The whole process, from start to exit."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as errors:
        words, peak = [str(word) for word in command], Path(home) / "peak"
        start = time.perf_counter()
        # A child of this script would begin with the script's own peak memory.
        timed = ["time", "-f", "%M", "-o", str(peak), *words]
        done = subprocess.run(timed, stdout=subprocess.PIPE, stderr=errors, env=environment(home), text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(words)} failed: {errors.read()}")
        return Outcome(seconds, int(peak.read_text()) / 1024, done.stdout)


def in_turns(*contestants: Callable[[], Figures], rounds: int = ROUNDS) -> list[Figures]:
    """Each one's medians. They take turns, so that a change in the machine's speed hits all alike."""
    taken = [[contestant() for contestant in contestants] for _ in range(rounds + 1)][1:]  # The first warms the cache.
    return [{key: statistics.median(each[key] for each in own) for key in own[0]} for own in zip(*taken, strict=True)]


def tensorboard_loader(folder: Path) -> Figures:
    """The Rust loader as shipped, from its start until it reports the end of its first load."""
    command = [tensorboard_data_server.server_binary(), "--logdir", str(folder), "--host", "127.0.0.1", "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(
        [*command, "--reload", "once", "--verbose"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            if not any("Finished load cycle" in line for line in process.stderr or ()):
                sys.exit("TensorBoard's loader ended without loading.")
            return {"seconds": time.perf_counter() - start}
        finally:
            process.kill()


def wandb_reader(folder: Path) -> Figures:
    """W&B's own reader, which `wandb sync` used, decoding every value of the history. Its import is not counted."""
    (file,) = folder.glob("*.wandb")
    start = time.perf_counter()
    with patch("wandb._assert_is_internal_process", True, create=True):
        store = DataStore()
    store.open_for_scan(str(file))
    values: dict[str, list[float]] = defaultdict(list)
    while (data := store.scan_data()) is not None:
        for item in Record.FromString(data).history.item:
            values[item.nested_key[0]].append(json.loads(item.value_json))
    store.close()
    count = sum(len(column) for key, column in values.items() if not key.startswith("_"))
    return {"seconds": time.perf_counter() - start, "count": count}


def python_json(file: Path) -> Figures:
    """Python's `json` parsing a document, or each line of JSON lines, and keeping nothing. Its start is not counted."""
    start = time.perf_counter()
    with file.open() as text:
        for document in text if file.suffix == ".jsonl" else [text.read()]:
            json.loads(document)
    return {"seconds": time.perf_counter() - start}


def tensorboard_start(folder: Path) -> Figures:
    """The whole program, until it first serves any point of train/loss. No browser's time is counted."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/data/plugin/scalars/scalars?run=.&tag=train/loss"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    program = [sys.executable, "-m", "tensorboard.main", "--load_fast", "true"]
    start = time.perf_counter()
    with subprocess.Popen(
        [*program, "--logdir", str(folder), "--host", "127.0.0.1", "--port", str(port)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
    ) as process:
        try:
            while process.poll() is None and time.perf_counter() - start < 120:
                try:
                    if json.load(direct.open(url, timeout=30)):
                        return {"seconds": time.perf_counter() - start}
                except OSError:
                    pass
                time.sleep(0.02)
            sys.exit("TensorBoard never served train/loss.")
        finally:
            process.terminate()


def processor_seconds(pid: int) -> float:
    """What a living process has used so far, with its threads that have ended."""
    fields = re.split(r"\) ", Path(f"/proc/{pid}/stat").read_text())[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    """The largest resident size that a living process has had."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
