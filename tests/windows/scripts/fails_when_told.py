"""Logs a falling loss into --output_dir until a file called `fail` appears."""

import itertools
import json
import sys
import time
from pathlib import Path

folder = Path(sys.argv[sys.argv.index("--output_dir") + 1])
folder.mkdir()
with (folder / "metrics.jsonl").open("w") as metrics:
    for step in itertools.count(1):
        print(json.dumps({"step": step, "loss": 1 / step}), file=metrics, flush=True)
        print(f"step {step} loss {1 / step:.4f}", flush=True)
        if Path("fail").exists():
            raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")
        time.sleep(0.2)
