# axolotl, by the source of 0.18. `axolotl train` replaces itself with a launcher of the module axolotl.cli.train.
order: 80
based_on: hf-trainer

commands:
  - {program: axolotl, subcommand: train}
  - {script: 'axolotl/cli/train\.py', implies: train}

job:
  config_file: '{CONFIG_ARGUMENT}'
  task_type:
    - {when: {rl: 'gdpo'}, then: grpo}
    - {when: {rl: 'ipo'}, then: dpo}
    - '{rl}'
    - {when: {reward_model: true}, then: rm}
  default_task_type: sft
  model: '{base_model}'
  output_dir: '{output_dir|model-out}'

folder:
  signs:
    - {file: 'debug\.log', holds: '\] \[axolotl\.'}

files:
  log: ['run\.log', 'debug\.log']

console:
  marker: '[axolotl.'
  lines:
    - text: '[axolotl.'
  signs:
    training: 'Starting trainer...'
    finished: 'Training completed! Saving trained model'
    closed: 'Model successfully saved to '

resume:
  program: axolotl train
  config_as_file: true
  add: --resume-from-checkpoint {CHECKPOINT}
  by_hand: --resume-from-checkpoint PATH

---
samples:
  - command: axolotl train a.yml --output-dir o --base-model m
    expect: {task_type: sft, config_file: a.yml, model: m, output_dir: o}
  - command: accelerate launch -m axolotl.cli.train a.yml --rl=dpo
    expect: {task_type: dpo, config_file: a.yml, output_dir: model-out}
  - command: axolotl preprocess a.yml
    expect: {trainer: ''}
  - about: its own log
    files:
      debug.log: |
        [2026-03-14 10:00:00,000] [INFO] [axolotl.train.execute_training:213] [PID:41] Starting trainer...
         50%|#####     | 1/2 [00:05<00:05,  5.00s/it]
        {'loss': 1.5, 'learning_rate': 0.001, 'memory/max_allocated (GiB)': 14.25, 'tokens/train_per_sec_per_gpu': 2810.5, 'epoch': 0.5}
        100%|##########| 2/2 [00:10<00:00,  5.00s/it]
        {'loss': 1.25, 'learning_rate': 0.0, 'memory/max_allocated (GiB)': 14.25, 'tokens/train_per_sec_per_gpu': 2800.0, 'epoch': 1.0}
        100%|##########| 2/2 [00:10<00:00,  5.00s/it]
        [2026-03-14 10:00:11,000] [INFO] [axolotl.train.save_trained_model:234] [PID:41] Training completed! Saving trained model to o.
    expect:
      state: finished
      step: 2
      points.train/loss: '1:1.5 2:1.25'
      roles.memory: train/memory/max_allocated (GiB)
      roles.tokens_per_gpu: train/tokens/train_per_sec_per_gpu
