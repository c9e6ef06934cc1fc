# The Hugging Face Trainer and TRL. Trainers that are built on it say `based_on: hf-trainer`.
order: 100
code: hugging_face

commands:
  - {program: trl, subcommand: 'sft|dpo|grpo|kto|orpo|cpo|rloo|reward|distillation'}
  - {script: '.*trl/scripts/(?:.*/)?(sft|dpo|grpo|kto|orpo|cpo|rloo|reward|distillation)\.py'}
  # Other scripts are known by the event file that they write.
  - {script: '.*\.py', flags: ['--output[_-]dir', '--do[_-]train'], users_script: true}
  - script: '.*\.py'
    flags: ['--output[_-]dir', '--per[_-]device[_-]train[_-]batch[_-]size', '--logging[_-]steps']
    users_script: true

job:
  config_file: {when: {SUBCOMMAND: '.+'}, then: '{config}'}
  task_type:
    - {when: {SUBCOMMAND: reward}, then: rm}
    - {when: {SUBCOMMAND: rloo}, then: grpo}
    - '{SUBCOMMAND}'
  model: '{model_name_or_path}'
  output_dir: '{output_dir|trainer_output}'
  logging_dir: '{logging_dir}'

folder:
  never: 'checkpoint-\d+'
  known_by_event_texts: true
  signs:
    - {has: 'trainer_state\.json'}
    - {has: 'checkpoint-\d+/trainer_state\.json'}
    # PyTorch's own writer also makes runs/<date>_<host>, and there each folder is a run of its own.
    - {file: 'runs/.+/.*\.out\.tfevents\..*', holds: 'args/text_summary\C*"output_dir"', within_bytes: 2048}

files:
  own_folders: 'runs|checkpoint-\d+'
  logging_dir: 'runs/'
  events: 'runs/.+/'
  log: 'run\.log'

settings:
  saved:
    training_args.bin: '[^_].*'
    adapter_config.json: base_model_name_or_path
    config.json: '_name_or_path|architectures'
    README.md: base_model
  task_type:
    - {when: {config_class: '.*SFTConfig'}, then: sft}
    - {when: {config_class: '.*DPOConfig'}, then: dpo}
    - {when: {config_class: '.*(?:GRPO|RLOO)Config'}, then: grpo}
    - {when: {config_class: '.*RewardConfig'}, then: rm}
    - {when: {config_class: '.*GKDConfig'}, then: gkd}
    # Event files do not name the class. Of TRL's trainers, only that of SFT packs a text field without a teacher.
    - {when: {dataset_text_field: '.+', packing: '.+', lmbda: ''}, then: sft}
  # From release 5 on, a model that was trained in full no longer records where it came from, unless that is a hub.
  model: ['{model_name_or_path}', '{base_model_name_or_path}', '{_name_or_path}', '{base_model}', '{architectures}']
  output_dir: '{output_dir}'
  max_steps: '{max_steps}'
  has_validation_set:
    - {when: {eval_strategy: 'no'}, then: false}
    - {when: {eval_strategy: '.+'}, then: true}
    - {when: {evaluation_strategy: 'no'}, then: false}
    - {when: {evaluation_strategy: '.+'}, then: true}

console:
  lines:
    - text: 'model_time: '
      pattern: 'STEP: (?P<step>\d{1,15}), data_time: \S+, model_time: '
      figures: '\b(data_time|model_time): ([^\s,]+)'
      tags: {data_time: train/data_time, model_time: train/model_time}
      keeps_progress: true
    - text: 'Total optimization'
      pattern: 'Total optimization steps = (?P<total>[\d,]{1,19})$'
  dicts:
    - {keys: epoch}
    - {keys: train_runtime}
    - {keys: [loss, learning_rate]}
  signs:
    training: '***** Running training *****'
    finished: 'Training completed. Do not forget to share'
    loading: 'loading weights file'
    evaluating: ['***** Running Evaluation *****', '***** Running Prediction *****']
    saving: 'Saving model checkpoint to'

checkpoints:
  layouts:
    - {name: 'checkpoint-(\d{1,15})', code: hugging_face}
    - {name: 'tmp-checkpoint-(\d{1,15})'}  # Renamed once it is complete.

saving:
  never: {when: {save_strategy: 'no'}, then: true}
  interval: {when: {save_strategy: 'steps|'}, then: '{save_steps}'}
  kept: '{save_total_limit}'
  best_by: {when: {metric_for_best_model: '(?:eval_)?(.+)'}, then: 'eval/{GROUP}'}
  higher_is_better: '{greater_is_better}'
  on_signal: '{enable_jit_checkpoint}'
  may_stop_early: '{load_best_model_at_end}'  # The callback that stops early needs it.
  on_each_node: '{save_on_each_node}'

resume:
  define:
    KIND:
      - {when: {IS_LAUNCH_KNOWN: true, SUBCOMMAND: '.+'}, then: trl}
      - {when: {IS_LAUNCH_KNOWN: true}, then: script}
  # The Trainer accepts --resume_from_checkpoint and never reads it. The script has to hand it to train().
  obstacle:
    - when: {KIND: trl, SCRIPT_RESUMES: false}
      then: "This version of TRL ignores --resume_from_checkpoint, and would start again from step 0."
    - when: {KIND: trl, SCRIPT_RESUMES: unknown}
      then: "TRL's version is not known, and older ones start again from step 0."
    - when: {KIND: script, SCRIPT_RESUMES: false}
      then: "The script does not pass --resume_from_checkpoint to train(), so it could start again from step 0."
    - when: {KIND: script, NAMES_SETTINGS_FILE: true}
      then: "Its configuration file may have changed since the launch, so check that first."
    - when: {KIND: script, flag.output_dir: ''}
      then: "The script does not take the Trainer's flags."
    - when: {KIND: script, SCRIPT_RESUMES: unknown}
      then: "Whether the script acts on --resume_from_checkpoint could not be told from its text."
  remedy:
    - unless: {KIND: trl}
      then: "Make the script call trainer.train(resume_from_checkpoint=PATH), where PATH is this checkpoint's path."
    - unless: {SCRIPT_RESUMES: true}
      then: "With TRL 1.14.1 or later, add --resume_from_checkpoint and this checkpoint's path."
  drop: [overwrite_output_dir, {when: {KIND: trl}, then: config}]
  add: --resume_from_checkpoint {CHECKPOINT}
  by_hand: --resume_from_checkpoint PATH
  config_flag: --config

---
samples:
  - command: trl reward --config a.yaml --model_name_or_path m
    expect: {task_type: rm, config_file: a.yaml, model: m, output_dir: trainer_output}
  - command: accelerate launch train.py --do_train --output_dir o --config a.yaml
    expect: {task_type: '', output_dir: o, config_file: ''}
  - command: python train.py --output_dir o
    expect: {trainer: ''}
  - about: the console alone
    files:
      run.log: |
        ***** Running training *****
          Total optimization steps = 1,200
          0%|          | 5/1200 [00:05<20:00,  1.00it/s]
        {'loss': 1.5, 'learning_rate': 0.001, 'epoch': 0.1}
          0%|          | 5/1200 [00:05<20:00,  1.00it/s]
        STEP: 5, data_time: 0.25, model_time: 0.5
    expect: {step: 5, max_steps: 1200, points.train/loss: '5:1.5', points.train/data_time: '5:0.25'}
  - about: a checkpoint's state file
    files:
      checkpoint-4/trainer_state.json: '{"global_step": 4, "max_steps": 9, "log_history": [{"step": 4, "loss": 0.5}]}'
    expect: {state: ended, step: 4, max_steps: 9, points.train/loss: '4:0.5', checkpoints: '4:incomplete'}
  - about: a checkpoint at the last step
    files:
      checkpoint-9/trainer_state.json: '{"global_step": 9, "max_steps": 9, "log_history": [{"step": 9, "loss": 0.5}]}'
      checkpoint-9/adapter_config.json: '{"base_model_name_or_path": "org/small"}'
    expect: {state: finished, model: org/small}
  - about: a checkpoint at an early stop
    files:
      checkpoint-4/trainer_state.json: >-
        {"global_step": 4, "max_steps": 9, "log_history": [{"step": 4, "loss": 0.5}],
        "stateful_callbacks": {"TrainerControl": {"args": {"should_training_stop": true}}}}
      checkpoint-4/config.json: '{"architectures": ["SmallForCausalLM"]}'
    expect: {state: finished, model: SmallForCausalLM}
