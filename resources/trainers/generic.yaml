# Runs that no other profile knows, and the signs that any Python job may print.
# A folder that directly holds event files is such a run too.
order: 1000

folder:
  signs:
    # Beside subfolders, a log is more likely that of a run somewhere below.
    - {has: 'run\.log', lacks: '.+/'}

files:
  log: 'run\.log'

settings:
  model: ['{model_name_or_path}', '{_name_or_path}', '{model_name}', '{base_model}']

console:
  lines:
    # MMEngine, as XTuner prints it.
    - text: 'Iter(train)'
      pattern: 'Iter\(train\) +\[ *(?P<step>\d{1,15})/ *(?P<total>\d{1,15})\]'
      figures: '([\w/]+): (\S+)'
  signs:
    launcher:
      - 'nohup: ignoring input'
      - 'Setting OMP_NUM_THREADS environment variable'
      - ':main] cmd = '
      - 'values were not passed to `accelerate launch`'
      - ' distributed tasks at: '
      - 'Started a local Ray instance'
    traceback: 'Traceback (most recent call'
    fatal_next: 'Error executing job with overrides'
    chained: ['During handling of the above exception', 'The above exception was the direct cause']
    harmless_next:
      - 'Exception ignored '
      - '--- Logging error ---'
      - 'Exception in thread '
      - 'Error in atexit._run_exitfuncs'
      - 'Error processing line 1 of '
      - 'Task exception was never retrieved'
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
      - 'closing signal SIGINT'
      - 'Main process received SIG'
      - 'Received SIGTERM: 15'
      - 'srun: forcing job termination'
      - 'TERM_OWNER: job killed'
      - 'program aborting due to control-'  # Intel's Fortran runtime, which SciPy and MKL load on Windows.
      - 'program aborting due to window-CLOSE'
    downloading: ['Downloading the model from', 'Downloading Model from']
    preparing: 'Loading dataset '
    evaluating_set: 'processing multitest set '
  bars:
    downloading: [Downloading, Fetching]
    loading: [Loading checkpoint, Loading weights, Loading safetensors]
    preparing: [Map, Filter, Packing, Running tokenizer, Tokenizing, Converting format, Generating train]
    evaluating: [Val, Eval, Predict]
    saving: Writing model shards

# These sentences also serve every other profile, where none of its own applies.
resume:
  obstacle:
    - when: {HAS_RESUME: false}
      then: "No command is known to resume this run."
    - when: {IS_LAUNCH_KNOWN: false}
      then: "The command that started this run is not known."
    - when: {IS_CONFIG_UNKNOWN: true}
      then: "Its configuration file may have changed since the launch, so check that first."
    - when: {LACKS_LAUNCHER: true}
      then: "This run had several ranks, and the command that started them is not known."
  remedy:
    - when: {BY_HAND: '.*PATH.*'}
      then: "Start it as before with {BY_HAND}, where PATH is this checkpoint's path."
    - then: "Start it as before with {BY_HAND}."
    - then: "Give the trainer this checkpoint's path."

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
