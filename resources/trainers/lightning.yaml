# PyTorch Lightning 2. Its jobs are the user's scripts. Only those that use LightningCLI have a command line in common.
order: 95

commands:
  - {script: '.*\.py', flags: [fit, '-c|--(config|(trainer|model|data)(\..+)?)'], names_no_folder: true}

job:
  model: '{model}'

folder:
  signs:
    - {name: 'version_\d+', has: 'hparams\.yaml'}
    - {has: 'checkpoints/epoch=\d+-step=\d+.*\.ckpt'}

files:
  own_folders: checkpoints
  log: 'run\.log'

settings:
  files: [config.yaml, hparams.yaml]  # LightningCLI writes the first.
  model: '{model.class_path}'
  max_steps: '{trainer.max_steps}'

console:
  lines:
    - text: 'Total estimated model params size'
  signs:
    settings: 'Total estimated model params size'  # Each call of fit() prints it.
    finished: '`Trainer.fit` stopped: `max_'

checkpoints:
  folders: ['{RUN}', '{RUN}/checkpoints']
  layouts:
    - name: '.+\.ckpt'
      is_file: true
      step_key: global_step
      unfinished_suffix: -unfinished  # NeMo's mark.
      resumable: {file: '.+', holds: optimizer_states, within_bytes: 4194304}

resume:
  define:
    HAS_CLI: {when: {ARGUMENTS: '(?:.* )?fit(?: .*)?'}, then: true}
  obstacle:
    - when: {HAS_CLI: true, NAMES_SETTINGS_FILE: true}
      then: "Its configuration file may have changed since the launch, so check that first."
  remedy:
    - unless: {HAS_CLI: true}
      then: "Make the script call trainer.fit(ckpt_path=PATH), where PATH is this checkpoint's path."
  add: {when: {HAS_CLI: true}, then: '--ckpt_path {CHECKPOINT}'}
  by_hand: --ckpt_path PATH

---
samples:
  - command: python main.py fit --config a.yaml --model nets.Small
    expect: {model: nets.Small}
  - command: python main.py predict --config a.yaml
    expect: {trainer: ''}
  - command: fabric run --devices 2 main.py fit --trainer.max_epochs=3
    expect: {trainer: lightning}
  - script: python main.py fit --trainer.max_epochs 3 --ckpt_path old.ckpt
    expect: {resume: python main.py fit --trainer.max_epochs 3 --ckpt_path saves/CHECKPOINT}
  - script: python main.py --epochs 3
    expect: {resume: ''}
  - about: the end, and a crash in a later fit
    files:
      run.log: |
        0.407     Total estimated model params size (MB)
        `Trainer.fit` stopped: `max_steps=3` reached.
        0.407     Total estimated model params size (MB)
        Traceback (most recent call last):
          File "train.py", line 3, in <module>
        ValueError: no data
    expect: {state: failed}
  - about: the end
    files:
      run.log: |
        0.407     Total estimated model params size (MB)
        `Trainer.fit` stopped: `max_epochs=3` reached.
    expect: {state: finished}
  - about: checkpoints, whose steps are in their pickles
    files:
      config.yaml: '{model: {class_path: nets.Small}, trainer: {max_steps: 900}}'
      checkpoints/epoch=0-step=5.ckpt: "X\x0b\0\0\0global_stepq\x02K\x05 optimizer_states"
      checkpoints/best.ckpt: "X\x0b\0\0\0global_stepq\x02K\x09"
      checkpoints/last.ckpt: "X\x0b\0\0\0global_stepq\x02M\x2c\x01 optimizer_states"
      checkpoints/cut.ckpt: "PK\x03\x04 X\x0b\0\0\0global_stepq\x02M\x58\x02 optimizer_states"
      checkpoints/other.ckpt: no step
    expect: {model: nets.Small, max_steps: 900, checkpoints: '5:resumable 9:weights_only 300:resumable 600:incomplete'}
