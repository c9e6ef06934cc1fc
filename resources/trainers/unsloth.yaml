# unsloth, by the source of August 2026. Most jobs are the user's script around TRL, which its banner gives away.
order: 85
based_on: hf-trainer

commands:
  - {program: unsloth, subcommand: train}
  - {script: 'unsloth-cli\.py', implies: train}

job:
  config_file: {when: {ARGUMENTS: '(?:.* )?(?:-c|--config)[ =](\S+).*'}, then: '{GROUP}'}
  task_type: sft
  model: ['{model}', '{model_name}']
  output_dir: ['{output_dir}', '{training.output_dir}', outputs]

folder:
  signs:
    - {has: 'checkpoint-\d+/', file: 'README\.md', holds: '\n- unsloth\r?\n', within_bytes: 1024}

console:
  lines:
    - {text: ' | Total steps = ', pattern: '\| Total steps = (?P<total>[\d,]{1,19})$'}
  signs:
    training: 'Unsloth - 2x faster free finetuning | '

resume:
  remedy:
    - then: "Make the script call trainer.train(resume_from_checkpoint=PATH), where PATH is this checkpoint's path."

---
samples:
  - command: unsloth train --model m --output-dir o
    expect: {task_type: sft, model: m, output_dir: o, resume: ''}
  - command: unsloth train -c a.yaml
    expect: {config_file: a.yaml, output_dir: outputs}
  - about: the banner and the Trainer's dicts
    files:
      run.log: |
        ==((====))==  Unsloth - 2x faster free finetuning | Num GPUs used = 1
           \\   /|    Num examples = 5,000 | Num Epochs = 1 | Total steps = 1,250
          0%|          | 5/1250 [00:05<20:00,  1.00it/s]
        {'loss': 1.5, 'learning_rate': 0.001, 'epoch': 0.1}
          0%|          | 5/1250 [00:05<20:00,  1.00it/s]
    expect: {step: 5, max_steps: 1250, points.train/loss: '5:1.5'}
  - about: its model card
    files:
      README.md: "---\nbase_model: org/small\ntags:\n- trl\n- unsloth\n---\n\n# Model Card: [x\n"
      checkpoint-4/trainer_state.json: '{"global_step": 4, "max_steps": 9, "log_history": [{"step": 4, "loss": 0.5}]}'
    expect: {step: 4, model: org/small}
