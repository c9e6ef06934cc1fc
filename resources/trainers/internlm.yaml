# InternLM and InternEvo. The folders of one launch's ranks are one run, whose curves the main rank writes.
order: 40
code: internlm

folder:
  known_by_event_texts: true
  signs:
    - {has: '(main_)?dp=\d+(_[a-z]+=\d+)+/'}

files:
  own_folders: '(main_)?dp=\d+(_[a-z]+=\d+)+'
  events: '(main_)?dp=\d+(_[a-z]+=\d+)+/'

settings:
  task_type:
    - {when: {cmd: '(?s).*sft.*'}, then: sft}
    - pt
  max_steps: '{total_steps}'

console:
  lines:
    - text: ' -- tflops='
      pattern: ' -- tflops=.*?[^\w/]step=(?P<step>\d{1,15})'
      step_offset: 1  # The event files count updates from 1, and the log counts batches from 0.
      figures: '(tgs \(tokens/gpu/second\)|[\w/]+)=(?:\{[^:}]*: )?([-+\w.]+)'

checkpoints:
  folders:
    - {when: {save_ckpt_folder: 'local:(.+)'}, then: '{GROUP}'}  # The other kinds are object stores.
  layouts:
    - name: '(\d{1,15})'
      needs: '(model|optimizer)_tp\d.*\.pt'
      complete: {has: '\d+\.step'}

resume:
  remedy:
    - then: "In its configuration, switch auto_resume off, and give load_ckpt_info this checkpoint's path."

---
samples:
  - about: the console alone
    files:
      run.log: |
        2023-07-04 10:00:00,000 INFO train.py:300 in record -- tflops=180.5,step=0,loss=11.5,grad_norm={'0_default': 4.0}
        2023-07-04 10:00:05,000 INFO train.py:300 in record -- tflops=190.5,step=1,loss=10.5,grad_norm={'0_default': 3.0}
    expect: {task_type: pt, step: 2, points.loss: '1:11.5 2:10.5', points.grad_norm: '1:4 2:3'}
