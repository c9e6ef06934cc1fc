"""Trains a tiny model with PyTorch until it is stopped. It crashes in native code once the file `crash` exists."""

import argparse
import faulthandler
import itertools
import time
from pathlib import Path

import torch
from tensorboardX import SummaryWriter


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--logdir")
    logdir = parser.parse_args().logdir
    writer = SummaryWriter(logdir, flush_secs=1) if logdir else None
    model = torch.nn.Linear(4, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.001)
    inputs = torch.randn(16, 4)
    for step in itertools.count(1):
        loss = torch.nn.functional.mse_loss(model(inputs), inputs.sum(1, keepdim=True))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if writer:
            writer.add_scalar("train/loss", loss.item(), step)
            writer.flush()
        else:
            print(f"step {step} loss {loss.item():.4f}", flush=True)
        if Path("crash").exists():
            faulthandler._read_null()  # type: ignore[attr-defined]
        time.sleep(0.2)


if __name__ == "__main__":
    main()
