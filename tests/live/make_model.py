"""Makes a tiny random Qwen2, its tokenizer and small data sets, so that training needs no download.

Runs inside the trainer's environment: make_model.py FOLDER
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast, Qwen2Config, Qwen2ForCausalLM

ROWS = 4000
WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "iris", "jade", "kelp", "lotus"]
SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
LLAMA_FACTORY_SETS = {
    "sft": {
        "file_name": "sft.jsonl",
        "formatting": "sharegpt",
        "columns": {"messages": "messages"},
        "tags": {"role_tag": "role", "content_tag": "content", "user_tag": "user", "assistant_tag": "assistant"},
    },
    "pairs": {
        "file_name": "pairs.jsonl",
        "ranking": True,
        "columns": {
            "prompt": "instruction",
            "query": None,
            "response": None,
            "chosen": "chosen",
            "rejected": "rejected",
        },
    },
}


def write_data(folder: Path) -> list[str]:
    """The task is to repeat words. Some preferences are flipped, so that the curves are noisy like real ones."""
    chance = random.Random(7)
    texts = []
    files: defaultdict[str, list[object]] = defaultdict(list)
    for _ in range(ROWS):
        words = chance.sample(WORDS, 4)
        question, good = "Repeat: " + " ".join(words), " ".join(words)
        bad = " ".join(chance.choices(WORDS[: chance.randint(3, 12)], k=chance.randint(3, 6)))
        asked = {"role": "user", "content": question}
        files["sft.jsonl"].append({"messages": [asked, {"role": "assistant", "content": good}]})
        files["plain/train.jsonl"].append({"text": f"{question}\n{good}"})
        files["prompts/train.jsonl"].append({"prompt": question})
        if chance.random() < 0.08:
            good, bad = bad, good
        if good != bad:
            answer = {"role": "assistant", "content": good}
            files["dpo.jsonl"].append({"messages": [asked, answer], "rejected_response": bad})
            files["pairs.jsonl"].append({"instruction": question, "chosen": good, "rejected": bad})
        texts += [question, good]
    for name, rows in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "dataset_info.json").write_text(json.dumps(LLAMA_FACTORY_SETS))
    return texts


def write_model(folder: Path, texts: list[str], seed: int) -> None:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(
        texts, trainers.BpeTrainer(vocab_size=400, special_tokens=SPECIAL, initial_alphabet=alphabet)
    )
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token=SPECIAL[2], pad_token=SPECIAL[0])
    wrapped.save_pretrained(folder)
    torch.manual_seed(seed)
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
    corpus = write_data(root / "data")
    write_model(root / "models/tiny-qwen2", corpus, seed=7)
    write_model(root / "models/tiny-teacher", corpus, seed=8)
