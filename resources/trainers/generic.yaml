# Runs that no other profile knows, and the signs that any Python job may print.
# A folder that directly holds event files is such a run too.
order: 1000

folder:
  signs:
    # Beside subfolders, a log is more likely that of a run somewhere below.
    - {has: 'run\.log', lacks: '.+/'}

files:
  log: 'run\.log'

console:
  lines:
    # MMEngine, as XTuner prints it.
    - text: 'Iter(train)'
      pattern: 'Iter\(train\) +\[ *(?P<step>\d{1,15})/ *(?P<total>\d{1,15})\]'
      figures: '([\w/]+): (\S+)'
  signs:
    traceback: 'Traceback (most recent call last)'
    chained: ['During handling of the above exception', 'The above exception was the direct cause']
    harmless_next: ['Exception ignored in', '--- Logging error ---', 'Exception in thread ']
    harmless_this: "Device or resource busy: '.nfs"
    scale_floor: ['loss scale: 1, reducing to 1', 'loss scale: 1.0, reducing to 1']
    stopped:
      - 'KeyboardInterrupt'
      - 'Received 2 death signal'
      - 'Received 15 death signal'
      - 'Received Signals.SIGTERM death signal'
      - 'Received Signals.SIGINT death signal'
      - 'got signal: 15'
      - 'got signal: 2'
      - ' CANCELLED AT '
    downloading: ['Downloading the model from', 'Downloading Model from']
    preparing: 'Loading dataset '
    evaluating_set: 'processing multitest set '
  bars:
    downloading: [Downloading, Fetching]
    loading: [Loading checkpoint, Loading weights, Loading safetensors]
    preparing: [Map, Filter, Packing, Running tokenizer, Tokenizing, Converting format, Generating train]
    evaluating: [Val, Eval, Predict]
    saving: Writing model shards

---
samples:
  - about: MMEngine's lines
    files:
      run.log: |
        05/04 10:00:01 - mmengine - INFO - Iter(train) [ 10/500]  lr: 2.0000e-05  eta: 0:20:00  loss: 1.5000
        05/04 10:00:31 - mmengine - INFO - Iter(train) [ 20/500]  lr: 4.0000e-05  eta: 0:19:00  loss: 1.2500
    expect: {step: 20, max_steps: 500, points.loss: '10:1.5 20:1.25', points.eta: ''}
  - about: a traceback
    files:
      run.log: |
        Traceback (most recent call last):
          File "train.py", line 3, in <module>
        ValueError: no data
    expect: {state: failed}
