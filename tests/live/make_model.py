"""Makes a tiny random Qwen2, its tokenizer and two small data sets, so that training needs no download.

Runs inside the trainer's environment: make_model.py FOLDER
"""

import json
import random
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast, Qwen2Config, Qwen2ForCausalLM

ROWS = 4000
WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "iris", "jade", "kelp", "lotus"]
SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]


def write_data(folder: Path) -> list[str]:
    """The task is to repeat words. Some preferences are flipped, so that the curves are noisy like real ones."""
    chance = random.Random(7)
    texts = []
    with (folder / "sft.jsonl").open("w") as sft, (folder / "dpo.jsonl").open("w") as dpo:
        for _ in range(ROWS):
            words = chance.sample(WORDS, 4)
            question, good = "Repeat: " + " ".join(words), " ".join(words)
            bad = " ".join(chance.choices(WORDS[: chance.randint(3, 12)], k=chance.randint(3, 6)))
            asked = {"role": "user", "content": question}
            print(json.dumps({"messages": [asked, {"role": "assistant", "content": good}]}), file=sft)
            if chance.random() < 0.08:
                good, bad = bad, good
            row = {"messages": [asked, {"role": "assistant", "content": good}], "rejected_response": bad}
            if good != bad:
                print(json.dumps(row), file=dpo)
            texts += [question, good]
    return texts


def write_model(folder: Path, texts: list[str]) -> None:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(
        texts, trainers.BpeTrainer(vocab_size=400, special_tokens=SPECIAL, initial_alphabet=alphabet)
    )
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token=SPECIAL[2], pad_token=SPECIAL[0])
    wrapped.save_pretrained(folder)
    torch.manual_seed(7)
    config = Qwen2Config(
        vocab_size=len(wrapped),
        hidden_size=48,
        intermediate_size=96,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        max_position_embeddings=512,
        eos_token_id=wrapped.eos_token_id,
        pad_token_id=wrapped.pad_token_id,
    )
    Qwen2ForCausalLM(config).save_pretrained(folder)


if __name__ == "__main__":
    root = Path(sys.argv[1])
    (root / "data").mkdir(parents=True, exist_ok=True)
    write_model(root / "models/tiny-qwen2", write_data(root / "data"))
