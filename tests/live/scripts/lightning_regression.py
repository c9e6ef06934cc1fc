"""A Lightning module that logs through `self.log`, with the default logger or the CSV one."""

import time
from typing import Any

import lightning
import torch
from first_step import note_first_step

LOG_EVERY = 50  # Lightning's default.


class Regression(lightning.LightningModule):
    def __init__(self) -> None:
        super().__init__()
        self.layer = torch.nn.Linear(8, 1)

    def training_step(self, batch: Any, _: int) -> Any:
        loss = (self.layer(batch) - batch.sum(1, keepdim=True)).pow(2).mean()
        self.log("train_loss", loss, prog_bar=True)
        if self.global_step >= LOG_EVERY:
            note_first_step()
        time.sleep(0.02)
        return loss

    def configure_optimizers(self) -> Any:
        return torch.optim.SGD(self.parameters(), lr=1e-3)


def fit(**options: object) -> None:
    batches = torch.utils.data.DataLoader(torch.randn(40000, 8), batch_size=8)
    lightning.Trainer(max_epochs=20, **options).fit(Regression(), batches)


if __name__ == "__main__":
    fit(logger=lightning.pytorch.loggers.CSVLogger("."))
