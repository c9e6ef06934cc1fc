# verl, by the source of January 2026 and recorded logs.
order: 62

commands:
  # The recipes have entry points of their own, such as recipe/dapo/main_dapo.py.
  - {script: 'verl/trainer/main_ppo\.py', implies: rl}
  - {script: '(?:recipe|verl/experimental)/.+/main_\w+\.py', flags: '\+{0,2}actor_rollout_ref\..+', implies: rl}
  - {script: 'verl/trainer/(?:fsdp_)?sft_trainer(?:_ray)?\.py', implies: sft}

job:
  assignments: true
  variables: 'TENSORBOARD_DIR|VERL_\w+'
  task_type:
    - {when: {SUBCOMMAND: sft}, then: sft}
    - {when: {algorithm.adv_estimator: gae}, then: ppo}
    - &without_critic {when: {algorithm.adv_estimator: '.+'}, then: grpo}  # Every estimator that needs no critic.
  model: &model ['{actor_rollout_ref.model.path}', '{model.path}', '{model.partial_pretrain}']
  # The folder of events exists from the start, and that of checkpoints only from the first save.
  output_dir:
    - {when: &events {trainer.logger: '.*tensorboard.*'}, then: '{env.TENSORBOARD_DIR}'}
    - {when: *events, then: 'tensorboard_log/{trainer.project_name}/{trainer.experiment_name}'}
    - &named_saves {unless: {trainer.default_local_dir: '.*\$.*'}, then: '{trainer.default_local_dir}'}
    - &usual_saves 'checkpoints/{trainer.project_name}/{trainer.experiment_name}'

folder:
  signs:
    - {has: 'global_step_\d+/data(_\d+)?\.pt'}

files:
  own_folders: 'global_step_\d+'
  log: 'run\.log'

settings:
  task_type: [{when: {algorithm.adv_estimator: gae}, then: ppo}, *without_critic]
  model: *model
  max_steps: '{trainer.total_training_steps}'

console:
  lines:
    - text: 'step:'
      pattern: '^step:(?P<step>\d{1,15}) - [^\s:]+/[^\s:]+:'
      figures: ' - ([^:]+):(?:np\.\w+\()?([^\s()]+)'
    - {text: ', num_warmup_steps: ', pattern: '^Total steps: (?P<total>\d{1,15}), num_warmup_steps: '}
    - {text: 'Number of steps/epoch ', pattern: ', total number of steps (?P<total>\d{1,15})'}
    - text: 'TaskRunner hostname: '
  signs:
    settings: 'TaskRunner hostname: '
    finished: 'Final validation metrics: '
    evaluating: 'test_gen_batch meta info: '
    saving: 'local_global_step_folder: '

checkpoints:
  folders: ['{RUN}', [*named_saves, *usual_saves]]
  layouts:
    - name: 'global_step_(\d{1,15})'
      needs: 'data(_\d+)?\.pt|(actor/)?(model_world_size_.*|dist_ckpt/.*)'
      # The state of the data loader is saved last.
      complete:
        - {has: ['data(_\d+)?\.pt', 'actor/model_world_size_.*']}
        - {has: ['data(_\d+)?\.pt', 'actor/dist_ckpt/\.metadata']}
        - {has: ['data(_\d+)?\.pt', 'model_world_size_.*']}
        - {has: ['data(_\d+)?\.pt', 'dist_ckpt/\.metadata']}
      resumable: [{has: 'actor/optim_world_size_.*'}, {has: 'optim_world_size_.*'}, {has: 'actor/dist_ckpt/'}, {has: 'dist_ckpt/'}]

resume:
  drop: trainer.resume_mode trainer.resume_from_path
  add: trainer.resume_mode=resume_path trainer.resume_from_path={CHECKPOINT}
  by_hand: trainer.resume_mode=resume_path trainer.resume_from_path=PATH

---
samples:
  - command: >-
      python -m verl.trainer.main_ppo algorithm.adv_estimator=rloo actor_rollout_ref.model.path=m +data.seed=1
      trainer.project_name=p trainer.experiment_name=e trainer.resume_mode=disable
    expect:
      task_type: grpo
      model: m
      output_dir: checkpoints/p/e
      resume: >-
        python -m verl.trainer.main_ppo algorithm.adv_estimator=rloo actor_rollout_ref.model.path=m +data.seed=1
        trainer.project_name=p trainer.experiment_name=e trainer.resume_mode=resume_path trainer.resume_from_path=saves/CHECKPOINT
  - command: python -m recipe.dapo.main_dapo actor_rollout_ref.model.path=m trainer.logger=[console,tensorboard] trainer.project_name=p trainer.experiment_name=e
    expect: {task_type: '', output_dir: tensorboard_log/p/e}
  - command: torchrun --nproc_per_node=8 -m verl.trainer.sft_trainer model.path=m ++trainer.default_local_dir=o
    expect: {task_type: sft, model: m, output_dir: o}
  - command: python -m verl.trainer.main_generation model.path=m
    expect: {trainer: ''}
  - about: the console alone
    files:
      run.log: |
        (TaskRunner pid=41) TaskRunner hostname: node, PID: 41
        (WorkerDict pid=52) Total steps: 2, num_warmup_steps: 0
        (TaskRunner pid=41) step:0 - val-core/openai/gsm8k/reward/mean@1:0.25
        (TaskRunner pid=41) step:1 - actor/entropy:0.5 - actor/pg_loss:-0.125 - critic/score/mean:0.25 - response_length/mean:200.0 - timing_s/step:40.0
        (TaskRunner pid=41) step:2 - actor/entropy:np.float64(0.25) - actor/pg_loss:0.125 - critic/score/mean:0.5 - response_length/mean:210.0 - timing_s/step:41.0
        (TaskRunner pid=41) 'Final validation metrics: None'
    expect:
      state: finished
      task_type: grpo
      step: 2
      max_steps: 2
      points.actor/entropy: '1:0.5 2:0.25'
      roles.reward: critic/score/mean
      roles.eval_reward: val-core/openai/gsm8k/reward/mean@1
      roles.step_time: timing_s/step
      roles.loss: ''
  - about: a whole checkpoint, one that lacks a shard, and an unfinished one
    files:
      global_step_5/actor/model_world_size_2_rank_0.pt: x
      global_step_5/actor/model_world_size_2_rank_1.pt: x
      global_step_5/actor/optim_world_size_2_rank_0.pt: x
      global_step_5/actor/optim_world_size_2_rank_1.pt: x
      global_step_5/data.pt: x
      global_step_10/actor/model_world_size_2_rank_0.pt: x
      global_step_10/actor/model_world_size_2_rank_1.pt: x
      global_step_10/actor/optim_world_size_2_rank_0.pt: x
      global_step_10/data.pt: x
      global_step_15/actor/model_world_size_2_rank_0.pt: x
    expect: {checkpoints: '5:resumable 10:incomplete 15:incomplete'}
