"""Inference over a data set, with a progress bar and a figure for each text. It trains nothing."""

import sys

from first_step import note_first_step
from tqdm import trange
from transformers import AutoModelForCausalLM, AutoTokenizer

if __name__ == "__main__":
    folder = f"{sys.argv[1]}/models/tiny-qwen2"
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
    for index in trange(100000):
        tokens = model.generate(**tokenizer("Repeat: amber birch", return_tensors="pt"), max_new_tokens=16)
        print(f"sample {index} | tokens {tokens.shape[1]}", flush=True)
        note_first_step()
