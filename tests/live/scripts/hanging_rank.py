"""A loop over several ranks, whose rank 1 waits for ever in its data set once the file `hang` exists."""

import os
import time
from pathlib import Path

import torch
import torch.distributed as dist
from torch.utils.data import DataLoader, Dataset


class Samples(Dataset):
    def __len__(self) -> int:
        return 100_000

    def __getitem__(self, index: int) -> torch.Tensor:
        if os.environ["RANK"] == "1" and Path("hang").exists():
            os.read(os.pipe()[0], 1)  # Nobody writes to this pipe.
        return torch.randn(4)


dist.init_process_group("gloo")
model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.001)
for step, batch in enumerate(DataLoader(Samples(), batch_size=8, num_workers=int(os.environ.get("WORKERS", "0"))), 1):
    loss = (model(batch) - 1).square().mean()
    loss.backward()
    for parameter in model.parameters():
        dist.all_reduce(parameter.grad)
    optimizer.step()
    optimizer.zero_grad()
    if dist.get_rank() == 0:
        print(f"step {step} loss {loss.item():.4f}")
    time.sleep(0.2)
