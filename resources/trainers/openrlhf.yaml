# OpenRLHF, by the source of 0.11. Its flags had no dots up to 0.10.1, and both spellings are read.
order: 64

commands:
  - {script: 'openrlhf/cli/train_(sft|dpo|kto|rm|ppo)(?:_ray)?\.py'}

job:
  task_type:
    # Every estimator but gae needs no critic.
    - {when: {algo.advantage.estimator: '.+'}, unless: {algo.advantage.estimator: gae}, then: grpo}
    - {when: {advantage_estimator: '.+'}, unless: {advantage_estimator: gae}, then: grpo}
    - '{SUBCOMMAND}'
  model: ['{actor.model_name_or_path}', '{model.model_name_or_path}', '{pretrain}']
  # With TensorBoard, the run is the folder of its events, whose name has the time of the launch by default.
  output_dir:
    - '{logger.tensorboard_dir}/{logger.wandb.run_name}'
    - '{use_tensorboard}/{wandb_run_name}'
    - {when: {logger.tensorboard_dir: '.+'}, then: ''}
    - {when: {use_tensorboard: '.+'}, then: ''}
    - '{ckpt.path}'
    - '{ckpt_path}'
    - {when: {SUBCOMMAND: ppo}, then: ckpt/checkpoints_ppo_ray}
    - 'ckpt/checkpoints_{SUBCOMMAND}'
  results_dir:
    - {unless: {logger.wandb.run_name: '.+'}, then: '{logger.tensorboard_dir}/*'}
    - {unless: {wandb_run_name: '.+'}, then: '{use_tensorboard}/*'}

folder:
  signs:
    - {has: '_actor/global_step\d+/'}

files:
  own_folders: '_actor|_critic|(best_)?global_step\d+(_hf)?'
  log: 'run\.log'

console:
  lines:
    - text: '✨ Global step '
      pattern: 'Global step (?P<step>\d{1,15}): \{'
      figures: '''([^'']+)'': (?:np\.\w+\()?([^,(){}]+)'
      prefix: train/
    - text: '✨ Evaluation completed in '
      pattern: 'global_step (?P<step>\d{1,15}), eval_metrics: \{'
      figures: '''([^'']+)'': (?:np\.\w+\()?([^,(){}]+)'
      prefix: eval/
  signs:
    evaluating: '⏰ Evaluation start time: '

checkpoints:
  folders: ['{RUN}', '{RUN}/_actor', ['{ckpt.path}', '{ckpt_path}'], ['{ckpt.path}/_actor', '{ckpt_path}/_actor']]
  layouts:
    # DeepSpeed's own layout.
    - name: 'global_step(\d{1,15})'
      needs: '.*(model|optim)_states\.pt'
      complete: {has: ['.*model_states\.pt', '.*optim_states\.pt']}
    - name: 'global_step(\d{1,15})_hf'
      complete: {has: 'tokenizer_config\.json'}
      weights_only: true

resume:
  obstacle:
    - when: {IS_NEWEST: false}
      then: "The trainer resumes only from its newest checkpoint."
  remedy:
    - when: {IS_NEWEST: false}
      then: "Write this checkpoint's name into the file called latest beside it, and start it as before with {BY_HAND}."
  add: &add
    - [{when: {pretrain: '.+'}, then: --load_checkpoint}, --ckpt.load_enable]
  by_hand: *add

---
samples:
  - command: deepspeed --module openrlhf.cli.train_sft --model.model_name_or_path m --ckpt.path c
    expect:
      task_type: sft
      model: m
      output_dir: c
      resume: python deepspeed --module openrlhf.cli.train_sft --model.model_name_or_path m --ckpt.path c --ckpt.load_enable
  - command: python -m openrlhf.cli.train_ppo_ray --pretrain m --advantage_estimator group_norm
    expect:
      task_type: grpo
      model: m
      output_dir: ckpt/checkpoints_ppo_ray
      resume: python -m openrlhf.cli.train_ppo_ray --pretrain m --advantage_estimator group_norm --load_checkpoint
  - command: python -m openrlhf.cli.train_ppo_ray --logger.tensorboard_dir t --logger.wandb.run_name r
    expect: {task_type: ppo, output_dir: t/r}
  - command: python -m openrlhf.cli.serve_rm
    expect: {trainer: ''}
  - about: the console alone
    files:
      run.log: |
        (PPOTrainer pid=41) INFO 03-14 10:02:11 ppo_trainer.py:547] ✨ Global step 1: {'policy_loss': -0.125, 'reward': 0.25, 'kl': 0.0, 'response_length': 200.0, 'timing/step_total': 40.0}
        (PPOTrainer pid=41) INFO 03-14 10:02:52 ppo_trainer.py:547] ✨ Global step 2: {'policy_loss': 0.125, 'reward': 0.5, 'kl': 0.125, 'response_length': 210.0, 'timing/step_total': 41.0}
        (PPOTrainer pid=41) INFO 03-14 10:03:30 ppo_trainer.py:594] ✨ Evaluation completed in 0:00:38, global_step 2, eval_metrics: {'eval_math_pass4': 0.75, 'eval_math_pass1': 0.5}
    expect:
      task_type: grpo
      step: 2
      points.train/reward: '1:0.25 2:0.5'
      points.train/timing/step_total: '1:40 2:41'
      roles.eval_reward: eval/eval_math_pass1
      roles.kl: train/kl
      roles.loss: ''
  - about: the actor's checkpoints
    files:
      _actor/global_step5/mp_rank_00_model_states.pt: x
      _actor/global_step5/bf16_zero_pp_rank_0_mp_rank_00_optim_states.pt: x
      global_step10_hf/tokenizer_config.json: '{}'
      _actor/global_step15/mp_rank_00_model_states.pt: x
    expect: {checkpoints: '5:resumable 10:weights_only 15:incomplete'}
