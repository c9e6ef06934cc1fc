"""TRL's SFT as its quick start has it: the settings are in the code, and nearly all are the defaults."""

import os
import sys

from datasets import load_dataset
from first_step import note_first_step
from transformers import TrainerCallback
from trl import SFTConfig, SFTTrainer


class FirstStep(TrainerCallback):
    def on_log(self, *_: object, **__: object) -> None:
        note_first_step()


if __name__ == "__main__":
    logger = "wandb" if "WANDB_MODE" in os.environ else "none"
    SFTTrainer(
        model=f"{sys.argv[1]}/models/tiny-qwen2",
        train_dataset=load_dataset(f"{sys.argv[1]}/data/plain", split="train"),
        args=SFTConfig(use_cpu=True, bf16=False, max_steps=100000, report_to=logger),
        callbacks=[FirstStep()],
    ).train()
