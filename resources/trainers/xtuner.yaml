# XTuner, by the source of August 2026 and a recorded run. Its classic trainer prints MMEngine's lines, which the
# generic profile reads. Each launch of the classic trainer, and each experiment of V1, has a folder named by its time.
order: 74

commands:
  - {program: xtuner, subcommand: train}
  - {script: 'xtuner/tools/train\.py', implies: train}
  - {script: 'xtuner/v1/train/cli/(sft|rl)\.py'}

job:
  task_type: [{when: {SUBCOMMAND: rl}, then: grpo}, {when: {SUBCOMMAND: sft}, then: sft}]
  model: '{load_from}'
  # A configuration is Python and is not read. It may name another work folder, as those of V1 always do.
  results_dir:
    - '{work_dir}/20*'
    - {when: {SUBCOMMAND: train, ARGUMENTS: '(?:[^-\s]\S*/)?([^-\s/][^\s/]*?)(?:\.py)?(?: .*)?'}, then: 'work_dirs/{GROUP}/20*'}

folder:
  signs:
    - {name: '\d{8}_\d{6}', file: '\d{8}_\d{6}\.log', holds: 'xtuner\.', within_bytes: 65536}
    - {has: 'logs/exp_tracking/rank0/'}

files:
  own_folders: 'vis_data|logs|checkpoints|hf-\d+'
  events: ['vis_data/', 'logs/exp_tracking/rank0/']
  log: ['\d{8}_\d{6}\.log', 'logs/rank0\.log']

settings:
  ends_with_last_step: true

rows:
  file: 'logs/exp_tracking/rank0/tracker\.jsonl'
  step: step

console:
  marker: '[XTuner]'
  lines:
    - text: ' data_time: '
      pattern: 'Step (?P<step>\d{1,15})/(?P<total>\d{1,15}) data_time: '
      figures: ' (lr|time|reduced_llm_loss|grad_norm|tgs): ([^\s,]+)'
      prefix: train/
      tags: {reduced_llm_loss: train/loss/reduced_llm_loss, time: train/time/step_time, tgs: train/runtime_info/tgs}
  signs:
    finished: 'Training finished in '

checkpoints:
  folders: ['{RUN}/checkpoints', '{RUN}/..']
  layouts:
    - name: &classic 'iter_(\d{1,15})\.pth'
      is_file: true
      resumable: {file: '.+', holds: param_groups, within_bytes: 16777216}
    - name: *classic  # Under DeepSpeed it is a folder.
      complete: {has: '.*model_states\.pt'}
      resumable: {has: '.*optim_states\.pt'}
    - name: 'ckpt-step-(\d{1,15})'
      complete: {has: ['train_state\.json', '(weights|model)/\.metadata']}

resume:
  remedy:
    - when: {CHECKPOINT: '.*ckpt-step-\d+'}
      then: "Start it as before with auto_resume switched on. It then resumes from its newest checkpoint."
  add: {when: {SUBCOMMAND: train}, then: '--resume {CHECKPOINT}'}
  by_hand: --resume PATH

---
samples:
  - command: xtuner train configs/small_qlora.py --deepspeed deepspeed_zero2
    expect:
      results_dir: work_dirs/small_qlora/20*
      resume: python xtuner train configs/small_qlora.py --deepspeed deepspeed_zero2 --resume saves/CHECKPOINT
  - command: torchrun /env/xtuner/tools/train.py a.py --work-dir o --launcher pytorch
    expect: {results_dir: o/20*}
  - command: torchrun xtuner/v1/train/cli/sft.py --config a.py
    expect: {task_type: sft, results_dir: '', resume: ''}
  - about: a launch of the classic trainer
    folder: work/20260314_100000
    files:
      20260314_100000.log: |
        train_cfg = dict(max_iters=20, type='xtuner.engine.runner.TrainLoop')
        2026/03/14 10:00:01 - mmengine - INFO - Iter(train) [10/20]  lr: 2.0000e-05  eta: 0:00:30  loss: 1.5000
        2026/03/14 10:00:31 - mmengine - INFO - Iter(train) [20/20]  lr: 4.0000e-05  eta: 0:00:00  loss: 1.2500
      ../iter_10.pth: state_dict
      ../iter_20.pth: state_dict param_groups
    expect: {state: finished, points.loss: '10:1.5 20:1.25', checkpoints: '10:weights_only 20:resumable'}
  - about: V1, whose log is ahead of its tracker
    files:
      logs/exp_tracking/rank0/tracker.jsonl: |
        {"lr": 0.25, "loss/local_loss": 2.75, "loss/reduced_llm_loss": 2.5, "step": 1}
      logs/rank0.log: |
        [XTuner][RANK 0][2026-03-14 10:00:01][INFO] Epoch 0 Step 1/9 data_time: 0.0120 lr: 2.500000e-01 time: 1.5000 text_tokens: 4096 local_loss: 2.750, reduced_llm_loss: 2.500 grad_norm: 1.50000000 tgs: 2700.0
        [XTuner][RANK 0][2026-03-14 10:00:03][INFO] Epoch 0 Step 2/9 data_time: 0.0120 lr: 2.500000e-01 time: 1.5000 text_tokens: 4096 local_loss: 2.000, reduced_llm_loss: 2.250 grad_norm: 1.25000000 tgs: 2710.0
      checkpoints/ckpt-step-1/train_state.json: '{}'
      checkpoints/ckpt-step-1/weights/.metadata: __0_0.distcp
      checkpoints/ckpt-step-1/weights/__0_0.distcp: x
      checkpoints/ckpt-step-2/train_state.json: '{}'
    expect:
      step: 2
      max_steps: 9
      roles.loss: train/loss/reduced_llm_loss
      points.train/loss/reduced_llm_loss: '1:2.5 2:2.25'
      checkpoints: '1:resumable 2:incomplete'
