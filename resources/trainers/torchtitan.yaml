# torchtitan, by the source of releases 0.1 to 0.2.2 and of its main branch in August 2026.
order: 60
python_package: torchtitan

commands:
  - {script: 'torchtitan/train\.py'}

job:
  task_type: pt
  model: ['{model.name}', '{module}']
  # A configuration, which is TOML or Python and is not read, could name another folder. The stock ones do not.
  output_dir: ['{dump_folder}', '{job.dump_folder}', outputs]

folder:
  signs:
    - {has: 'tb/\d{8}-\d{4}/'}
    - {has: 'checkpoint/step-\d+/\.metadata'}

files:
  own_folders: 'tb|checkpoint'
  logging_dir: 'tb/'
  events: ['tb/\d{8}-\d{4}/', 'tb/\d{8}-\d{4}/rank_0/']
  log: 'run\.log'

settings:
  task_type: pt

roles:
  loss: 'loss_metrics/global_avg_loss'
  eval_loss: 'validation_metrics/loss'
  learning_rate: 'lr/.+'
  step_time: 'time_metrics/end_to_end\(s\)'
  tokens_per_gpu: 'throughput\(tps\)|tps'
  tokens: n_tokens_seen

console:
  marker: '[titan] '
  lines:
    - text: ' - validate step: '
      pattern: '(?P<time>[\d-]{10} [\d:,]{12}) - .* - validate step: +(?P<step>\d+) '
      figures: ' (loss): +(\S+)'
      tags: {loss: validation_metrics/loss}
    - text: ' - step: '
      pattern: '(?P<time>[\d-]{10} [\d:,]{12}) - .* - step: +(?P<step>\d+) '
      # The stages of a pipeline that have no loss print a negative number in its place.
      figures: ' (loss|grad_norm|memory|tps|tflops|mfu): +([\d,.]+|nan|inf)'
      tags: {memory: 'memory/max_reserved(GiB)', mfu: 'mfu(%)'}
    - text: 'Trainer is initialized with '
      pattern: 'total steps (?P<total>\d+)'
    - text: '[titan] '
  signs:
    settings: [' - Starting job: ', ' - torchtitan version: ']
    training: ' - Training starts at step '
    finished: ' - Training completed'
    loading: ' - Loading the checkpoint from '
    preparing: ' - Preparing '
    saving: [' - Saving the checkpoint', ' - Staging the checkpoint']
    saved: [' - Finished saving the checkpoint', ' - Finished staging the checkpoint']

checkpoints:
  folders: '{RUN}/{checkpoint.folder|checkpoint}'
  layouts:
    - name: 'step-(\d{1,15})'
      needs: '.*\.distcp|\.metadata|(sharded/)?[\w-]+\.safetensors'
      complete: {has: '\.metadata|model\.safetensors\.index\.json'}
      # By default the last checkpoint has only the weights.
      resumable: {file: '\.metadata', holds: 'train_state', within_bytes: 67108864}

resume:
  add: &add '--checkpoint.load_step {STEP}'
  by_hand: *add

---
samples:
  - command: torchrun --nproc_per_node=8 --role rank --tee 3 -m torchtitan.train --module qwen3 --config small
    expect: {task_type: pt, model: qwen3, output_dir: outputs}
  - command: torchrun -m torchtitan.train --job.config_file a.toml --job.dump-folder o --checkpoint.load-step 3
    expect:
      output_dir: o
      resume: python torchrun -m torchtitan.train --job.config_file a.toml --job.dump-folder o --checkpoint.load_step 9
  - about: the console alone
    files:
      run.log: |
        [rank0]:[titan] 2026-03-14 10:00:00,000 - root - INFO - Trainer is initialized with local batch size 8, total steps 20 (warmup 2)
        [rank0]:[titan] 2026-03-14 10:00:00,100 - root - INFO - Training starts at step 1
        [rank0]:[titan] 2026-03-14 10:00:10,000 - root - INFO - step: 10  loss:  7.50000  grad_norm:  1.5000  memory: 41.25GiB(52.04%)  tps: 6,120  tflops: 1,354.50  mfu: 35.50%
        [rank0]:[titan] 2026-03-14 10:00:12,000 - root - INFO - validate step: 10  loss:  7.2500  memory: 41.25GiB(52.04%)  tps: 9,000
        [rank0]:[titan] 2026-03-14 10:00:20,000 - root - INFO - step: 20  loss:  6.50000  grad_norm:  1.2500  memory: 41.25GiB(52.04%)  tps: 6,200  tflops: 1,360.00  mfu: N/A
        [rank0]:[titan] 2026-03-14 10:00:22,000 - root - INFO - Training completed
    expect:
      state: finished
      step: 20
      max_steps: 20
      roles.loss: loss
      roles.eval_loss: validation_metrics/loss
      roles.tokens_per_gpu: tps
      points.loss: '10:7.5 20:6.5'
      points.validation_metrics/loss: '10:7.25'
      points.tps: '10:6120 20:6200'
      points.tflops: '10:1354.5 20:1360'
      points.mfu(%): '10:35.5'
  - about: a pipeline, of which only the last stage has the loss
    files:
      run.log: |
        [rank0]:[titan] 2026-03-14 10:00:10,000 - root - INFO - step: 10  loss: -1.00000  grad_norm:  1.5000
        [rank1]:[titan] 2026-03-14 10:00:10,001 - root - INFO - step: 10  loss:  7.50000  grad_norm:  1.5000
    expect: {points.loss: '10:7.5'}
  - about: another program's line in the same words
    files:
      run.log: |
        2026-03-14 10:00:22,000 - root - INFO - Training completed
    expect: {trainer: generic}
  - about: a whole, a final and an unfinished checkpoint
    files:
      checkpoint/step-5/__0_0.distcp: x
      checkpoint/step-5/.metadata: train_state.step __0_0.distcp
      checkpoint/step-10/__0_0.distcp: x
      checkpoint/step-10/.metadata: output.weight __0_0.distcp
      checkpoint/step-15/__0_0.distcp: x
    expect: {checkpoints: '5:resumable 10:weights_only 15:incomplete'}
