# nanochat, by the source of July 2026.
order: 68

commands:
  - {script: 'scripts/(base_train|chat_sft|chat_rl)\.py'}

job:
  variables: 'NANOCHAT_\w+'
  task_type:
    - {when: {SUBCOMMAND: base_train}, then: pt}
    - {when: {SUBCOMMAND: chat_sft}, then: sft}
    - grpo
  model: ['{model_tag}', 'd{depth}']
  # Without a tag, the later stages take the depth from the model that they load.
  output_dir:
    - {when: {SUBCOMMAND: base_train}, then: '{env.NANOCHAT_BASE_DIR|~/.cache/nanochat}/base_checkpoints/{model_tag}'}
    - {when: {SUBCOMMAND: base_train}, then: '{env.NANOCHAT_BASE_DIR|~/.cache/nanochat}/base_checkpoints/d{depth|20}'}
    - {when: {SUBCOMMAND: 'chat_(.+)'}, then: '{env.NANOCHAT_BASE_DIR|~/.cache/nanochat}/chat{GROUP}_checkpoints/{model_tag}'}

folder:
  signs:
    - {has: ['model_\d{6}\.pt', 'meta_\d{6}\.json']}

files:
  log: 'run\.log'

console:
  lines:
    - text: ' | lrm: '
      pattern: '^step (?P<step>\d{1,15})(?:/(?P<total>\d{1,15}))? \([\d.]+%\) \| loss: '
      figures: '\| (loss|grad norm|lrm|dt|tok/sec|\w*mfu): (-?(?:[\d,.]+|nan|inf))'
      tags: {loss: train/loss, lrm: train/lrm, dt: dt (ms), tok/sec: train/tok_per_sec}
    - text: ' | Validation bpb: '
      pattern: '^Step (?P<step>\d{1,15}) \| Validation bpb: (?P<bpb>\S+)'
      prefix: val/
    - text: ' | CORE metric: '
      pattern: '^Step (?P<step>\d{1,15}) \| CORE metric: (?P<core_metric>\S+)'
    - text: ' | Average sequence length: '
      pattern: '^Step (?P<step>\d{1,15})/(?P<total>\d{1,15}) \| Average reward: (?P<reward>\S+) \| Average sequence length: (?P<sequence_length>\S+)'
  signs:
    finished: 'Minimum validation bpb: '

roles:
  learning_rate: '(train/)?lrm'  # A multiplier of each group's own rate.

checkpoints:
  layouts:
    - name: 'model_(\d{6,15})\.pt'
      is_file: true
      companions: '(?:meta|optim)_(\d{6,15})(?:\.json|_rank\d+\.pt)'
      needs: 'meta_.*'
      resumable: {has: 'optim_\d+_rank0\.pt'}

resume:
  obstacle:
    - when: &later {SUBCOMMAND: 'chat_.+'}
      then: "The trainer cannot resume this kind of training."
  remedy:
    - when: *later
      then: "Start a new run from this checkpoint's weights, in another output folder so that this one is kept."
  add: &add '--resume-from-step {STEP}'
  by_hand: *add

---
samples:
  - command: torchrun --standalone -m scripts.base_train -- --depth=24
    expect:
      task_type: pt
      model: d24
      output_dir: ~/.cache/nanochat/base_checkpoints/d24
      resume: python torchrun --standalone -m scripts.base_train -- --depth=24 --resume-from-step 9
  - command: python -m scripts.chat_sft --model-tag t
    expect: {task_type: sft, output_dir: ~/.cache/nanochat/chatsft_checkpoints/t, resume: ''}
  - about: pretraining, with a whole checkpoint and one without an optimizer
    files:
      run.log: |
        Step 00000 | Validation bpb: 3.250000
        step 00000/00002 (0.00%) | loss: 10.500000 | lrm: 1.00 | dt: 480.25ms | tok/sec: 1,091,800 | bf16_mfu: 48.50 | epoch: 1 pq: 0 rg: 8 | total time: 0.00m
        step 00001/00002 (50.00%) | loss: 9.500000 | lrm: 0.50 | dt: 470.00ms | tok/sec: 1,100,000 | bf16_mfu: 49.00 | epoch: 1 pq: 0 rg: 8 | total time: 0.01m
        Step 00002 | Validation bpb: 2.500000
        Minimum validation bpb: 2.500000
      model_000001.pt: x
      meta_000001.json: '{}'
      optim_000001_rank0.pt: x
      model_000002.pt: x
      meta_000002.json: '{}'
    expect:
      state: finished
      step: 2
      max_steps: 2
      points.train/loss: '0:10.5 1:9.5'
      roles.eval_bits_per_byte: val/bpb
      roles.learning_rate: train/lrm
      roles.tokens_per_second: train/tok_per_sec
      checkpoints: '1:resumable 2:weights_only'
  - about: reinforcement learning
    files:
      run.log: |
        Step 3/90 | Average reward: 0.25 | Average sequence length: 180.50
    expect: {task_type: grpo, max_steps: 90, points.reward: '3:0.25'}
