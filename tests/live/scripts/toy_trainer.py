"""A Trainer for the tiny model that goes wrong on request, when the file `<output_dir>.fault` names a fault."""

import json
import time
from pathlib import Path
from typing import Any

from transformers import AutoModelForCausalLM, AutoTokenizer, DataCollatorForLanguageModeling, Trainer

MODEL = "models/tiny-qwen2"


class FaultyTrainer(Trainer):
    def fault(self) -> str:
        request = Path(f"{self.args.output_dir}.fault")
        return request.read_text() if request.exists() else ""

    def _save_optimizer_and_scheduler(self, output_dir: str) -> None:
        if self.fault() == "slow_save" and self.args.process_index == 0:
            time.sleep(35)
        super()._save_optimizer_and_scheduler(output_dir)

    def compute_loss(self, model: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        loss = super().compute_loss(model, inputs, *args, **kwargs)
        if not model.training:
            return loss
        time.sleep(0.05)  # Leaves the processor to Trainwatch, and makes the model the slow part of a step.
        fault = self.fault()
        if fault == "exception" and self.args.process_index == 1:
            raise ValueError("a sample has no label")
        return loss * {"nan": float("nan"), "zero": 0}.get(fault, 1)


def make_trainer(arguments: Any, *callbacks: Any, evaluation_sets: tuple[str, ...] = ()) -> FaultyTrainer:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    rows = [tokenizer(json.loads(line)["text"]) for line in Path("data/plain/train.jsonl").read_text().splitlines()]
    return FaultyTrainer(
        model=AutoModelForCausalLM.from_pretrained(MODEL),
        args=arguments,
        data_collator=DataCollatorForLanguageModeling(tokenizer, mlm=False),
        train_dataset=rows,
        eval_dataset={name: rows[:8] for name in evaluation_sets} or None,
        callbacks=list(callbacks),
    )
