# ms-swift: `sft`, `pt` and `rlhf`, under its commands `swift` and `megatron`.
order: 10
python_package: swift
code: swift

commands:
  - {program: 'swift|megatron|swift/cli/main\.py', subcommand: 'sft|pt|rlhf'}
  - {script: 'swift/cli/(?:_megatron/)?(sft|pt|rlhf)\.py'}

job:
  config_file: ['{CONFIG_ARGUMENT}', '{config}']  # The flag is that of version 3 and earlier.
  variables: 'SWIFT_\w+'
  task_type:
    - {when: {SUBCOMMAND: rlhf, rlhf_type: cpo, loss_type: simpo}, then: simpo}
    - {when: {SUBCOMMAND: rlhf}, then: '{rlhf_type|dpo}'}
    - {unless: {task_type: causal_lm}, then: '{task_type}'}  # Classification, embedding or reranking.
    - '{SUBCOMMAND|sft}'
  model: ['{model}', '{model_type}']
  output_dir: ['{output_dir}', '{save}']  # `megatron` has --save up to version 3.
  default_output_root: output
  adds_version:
    unless: {add_version: '(?i)false|0|no|n|f', add_output_dir_suffix: '(?i)false|0|no|n|f'}
    then: true
  version_folder: '(v\d+)-\d{8}-\d{6}'
  logging_dir: '{logging_dir}'

folder:
  never: 'checkpoint-.*'  # A checkpoint has a copy of args.json.
  signs:
    - {has: 'logging\.jsonl|sft_args\.json'}
    - {name: 'v\d+-\d{8}-\d{6}', has: 'args\.json'}
    - {name: 'v\d+-\d{8}-\d{6}', has: 'runs/'}
    # An exported model has args.json too, but with config.json and without runs/.
    - {lacks: 'config\.json', file: 'args\.json', holds: '"(swift_version|tuner_backend)"', within_bytes: 262144}
    - {has: 'runs/', file: 'args\.json', holds: '"(swift_version|tuner_backend)"', within_bytes: 262144}
    - {file: 'runs/run\.log', holds: 'swift/cli/', within_bytes: 262144}

files:
  own_folders: 'runs|images|best|last|checkpoint-.*|iter_.*'
  log: 'run\.log'

settings:
  files: [training_args.json, sft_args.json, args.json]
  task_type:
    - {when: {rlhf_type: cpo, loss_type: simpo}, then: simpo}
    - '{rlhf_type}'
    - {unless: {task_type: causal_lm}, then: '{task_type}'}
    - {when: {use_chat_template: '(?i)false|0|no|n|f', loss_scale: all}, then: pt}
    - {when: {HAS_SETTINGS: true}, then: sft}
  model: ['{model}', '{model_type}']
  output_dir: '{output_dir}'
  max_steps: '{max_steps}'
  logging_steps: {unless: {logging_strategy: epoch}, then: '{logging_steps}'}
  has_validation_set:
    - {when: {split_dataset_ratio: '[\d.]*[1-9].*'}, then: true}
    - {when: {split_dataset_ratio: '.+', val_dataset: '.+'}, then: true}
    - {when: {split_dataset_ratio: '.+', _val_dataset_exists: true}, then: true}
    - {when: {split_dataset_ratio: '.+'}, then: false}

rows:
  file: 'logging\.jsonl'
  hold_all_figures: true
  step: [global_step/max_steps, global_step, iteration, step]
  seconds_per_step: train_speed(s/it)
  steps_per_second: train_speed(iter/s)
  summary: ['"last_model_checkpoint"', '"log_history"']

console:
  lines:
    - {text: '[INFO:swift] ', pattern: '^\[INFO:swift\] '}
  dicts:
    - {progress: global_step/max_steps}
    - {progress: iteration}
  signs:
    launch: 'run sh: `'
    output_dir: '[INFO:swift] output_dir: '
    closed: '[INFO:swift] End time of running main'
    harmless_last: ['another piece of data will be randomly selected', 'the data will be deleted']
    loading: '[INFO:swift] Loading the model using'
    saved: 'Successfully saved Megatron model'
    saving: 'Saving checkpoint to `'

checkpoints:
  layouts:
    # Its Megatron backend. Other checkpoints are those of hf-trainer.
    - {name: '(?:tmp-)?checkpoint-(\d{1,15})', needs: 'iter_\d+/.*\.(distcp|pt)', code: megatron}

saving:
  interval: {when: {output_dir: '.+', save_strategy: 'steps|'}, then: '{save_interval}'}  # The Megatron backend's.

resume:
  define:
    BACKEND:
      - {when: {CHECKPOINT: '(?s).*/iter_[^/]*'}, then: old_megatron}  # Up to version 3, it saved as Megatron-LM does.
      - {when: {PROGRAM: megatron}, then: megatron}
      - {when: {micro_batch_size: '.+'}, then: megatron}
      - trainer
    LOAD:  # For an adapter, `load` and `mcore_model` name its base model.
      - {when: {BACKEND: old_megatron, IS_ADAPTER: true}, then: adapter_load}
      - {when: {BACKEND: old_megatron}, then: load}
      - {when: {BACKEND: megatron, IS_ADAPTER: true}, then: mcore_adapter}
      - {when: {BACKEND: megatron}, then: mcore_model}
      - resume_from_checkpoint
  obstacle:
    - when: {rlhf_type: ppo}  # Its PPO trainer drops the checkpoint.
      then: "The trainer cannot resume this kind of training."
    - when: &untracked {BACKEND: old_megatron, IS_TRACKED: false}
      then: "The trainer loads only the checkpoint that latest_checkpointed_iteration.txt names."
    # The reference model is by default what `load` names, and would become the checkpoint.
    - when: &no_reference {LOAD: load, SUBCOMMAND: rlhf, IS_CONFIG_UNKNOWN: false, flag.ref_load: '|None'}
      then: "No command is known to resume this run."
  remedy:
    - when: {rlhf_type: ppo}
      then: "Start a new run from this checkpoint's weights, in another output folder so that this one is kept."
    - when: *untracked
      then: "Write {STEP} into that file first."
  program:
    - [{when: {BACKEND: trainer}, then: swift}, megatron]
    - '{SUBCOMMAND}'
  drop:
    - config overwrite_output_dir resume_only_model
    # Together, these two began a new training from a checkpoint's weights.
    - {when: {resume_only_model: &on '(?i)true|1|yes|y|t'}, then: ignore_data_skip}
    - {unless: {BACKEND: trainer}, then: no_load_optim no_load_rng}
  add:
    - --add_version false
    - - {when: {BACKEND: trainer}, then: '--output_dir {RUN} --{LOAD} {CHECKPOINT}'}
      - {when: {BACKEND: megatron}, then: '--finetune false --{LOAD} {CHECKPOINT} --output_dir {RUN}'}
      - --finetune false --{LOAD} {CHECKPOINTS_FOLDER} --save {RUN}
    - {when: {no_save_rng: *on}, unless: {BACKEND: trainer}, then: --no_load_rng true}
  by_hand:
    - [{when: {BACKEND: old_megatron}, then: '--{LOAD} PATH/..'}, '--{LOAD} PATH']
    - {unless: {BACKEND: trainer}, then: --finetune false}
    - {when: *no_reference, then: --ref_load REFERENCE_MODEL}
  config_as_flags: true  # ms-swift itself turns a file's settings into flags in the same way.
  variables_setting: ENV
  drop_variables: SWIFT_CONFIG_FILE  # ms-swift would copy that file, as it is by then, into the run.

use:
  # The Megatron backend merges each adapter as it saves, by default.
  - [{when: {USE: chat}, then: swift infer}, {when: {BACKEND: trainer}, then: swift export}]
  - [{when: {IS_ADAPTER: true}, then: '--adapters {CHECKPOINT}'}, '--model {CHECKPOINT}']
  - {when: {use_hf: *on}, then: --use_hf true}  # A checkpoint names its base model, but not the model's hub.
  - {when: {USE: merge}, then: --merge_lora true}

---
samples:
  - command: swift rlhf --rlhf_type cpo --loss_type simpo --model m --output_dir o
    expect: {task_type: simpo, model: m, output_dir: o, adds_version: true}
  - command: torchrun /lib/swift/cli/_megatron/pt.py --save s --add_version false
    expect: {task_type: pt, output_dir: s, adds_version: false}
  - command: swift sft a.yaml
    expect: {task_type: sft, config_file: a.yaml}
  - command: swift infer --model m
    expect: {trainer: ''}
  - about: JSON lines and settings
    files:
      args.json: '{"model": "qwen", "rlhf_type": "kto", "split_dataset_ratio": 0.0, "val_dataset": []}'
      logging.jsonl: |
        {"loss": 2.5, "global_step/max_steps": "1/8", "train_speed(s/it)": 4}
        {"eval_loss": 2.0, "global_step/max_steps": "2/8"}
    expect: {task_type: kto, model: qwen, has_validation_set: false, step: 2, max_steps: 8,
             points.train/loss: '1:2.5', points.eval/loss: '2:2'}
  - about: the console alone
    files:
      run.log: |
        [INFO:swift] output_dir: /o/run
        {'loss': 1.5, 'epoch': 0.5, 'global_step/max_steps': '5/10'}
        {'loss': 1.25, 'epoch': 1.0, 'global_step/max_steps': '10/10'}
        [INFO:swift] End time of running main: 2026-01-01 10:00:00
    expect: {state: finished, step: 10, max_steps: 10, points.train/loss: '5:1.5 10:1.25'}
