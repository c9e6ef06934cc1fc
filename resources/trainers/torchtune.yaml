# torchtune, by the source of April 2026 and a recorded log. A recipe for one device runs inside `tune` itself.
order: 66

commands:
  - {program: tune, subcommand: run, flags: '[\w./]*(finetune|dpo|qat|distillation)[\w.]*'}
  - {script: 'recipes/(?:dev/)?(\w*(?:finetune|dpo|qat|distillation)\w*_(?:distributed|single_device))\.py', flags: --config}

job:
  assignments: true
  config_file: {when: {config: '.+\.ya?ml'}, then: '{config}'}  # Any other name is that of a built-in configuration.
  task_type:
    - {when: {SUBCOMMAND: '.*(dpo|grpo|ppo)_.*'}, then: '{GROUP}'}
    - {when: {ARGUMENTS: '(?:.* )?\w*(dpo|grpo|ppo)_\w*(?:distributed|single_device) .*'}, then: '{GROUP}'}
    - sft
  model: &model {unless: {checkpointer.checkpoint_dir: '.*\$.*'}, then: '{checkpointer.checkpoint_dir}'}
  output_dir: {unless: {output_dir: '.*\$.*'}, then: '{output_dir}'}

folder:
  signs:
    - {has: 'torchtune_config\.yaml'}
    - {has: 'logs/log_\d{10}\.txt'}

files:
  own_folders: 'logs|recipe_state|(epoch|step)_\d+'
  events: 'logs/'
  log: 'logs/log_\d{10}\.txt'

settings:
  files: torchtune_config.yaml
  model: *model

console:
  lines:
    - text: 'tokens_per_second_per_gpu:'
      pattern: '^Step (?P<step>\d{1,15}) \|'
      figures: ' ([^\s:]+):(\S+)'
    - text: ' | val_loss:'
      pattern: '^Step (?P<step>\d{1,15}) \| val_loss:(?P<val_loss>\S+)$'
    - text: 'torchtune.utils._logging:'
  signs:
    settings: ' with resolved config:'
    saving: ['Starting checkpoint save...', 'Saving checkpoint. This may take some time.']
    saved: ['Checkpoint saved in ', 'Saving checkpoint took ']

checkpoints:
  shared_state: 'recipe_state/recipe_state\.pt'
  layouts:
    # The files that describe the model are copied in after the weights.
    - name: 'epoch_(\d{1,15})'
      named_by_epoch: true
      needs: 'adapter_model\..+|(ft-)?model-\d{5}-of-\d{5}\..+'
      complete: {has: '(adapter_)?config\.json|params\.json'}
      weights_only: true
    - {name: 'step_(\d{1,15})', needs: 'recipe_state\.pt', complete: {has: 'recipe_state\.pt'}}

resume:
  remedy:
    - when: {IS_NEWEST: false}
      then: "The trainer resumes only from its newest checkpoint."
  by_hand: resume_from_checkpoint=True

---
samples:
  - command: tune run lora_finetune_single_device --config llama3_2/1B_lora output_dir=o checkpointer.checkpoint_dir=m
    expect: {task_type: sft, config_file: '', model: m, output_dir: o}
  - command: tune run --nproc_per_node 2 lora_dpo_distributed --config a.yaml
    expect: {task_type: dpo, config_file: a.yaml, output_dir: ''}
  - command: python -u /env/recipes/full_finetune_distributed.py --config /env/a.yaml output_dir=o
    expect: {task_type: sft, output_dir: o}
  - command: tune run generate --config generation
    expect: {trainer: ''}
  - about: the logs of two launches, and a checkpoint
    files:
      torchtune_config.yaml: 'checkpointer: {checkpoint_dir: /models/small}'
      logs/log_1700000000.txt: |
        Step 1 | loss:9.5 lr:0.25 tokens_per_second_per_gpu:3000.5
      logs/log_1700000900.txt: |
        Step 1 | loss:2.5 lr:0.25 tokens_per_second_per_gpu:3000.5
        Step 2 | loss:1.5 lr:0.5 tokens_per_second_per_gpu:3100.0
        Step 2 | val_loss:1.75
      step_2/recipe_state.pt: x
    expect:
      model: /models/small
      points.loss: '1:2.5 2:1.5'
      points.val_loss: '2:1.75'
      roles.tokens_per_gpu: tokens_per_second_per_gpu
      checkpoints: '2:resumable'
  - about: checkpoints of epochs, which share one state
    files:
      torchtune_config.yaml: 'epochs: 12'
      epoch_9/adapter_model.safetensors: x
      epoch_9/adapter_config.json: '{}'
      epoch_10/adapter_model.safetensors: x
      epoch_10/adapter_config.json: '{}'
      recipe_state/recipe_state.pt: x
    expect: {checkpoints: 'epoch 9:weights_only epoch 10:resumable'}
