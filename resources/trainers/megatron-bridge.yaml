# Megatron-Bridge, by the source of August 2026. It prints Megatron-LM's lines, which that profile reads.
order: 55
based_on: megatron

commands:
  - {script: 'run_recipe\.py', flags: '--recipe|--model'}

job:
  assignments: true
  task_type:
    - {when: {mode: pretrain}, then: pt}
    - {when: {recipe: '.*pretrain.*'}, then: pt}
    - {when: {mode: '.+'}, then: sft}
    - {when: {recipe: '.*(sft|peft|finetune).*'}, then: sft}
  model: ['{model}', '{recipe}']
  output_dir: ['{logger.tensorboard_dir}', nemo_experiments/default]
  logging_dir: '{logger.tensorboard_dir}'

folder:
  signs:
    - {has: 'checkpoints/latest_train_state\.pt'}

files:
  own_folders: 'checkpoints|tb_logs'
  events: 'tb_logs/'
  logging_dir: 'tb_logs/'

settings:
  max_steps: '{train.train_iters}'

console:
  marker: 'megatron.bridge'

checkpoints:
  folders: ['{RUN}/checkpoints', ['{checkpoint.save}', '{save_dir}']]

resume:
  drop: load_dir checkpoint.load checkpoint.ckpt_step
  add: checkpoint.load={CHECKPOINTS_FOLDER} checkpoint.ckpt_step={STEP}
  by_hand: checkpoint.load=PATH/.. checkpoint.ckpt_step={STEP}

---
samples:
  - command: torchrun scripts/training/run_recipe.py --recipe small_pretrain_config checkpoint.ckpt_step=3
    expect:
      task_type: pt
      model: small_pretrain_config
      output_dir: nemo_experiments/default
      resume: python torchrun scripts/training/run_recipe.py --recipe small_pretrain_config checkpoint.load=saves checkpoint.ckpt_step=9
  - command: python run_recipe.py --model small --mode lora logger.tensorboard_dir=t
    expect: {task_type: sft, model: small, output_dir: t}
  - about: its folder and console
    files:
      run.log: |
        [2026-03-14 10:00:05] iteration       10/      20 | consumed samples: 80 | elapsed time per iteration (ms): 500.0 | lm loss: 7.500000E+00 |
      checkpoints/latest_train_state.pt: x
      checkpoints/latest_checkpointed_iteration.txt: '10'
      checkpoints/iter_0000010/.metadata: __0_0.distcp
      checkpoints/iter_0000010/__0_0.distcp: x
      checkpoints/iter_0000010/train_state.pt: x
    expect: {step: 10, max_steps: 20, points.lm loss: '10:7.5', checkpoints: '10:resumable'}
