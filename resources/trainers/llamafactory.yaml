# LLaMA-Factory, from its command line or its web UI. The UI itself is no task.
order: 20
based_on: hf-trainer
python_package: llamafactory

commands:
  - {program: 'llamafactory-cli|lmf|llamafactory/cli\.py', subcommand: train}
  - {script: 'llamafactory/launcher\.py|src/train_bash\.py', implies: train}
  - {script: 'src/train\.py', flags: --stage, implies: train}

job:
  config_file: '{CONFIG_ARGUMENT}'
  overrides_follow_config: true
  json_flags: [resources_per_worker, ray_init_kwargs]
  variables: 'USE_(MCA|KT|V1)|FORCE_TORCHRUN|DISABLE_VERSION_CHECK|ALLOW_EXTRA_(ARGS|KEYS)|OPTIM_TORCH'
  task_type: &task_type
    - {when: {stage: dpo, pref_loss: 'orpo|simpo'}, then: '{pref_loss}'}
    - '{stage}'
  default_task_type: sft
  output_dir: '{output_dir}'
  results_dir:
    when: {env.USE_RAY: '(?i)1|y|true'}
    then: '{ray_storage_path|saves}/{ray_run_name|TorchTrainer_*}'

folder:
  signs:
    - {has: 'trainer_log\.jsonl|llamaboard_config\.yaml'}
    - {has: 'TorchTrainer(_.*)?_00000_.*/'}  # A trial of Ray Train.

files:
  own_folders: 'runs|checkpoint-\d+|TorchTrainer(_.*)?_00000_.*'
  events: ['runs/.+/', 'TorchTrainer(_.*)?_00000_.*/']
  log: ['run\.log', 'webui_subprocess\.log', 'running_log\.txt']  # The last has no tracebacks.

settings:
  files: [finetuning_args.json, training_args.yaml]
  task_type: *task_type

rows:
  file: 'trainer_log\.jsonl'
  step: current_steps
  total: total_steps
  rename: {lr: learning_rate, accuracy: rewards/accuracies, percentage: ''}
  closes_without_loss: true

console:
  lines:
    - {text: 'llamafactory.', pattern: '^.{0,65}(?:\]| -) llamafactory\.'}
    - {text: 'llmtuner.', pattern: '^.{0,68} - llmtuner\.'}

resume:
  # PPO refuses to resume. A reward model starts again from step 0 with a warning, or fails to load its adapter.
  obstacle:
    - when: {stage: 'ppo|rm'}
      then: "The trainer cannot resume this kind of training."
  remedy:
    - when: {stage: 'ppo|rm'}
      then: "Start a new run from this checkpoint's weights, in another output folder so that this one is kept."
  program: llamafactory-cli train
  drop: overwrite_output_dir
  add: --resume_from_checkpoint {CHECKPOINT}
  by_hand: resume_from_checkpoint=PATH overwrite_output_dir=false

use:
  # The v1 backend has other commands, an adapter needs its base model, and a reward model cannot chat.
  - - {when: {env.USE_V1: '(?i)1|y|true'}, then: ''}
    - {when: {IS_ADAPTER: true, model_name_or_path: ''}, then: ''}
    - {when: {USE: merge}, then: llamafactory-cli export}
    - {unless: {stage: rm}, then: llamafactory-cli chat}
  # Training merges the given adapters into the model. It trains the last one further instead, unless it makes a new one.
  - - {when: {IS_ADAPTER: true, create_new_adapter: true}, then: '--adapter_name_or_path {adapter_name_or_path},{CHECKPOINT}'}
    - {when: {IS_ADAPTER: true, adapter_name_or_path: '(.+),[^,]+,?'}, then: '--adapter_name_or_path {GROUP},{CHECKPOINT}'}
    - {when: &adapter {IS_ADAPTER: true}, then: '--adapter_name_or_path {CHECKPOINT}'}
  - {when: {USE: merge}, then: '--export_dir {CHECKPOINT}-merged'}
  # An adapter's base model has to be loaded as it was for training.
  - [{when: *adapter, then: '--model_name_or_path {model_name_or_path}'}, '--model_name_or_path {CHECKPOINT}']
  - {when: *adapter, then: '--model_revision {model_revision}'}
  - {when: *adapter, then: '--cache_dir {cache_dir}'}
  - {when: *adapter, then: '--finetuning_type {finetuning_type}'}
  - {when: *adapter, then: '--add_tokens {add_tokens}'}
  - {when: *adapter, then: '--add_special_tokens {add_special_tokens}'}
  - {when: *adapter, then: '--resize_vocab {resize_vocab}'}
  - {when: {stage: rm}, then: --stage rm}  # Only then is the value head exported.
  - --template {template}
  - --trust_remote_code {trust_remote_code}

---
samples:
  - command: llamafactory-cli train a.yaml stage=dpo pref_loss=orpo output_dir=o
    expect: {task_type: orpo, config_file: a.yaml, output_dir: o}
  - command: torchrun src/train.py --stage pt --model_name_or_path m
    expect: {task_type: pt, model: m, output_dir: ''}
  - command: llamafactory-cli webui
    expect: {trainer: ''}
  - about: JSON lines to the closing row
    files:
      trainer_log.jsonl: |
        {"current_steps": 5, "total_steps": 10, "loss": 1.5, "lr": 0.5, "percentage": 50.0}
        {"current_steps": 10, "total_steps": 10, "loss": 1.0, "lr": 0.25, "percentage": 100.0}
        {"current_steps": 10, "total_steps": 10, "epoch": 1.0, "percentage": 100.0}
    expect: {state: finished, max_steps: 10, points.train/learning_rate: '5:0.5 10:0.25', points.train/percentage: ''}
  - about: its logger's name in the console
    files:
      run.log: |
        [INFO|2026-01-01 10:00:00] llamafactory.data.loader:143 >> Loading dataset a.json...
        {'loss': 1.5, 'learning_rate': 0.001, 'epoch': 0.1}
    expect: {points.train/loss: '1:1.5'}
