# A folder of Sacred's file observer. It names no process: where no script fits, its heartbeat tells whether it lives.
order: 30
code: sacred

folder:
  signs:
    - {has: ['run\.json', 'config\.json', 'cout\.txt']}  # run.json is empty for a moment whenever it is rewritten.
    - {has: 'config\.json', file: 'run\.json', holds: '"experiment"'}

files:
  log: 'cout\.txt'
  documents: ['run\.json', 'metrics\.json', 'info\.json']

settings:
  files: config.json
  max_steps: '{max_steps}'

---
samples:
  - about: a completed run
    files:
      config.json: '{"max_steps": 2}'
      run.json: '{"experiment": {}, "status": "COMPLETED"}'
      metrics.json: '{"loss": {"steps": [1, 2], "values": [1.5, 0.5]}}'
    expect: {state: finished, max_steps: 2, points.loss: '1:1.5 2:0.5'}
