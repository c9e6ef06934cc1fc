"""A Trainer script that takes the Trainer's own flags, and hands no checkpoint to `train()`."""

from toy_trainer import make_trainer
from transformers import HfArgumentParser, TrainingArguments

if __name__ == "__main__":
    (arguments,) = HfArgumentParser(TrainingArguments).parse_args_into_dataclasses()
    make_trainer(arguments).train()
