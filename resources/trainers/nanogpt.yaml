# nanoGPT. Its forks alter the lines of figures freely, so those are left to the reader of any printed metrics.
order: 90

commands:
  - {script: 'train\.py', flags: 'config/(train|finetune)_\w+\.py'}

job:
  task_type: pt
  model: {when: {init_from: 'gpt2.*'}, then: '{init_from}'}
  # A configuration is Python and is not read. These are the folders that the stock ones name.
  output_dir:
    - '{out_dir}'
    - {when: {ARGUMENTS: '.*config/train_shakespeare_char\.py.*'}, then: out-shakespeare-char}
    - {when: {ARGUMENTS: '.*config/finetune_shakespeare\.py.*'}, then: out-shakespeare}
    - {when: {ARGUMENTS: '.*config/train_gpt2\.py.*'}, then: out}

settings:
  task_type: pt
  max_steps: '{max_iters}'

console:
  lines:
    - text: 'tokens per iteration will be: '
  signs:
    settings: 'tokens per iteration will be: '

checkpoints:
  layouts:
    # Each save overwrites the one before.
    - {name: 'ckpt\.pt', is_file: true, step_key: iter_num}

resume:
  add: &add --init_from=resume
  by_hand: *add

---
samples:
  - command: python train.py config/train_shakespeare_char.py --init_from=scratch --device=cpu
    expect:
      task_type: pt
      output_dir: out-shakespeare-char
      resume: python train.py config/train_shakespeare_char.py --device=cpu --init_from=resume
  - command: torchrun --standalone train.py config/train_mine.py --out_dir=o
    expect: {output_dir: o}
  - command: python train.py config/eval_gpt2.py
    expect: {trainer: ''}
  - about: its banner and its checkpoint
    files:
      run.log: |
        tokens per iteration will be: 16,384
      ckpt.pt: "X\x08\0\0\0iter_numr\x01\x02\0\0J\x70\x11\x01\0"
    expect: {task_type: pt, checkpoints: '70000:resumable'}
