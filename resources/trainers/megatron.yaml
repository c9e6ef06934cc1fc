# Megatron-LM and its forks, such as Megatron-DeepSpeed.
order: 50
code: megatron

commands:
  # Forks rename the script, so its flags decide.
  - {script: '.*\.py', flags: ['--micro-batch-size', '--train-(iters|samples)']}

job:
  task_type: &task_type
    - {when: {sft: 'true|1'}, then: sft}
    - pt
  output_dir: ['{tensorboard_dir}', '{save}']
  logging_dir: '{tensorboard_dir}'

folder:
  known_by_event_texts: true  # Its runs are plain folders of event files.

files:
  log: 'run\.log'

settings:
  task_type: *task_type
  max_steps: '{train_iters}'
  ends_with_last_step: true

console:
  texts_for_code: ['iteration ', ' loss at ', ' arguments --', ' ....', '] datetime: ', 'save-checkpoint', '| evaluate',
                   'evaluate: ', 'evaluate .']
  first_rank_holds: ' arguments ---'
  last_rank_holds: 'consumed samples'
  signs:
    training: '[before the start of training step] datetime'
    settings: '-------- arguments --------'
    finished: '[after training is done] datetime'
    stopped: '[exiting program '
    loading: ['building GPT model', ' loading checkpoint from', ' loading distributed checkpoint from']
    preparing: 'building train, validation, and test datasets'
    evaluating: 'Evaluating iter '
    saved: ['successfully saved checkpoint ', 'scheduled an async checkpoint']
    saving: 'saving checkpoint at iteration'

checkpoints:
  folders: ['{RUN}', '{save}']
  progress_file: progress.txt
  layouts:
    - {name: 'iter_(\d{1,15})', code: megatron}

saving:
  interval: {when: {save: '.+', save_strategy: 'steps|'}, then: '{save_interval}'}
  omits_optimizer: '{no_save_optim}'

resume:
  obstacle:
    # Megatron records every setting that it has. Older releases and forks have no --ckpt-step.
    - when: &untracked {IS_TRACKED: false, recorded.ckpt_step: ''}
      then: "The trainer loads only the checkpoint that latest_checkpointed_iteration.txt names."
    - when: {flag.yaml_cfg: '.+'}
      then: "Its configuration file may have changed since the launch, so check that first."
  remedy:
    - when: *untracked
      then: "Write {STEP} into that file first."
  # The first three keep a load from restoring the step, the optimizer or the random state.
  drop: finetune no_load_optim no_load_rng ckpt_step override_ckpt_iteration
  add:
    - --load {CHECKPOINTS_FOLDER}
    - &step {when: {IS_TRACKED: false}, then: '--ckpt-step {STEP}'}
    - &rng {when: {no_save_rng: true}, then: --no-load-rng}
  by_hand: [--load PATH/.., *step, *rng]

---
samples:
  - command: torchrun pretrain_gpt.py --micro-batch-size 1 --train-iters=9 --save s --tensorboard-dir t
    expect: {task_type: pt, output_dir: t}
  - command: python pretrain_gpt.py --micro-batch-size 1
    expect: {trainer: ''}
  - about: the console alone
    files:
      run.log: |
        iteration       10/      20 | consumed samples: 80 | elapsed time per iteration (ms): 500.0 | lm loss: 7.500000E+00 |
        validation loss at iteration 10 | lm loss value: 7.250000E+00 | lm loss PPL: 1.408000E+03 |
        iteration       20/      20 | consumed samples: 160 | elapsed time per iteration (ms): 500.0 | lm loss: 6.500000E+00 |
        [after training is done] datetime: 2026-01-01 10:00:00
    expect: {state: finished, step: 20, max_steps: 20, points.lm loss: '10:7.5 20:6.5', points.lm loss validation: '10:7.25'}
