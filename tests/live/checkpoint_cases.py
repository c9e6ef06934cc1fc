"""Resuming, saving on SIGTERM, and several launches that share a folder or a configuration file."""

import json
import signal
import time
from collections.abc import Callable
from pathlib import Path

import checks
from cases import LLAMA_FACTORY_YAML, SWIFT_FLAGS, TORCHRUN, TRAINER_FLAGS, script
from checks import MAX_STEPS
from harness import Job, Trial

TRL_FLAGS = f"{TRAINER_FLAGS} --model_name_or_path models/tiny-qwen2 --bf16 false --save_steps 30"
RUINED_YAML = "stage: [this file has been edited for another job\n"


def write_yaml(trial: Trial, settings: dict[str, object], name: str = "") -> Path:
    file = trial.work / (name or f"{trial.name}.yaml")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{key}: {value}\n" for key, value in settings.items()))
    return file


def settings_of(flags: str) -> dict[str, object]:
    words = flags.split()
    return {name.removeprefix("--"): value for name, value in zip(words[::2], words[1::2], strict=True)}


def factory_settings(trial: Trial, **changes: object) -> dict[str, object]:
    usual = dict(line.split(": ") for line in LLAMA_FACTORY_YAML.splitlines())
    return usual | {"output_dir": trial.output_dir, "max_steps": MAX_STEPS} | changes


def stops_with_a_checkpoint(trial: Trial, job: Job, folder: Path) -> None:
    job.until("the task", lambda: trial.tasks(job))
    checks.await_step(trial, job, 2)
    checks.stops_after_checkpoint(trial, job, folder)


def resumes_without_its_file(trial: Trial, job: Job, folder: Path, file: Path) -> Job:
    file.write_text(RUINED_YAML)
    trial.expect(
        "the command names the file", file.name in (trial.json("status", folder)["resume_command"] or ""), False
    )
    resumed = checks.resumes(trial, job, folder)
    checks.stops(trial, resumed, folder)
    return resumed


def newer_trl(trial: Trial) -> str:
    return f"PYTHONPATH={trial.environments / 'newer-trl'} trl"


def swift_adapter_from_a_file(trial: Trial) -> None:
    changes = {"tuner_type": "lora", "dataset": "[data/sft.jsonl]", "output_dir": trial.output_dir}
    file = write_yaml(trial, settings_of(SWIFT_FLAGS) | changes)
    job = trial.start("swift", f"swift sft {file.name}")
    folder = job.until("its folder", lambda: list(trial.folder.glob("v0-*")))[0]
    stops_with_a_checkpoint(trial, job, folder)
    resumes_without_its_file(trial, job, folder, file)


def llama_factory_value_with_blanks(trial: Trial) -> None:
    """It splits its arguments at blanks when it starts torchrun, so the command has to write a new file."""
    system = "Repeat what you're told"
    file = write_yaml(trial, factory_settings(trial, default_system=system))
    job = trial.start("others", f"FORCE_TORCHRUN=1 NPROC_PER_NODE=1 llamafactory-cli train {file.name}")
    stops_with_a_checkpoint(trial, job, trial.folder)
    resumed = resumes_without_its_file(trial, job, trial.folder, file)
    trial.expect("the resumed job's sample has the prompt", system in resumed.output(), True)


def dies_unseen(trial: Trial, job: Job) -> None:
    """Trainwatch looks only after the job has died."""
    job.until("a second checkpoint", lambda: len(list(trial.folder.glob("checkpoint-*/trainer_state.json"))) > 1)
    trial.clean_up()


def llama_factory_unseen(trial: Trial) -> None:
    """The web UI starts the trainer in this way."""
    file = write_yaml(trial, factory_settings(trial, save_steps=40), f"{trial.output_dir}/training_args.yaml")
    dies_unseen(trial, trial.start("others", f"llamafactory-cli train {file}"))
    checks.offers_no_command(trial, trial.folder, "The command that started this run is not known")


def swift_unseen(trial: Trial) -> None:
    """The command is then made from the one that ms-swift prints."""
    trial.folder.mkdir(parents=True)
    own = f"--dataset data/sft.jsonl --save_steps 20 --add_version false --output_dir {trial.output_dir}"
    job = trial.start("swift", f"swift sft {SWIFT_FLAGS} {own} > {trial.output_dir}/run.log 2>&1")
    dies_unseen(trial, job)
    note = trial.json("status", trial.folder)["resume_note"] or ""
    trial.expect(f"the working folder in {note!r}", "Run it in the job's folder" in note, True)
    checks.stops(trial, checks.resumes(trial, job, trial.folder, place=trial.work), trial.folder)


def trains_reward_model(trial: Trial, tuning: str) -> None:
    changes = {"stage": "rm", "dataset": "pairs", "finetuning_type": tuning, "save_steps": 40}
    file = write_yaml(trial, factory_settings(trial, **changes))
    stops_with_a_checkpoint(trial, trial.start("others", f"llamafactory-cli train {file.name}"), trial.folder)
    checks.offers_no_command(trial, trial.folder, "cannot resume this kind of training")


def llama_factory_reward_model(trial: Trial) -> None:
    trains_reward_model(trial, "full")


def llama_factory_reward_adapter(trial: Trial) -> None:
    trains_reward_model(trial, "lora")


def trl_older(trial: Trial) -> None:
    job = trial.start("swift", f"trl sft {TRL_FLAGS} --dataset_name data/plain --output_dir {trial.output_dir}")
    stops_with_a_checkpoint(trial, job, trial.folder)
    checks.offers_no_command(trial, trial.folder, "This version of TRL ignores")


def resume_trl_from_a_file(trial: Trial, **changes: object) -> None:
    own = {"dataset_name": "data/plain", "output_dir": trial.output_dir}
    file = write_yaml(trial, settings_of(TRL_FLAGS) | own | changes)
    job = trial.start("swift", f"{newer_trl(trial)} sft --config {file.name}")
    stops_with_a_checkpoint(trial, job, trial.folder)
    resumes_without_its_file(trial, job, trial.folder, file)
    arguments = trial.json("status", trial.folder)["arguments"]
    trial.expect("the resumed job's max_length", arguments["max_length"], json.loads(str(changes["max_length"])))


def trl_newer(trial: Trial) -> None:
    resume_trl_from_a_file(trial, max_length=64)


def trl_newer_null_setting(trial: Trial) -> None:
    """No flag can say null, and the default is 1024."""
    resume_trl_from_a_file(trial, max_length="null")


def trl_distillation(trial: Trial) -> None:
    own = "--teacher_model_name_or_path models/tiny-teacher --dataset_name data/prompts --max_completion_length 4"
    job = trial.start("swift", f"{newer_trl(trial)} distillation {TRL_FLAGS} {own} --output_dir {trial.output_dir}")
    checks.starts(trial, job)
    stops_with_a_checkpoint(trial, job, trial.folder)
    checks.stops(trial, checks.resumes(trial, job, trial.folder), trial.folder)


def script_bare_train(trial: Trial) -> None:
    flags = f"{TRAINER_FLAGS} --save_steps 30 --output_dir {trial.output_dir}"
    stops_with_a_checkpoint(trial, trial.start("swift", f"python {script('bare_trainer.py')} {flags}"), trial.folder)
    checks.offers_no_command(trial, trial.folder, "does not pass --resume_from_checkpoint")


def script_saves_on_sigterm(trial: Trial) -> None:
    """The save outlasts both Stop's default grace and torchrun's own, with loader workers and restarts allowed."""
    flags = f"{TRAINER_FLAGS} --ddp_backend gloo --save_steps {MAX_STEPS} --output_dir {trial.output_dir}"
    flags += " --enable_jit_checkpoint true --dataloader_num_workers 1"
    job = trial.start("swift", f"{TORCHRUN} --max_restarts 3 {script('parsed_trainer.py')} {flags}")
    step = checks.is_followed(trial, job, trial.folder, "hf-trainer", None)["step"]
    trial.inject("slow_save")
    began = time.monotonic()
    trial.ask("stop", trial.folder, "--yes")
    trial.expect("the stop outlasted the grace", time.monotonic() - began > 35, True)
    trial.expect("processes left", job.pids(), set())
    saved = [(c["step"] >= step, c["condition"]) for c in trial.json("status", trial.folder)["checkpoints"]]
    trial.expect("checkpoints: whether each is new, and its condition", saved, [(True, "resumable")])
    trial.expect("launches", len(list(trial.folder.rglob("events.*"))), 1)
    trial.inject("")
    resumed = checks.resumes(trial, job, trial.folder)
    # Ranks that begin that save at different steps wait for each other for ever, and Stop gives a save five minutes.
    trial.ask("stop", trial.folder, "--yes", "--grace", 10)
    trial.expect("processes left", resumed.pids(), set())


def rerun_into_one_folder(trial: Trial) -> None:
    def train(steps: int, rate: float) -> None:
        flags = f"{TRAINER_FLAGS} --max_steps {steps} --learning_rate {rate} --save_steps 20"
        job = trial.start("swift", f"python {script('parsed_trainer.py')} {flags} --output_dir {trial.output_dir}")
        trial.expect("the job's exit status", job.shell.wait(300), 0)

    train(60, 1e-3)
    train(30, 1e-5)
    status = trial.json("status", trial.folder)
    trial.expect_fields("the new run", status, state="finished", step=30, max_steps=30)
    trial.expect("its learning rate", status["arguments"]["learning_rate"], 1e-5)
    steps = [step for step, _ in trial.json("scalars", trial.folder)["scalars"]["train/loss"]]
    trial.expect("its points", steps, list(range(2, 31, 2)))
    trial.expect("its checkpoints", [checkpoint["step"] for checkpoint in status["checkpoints"]], [20, 30])
    runs = {run["run_dir"]: (run["step"], run["max_steps"]) for run in trial.json("runs", trial.folder)}
    trial.expect("runs", runs, {str(trial.folder): (30, 30), f"{trial.folder}#1": (60, 60)})


def edited_yaml_and_stop(trial: Trial) -> None:
    """Job A runs on while its file is edited to launch job B, which ends."""
    file = write_yaml(trial, factory_settings(trial, learning_rate="2.0e-4"))
    first = trial.start("others", f"llamafactory-cli train {file.name}")
    checks.is_followed(trial, first, trial.folder, "llamafactory", "sft")
    first.send(signal.SIGSTOP)  # Leaves the processor to B.
    other = Path(f"{trial.folder}-b")
    write_yaml(trial, factory_settings(trial, learning_rate="5.0e-3", output_dir=other, max_steps=4))
    trial.expect("B's exit status", trial.start("others", f"llamafactory-cli train {file.name}").shell.wait(300), 0)
    first.send(signal.SIGCONT)
    trial.expect_fields("B", trial.json("status", other), state="finished", task=None)
    trial.ask("stop", other, "--yes", exit_status=1)
    trial.expect("A's exit status after the stop of B's folder", first.shell.poll(), None)
    trial.expect("A's task", (trial.json("status", trial.folder)["task"] or {}).get("pid"), first.top())
    checks.stops_after_checkpoint(trial, first, trial.folder)
    command = trial.json("status", trial.folder)["resume_command"] or ""
    for setting in ("--learning_rate 2e-04 ", f"--output_dir {trial.output_dir} "):
        trial.expect(f"{setting}in {command}", setting in command, True)
    checks.stops(trial, checks.resumes(trial, first, trial.folder), trial.folder)


CHECKPOINT_CASES: dict[str, Callable[[Trial], None]] = {
    case.__name__.replace("_", "-"): case
    for case in (
        swift_adapter_from_a_file,
        swift_unseen,
        llama_factory_value_with_blanks,
        llama_factory_unseen,
        llama_factory_reward_model,
        llama_factory_reward_adapter,
        trl_older,
        trl_newer,
        trl_newer_null_setting,
        trl_distillation,
        script_bare_train,
        script_saves_on_sigterm,
        rerun_into_one_folder,
        edited_yaml_and_stop,
    )
}
