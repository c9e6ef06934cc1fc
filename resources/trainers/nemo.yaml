# NeMo 1 and 2, which are built on Lightning.
order: 70

commands:
  - {program: nemo, subcommand: llm, flags: 'pretrain|finetune|train', names_no_folder: true}
  # NeMo 1's scripts take Hydra's words. Those that only evaluate set no length of training.
  - {script: '.*\.py', flags: ['\+{0,2}exp_manager\..+', '\+{0,2}trainer\.max_(steps|epochs)'], names_no_folder: true}

job:
  assignments: true
  task_type:
    - {when: {SUBCOMMAND: llm, ARGUMENTS: 'pretrain(?: .*)?'}, then: pt}
    - {when: {SUBCOMMAND: llm, ARGUMENTS: 'finetune(?: .*)?'}, then: sft}
  model: '{factory}'

folder:
  signs:
    - {has: 'nemo_log_globalrank-\d+_localrank-\d+\.txt'}

files:
  own_folders: 'checkpoints|run_\d+|tb_logs'
  events: ['run_\d+/', 'tb_logs/', 'tb_logs/.+/']  # A resumed launch moves the earlier files into run_N.
  log: ['run\.log', 'nemo_log_globalrank-0_localrank-0\.txt']

console:
  lines:
    # Its steps and its total count from 0, as those of its event files do.
    - text: 'Training epoch '
      pattern: 'Training epoch \d+, iteration \d+/(?P<total>\d{1,15}) .*\| global_step: (?P<step>\d{1,15})'
      figures: '\| (lr|\w*loss|grad_norm|consumed_samples|train_step_timing in s|tokens_per_sec\w*): (\S+)'
    - text: '[NeMo I '
  signs:
    settings: '] Experiments will be logged at '

checkpoints:
  folders: '{RUN}/checkpoints'
  layouts:
    - name: '.*\bstep=(\d{1,15})(?:\D.*)?'
      needs: '(weights/)?(common\.pt|metadata\.json|.*\.distcp)'
      unfinished_suffix: -unfinished
      complete: [{has: 'metadata\.json'}, {has: 'weights/metadata\.json'}]
      resumable:
        - {file: '\.metadata', holds: optimizer, within_bytes: 67108864}
        - {file: 'weights/\.metadata', holds: optimizer, within_bytes: 67108864}
        - {has: 'optimizer\..*/'}

resume:
  remedy:
    - then: "Start it as before with resume_if_exists switched on. It then resumes from the checkpoint whose name ends in -last."

---
samples:
  - command: nemo llm finetune --factory llama3_8b trainer.max_steps=9
    expect: {task_type: sft, model: llama3_8b}
  - command: nemo llm generate --factory llama3_8b
    expect: {trainer: ''}
  - command: python megatron_gpt_pretraining.py trainer.max_steps=9 exp_manager.exp_dir=o
    expect: {trainer: nemo}
  - about: the console alone
    files:
      run.log: |
        [NeMo I 2026-03-14 10:00:00 nemo_logger:145] Experiments will be logged at /o/default
        Training epoch 0, iteration 0/1 | lr: 0.25 | global_batch_size: 8 | global_step: 0 | reduced_train_loss: 7.5 | train_step_timing in s: 5.5
        Training epoch 0, iteration 1/1 | lr: 0.5 | global_batch_size: 8 | global_step: 1 | reduced_train_loss: 6.5 | train_step_timing in s: 2.0 | consumed_samples: 16
        `Trainer.fit` stopped: `max_steps=2` reached.
    expect:
      state: finished
      step: 1
      max_steps: 1
      roles.loss: reduced_train_loss
      roles.step_time: train_step_timing in s
      points.reduced_train_loss: '0:7.5 1:6.5'
      points.lr: '0:0.25 1:0.5'
  - about: a whole checkpoint and a marked one
    files:
      nemo_log_globalrank-0_localrank-0.txt: ''
      checkpoints/default--val_loss=1.50-step=4-consumed_samples=40.0/weights/metadata.json: '{}'
      checkpoints/default--val_loss=1.50-step=4-consumed_samples=40.0/weights/.metadata: optimizer.state __0_0.distcp
      checkpoints/default--val_loss=1.50-step=4-consumed_samples=40.0/weights/__0_0.distcp: x
      checkpoints/default--val_loss=1.25-step=9-consumed_samples=80.0-last/weights/metadata.json: '{}'
      checkpoints/default--val_loss=1.25-step=9-consumed_samples=80.0-last-unfinished: ''
    expect: {checkpoints: '4:resumable 9:incomplete'}
