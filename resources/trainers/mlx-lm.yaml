# mlx-lm, by the source of 0.28 and 0.32.
order: 72

commands:
  - {program: 'mlx_lm\.lora|mlx_lm/lora\.py', flags: &trains '--train|--config|-c', implies: lora}
  - {program: 'mlx_lm(\.py)?', subcommand: lora, flags: *trains}

job:
  config_file: {when: {ARGUMENTS: '(?:.* )?(?:-c|--config)[ =](\S+).*'}, then: '{GROUP}'}
  task_type: sft
  model: '{model}'
  output_dir: '{adapter_path|adapters}'

folder:
  signs:
    - {file: 'adapter_config\.json', holds: '"steps_per_report"'}

files:
  log: 'run\.log'

settings:
  files: adapter_config.json
  task_type: sft
  model: '{model}'
  max_steps: '{iters}'
  ends_with_last_step: true

console:
  lines:
    - text: ': Train loss '
      pattern: '^Iter (?P<step>\d{1,15}): Train loss \S+, .*It/sec '
      figures: ' (Train loss|Learning Rate|Tokens/sec|Trained Tokens|Peak mem) ([^\s,]+)'
      tags:
        Train loss: train_loss
        Learning Rate: learning_rate
        Tokens/sec: tokens_per_second
        Trained Tokens: trained_tokens
        Peak mem: peak_memory
    - text: ', Val took '
      pattern: '^Iter (?P<step>\d{1,15}): Val loss (?P<val_loss>[^\s,]+), '
    - text: 'Starting training..., iters: '
      pattern: 'iters: (?P<total>\d{1,15})'
    # Later releases print columns with no names, and an arrow for the way that the loss went.
    - text: ' ▼ '
      pattern: &columns '^(?P<step>\d{1,15}) +(?P<train_loss>\S+) [▼▲] +(?P<tokens_per_second>[\d,]+) +[\d.]+k$'
    - {text: ' ▲ ', pattern: *columns}
    - text: '    val '
      pattern: '^(?P<step>\d{1,15})    val (?P<val_loss>\S+)    [\d.]+s$'
  signs:
    training: ['Starting training..., iters: ', 'iter   train_loss     tok/s']
    finished: 'Saved final weights to '

checkpoints:
  layouts:
    - {name: '(\d{7,15})_adapters\.safetensors', is_file: true, weights_only: true}

---
samples:
  - command: mlx_lm.lora --model m --train --iters 600
    expect: {task_type: sft, model: m, output_dir: adapters}
  - command: python -m mlx_lm lora -c a.yaml --adapter-path o
    expect: {config_file: a.yaml, output_dir: o}
  - command: mlx_lm.lora --model m --test
    expect: {trainer: ''}
  - about: the lines of 0.28
    files:
      run.log: |
        Starting training..., iters: 20
        Iter 1: Val loss 2.500, Val took 4.210s
        Iter 10: Train loss 2.250, Learning Rate 1.000e-05, It/sec 2.104, Tokens/sec 812.500, Trained Tokens 3860, Peak mem 5.210 GB
        Iter 20: Train loss 1.750, Learning Rate 1.000e-05, It/sec 2.104, Tokens/sec 800.000, Trained Tokens 7720, Peak mem 5.210 GB
        Saved final weights to adapters/adapters.safetensors.
    expect:
      state: finished
      max_steps: 20
      roles.loss: train_loss
      points.train_loss: '10:2.25 20:1.75'
      points.val_loss: '1:2.5'
      points.tokens_per_second: '10:812.5 20:800'
  - about: the columns of 0.32, with a whole adapter and one that is cut short
    files:
      adapter_config.json: '{"model": "org/small", "iters": 20, "steps_per_report": 10}'
      run.log: |2
          iter   train_loss     tok/s     tokens
             1    val 2.500    4.21s
            10    2.250 ▼    1,812      3.9k
            20    2.375 ▲      800      7.7k
      0000010_adapters.safetensors: "\x02\0\0\0\0\0\0\0{}"
      0000020_adapters.safetensors: "\x02\0\0\0\0\0\0\0{}"
      0000030_adapters.safetensors: "\x40\0\0\0\0\0\0\0{"
    expect:
      state: finished
      model: org/small
      points.train_loss: '10:2.25 20:2.375'
      points.val_loss: '1:2.5'
      points.tokens_per_second: '10:1812 20:800'
      checkpoints: '10:weights_only 20:weights_only 30:incomplete'
