"""A training loop with no trainer and no logger."""

import time

import torch
from first_step import note_first_step

if __name__ == "__main__":
    model = torch.nn.Linear(8, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3)
    for step in range(1, 100001):
        batch = torch.randn(8, 8)
        loss = (model(batch) - batch.sum(1, keepdim=True)).pow(2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % 10 == 0:
            print(f"step {step} | loss {loss.item():.4f} | lr 1e-3", flush=True)
            note_first_step()
        time.sleep(0.02)
