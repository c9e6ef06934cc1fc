"""The jobs, and what is done to each. `swift` and `others` name the two Python environments."""

import json
import re
import shlex
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import checks
from checks import MAX_STEPS
from harness import Job, Trial

TORCHRUN = "torchrun --nproc_per_node 2"
TRAINER_FLAGS = (
    f"--use_cpu true --learning_rate 1e-4 --max_steps {MAX_STEPS} --logging_steps 2 --per_device_train_batch_size 8 "
    "--gradient_accumulation_steps 1 --gradient_checkpointing false --report_to tensorboard"
)
SWIFT_FLAGS = (
    f"{TRAINER_FLAGS} --model models/tiny-qwen2 --model_type qwen2 --template qwen2_5 --torch_dtype float32 "
    "--check_model false --tuner_type full --split_dataset_ratio 0.01 --eval_steps 20 --save_steps 60 "
    "--dataloader_num_workers 1"
)
# Each case overrides the folder and the steps, so that reading only the file gives wrong answers.
LLAMA_FACTORY_YAML = """\
model_name_or_path: models/tiny-qwen2
stage: sft
do_train: true
finetuning_type: full
dataset: sft
dataset_dir: data
template: qwen
max_samples: 1000
output_dir: output/overridden
overwrite_output_dir: true
report_to: none
max_steps: 7
logging_steps: 2
save_steps: 100
per_device_train_batch_size: 8
learning_rate: 1.0e-4
use_cpu: true
dataloader_num_workers: 1
disable_gradient_checkpointing: true
"""


def script(name: str) -> str:
    return shlex.quote(str(Path(__file__).resolve().parent / "scripts" / name))


def follow_swift(trial: Trial, command: str, task_type: str, plotted: str) -> tuple[Job, Path]:
    job = trial.start("swift", f"{command} {SWIFT_FLAGS} --output_dir {trial.output_dir}")
    checks.starts(trial, job)
    checks.await_step(trial, job, 20, "eval_loss")
    (folder,) = trial.folder.glob("v0-*")
    checks.plots(trial, checks.is_followed(trial, job, folder, "ms-swift", task_type), plotted)
    trial.expect("Train bars", sum(line.startswith("Train:") for line in trial.ask("log", folder).split("\n")), 1)
    return job, folder


def swift_sft(trial: Trial) -> None:
    job, folder = follow_swift(trial, "swift sft --dataset data/sft.jsonl", "sft", "train/token_acc")
    checks.stops_after_checkpoint(trial, job, folder)
    checks.stops(trial, checks.resumes(trial, job, folder), folder)


def swift_dpo(trial: Trial) -> None:
    command = "swift rlhf --rlhf_type dpo --dataset data/dpo.jsonl"
    checks.stops(trial, *follow_swift(trial, command, "dpo", "train/rewards/margins"))


def swift_two_ranks(trial: Trial) -> None:
    command = "NPROC_PER_NODE=2 swift sft --dataset data/sft.jsonl --ddp_backend gloo"
    checks.stops(trial, *follow_swift(trial, command, "sft", "train/token_acc"))


def start_llama_factory(trial: Trial, variables: str = "", overrides: str = "") -> Job:
    (trial.work / "factory.yaml").write_text(LLAMA_FACTORY_YAML)
    overrides += f" output_dir={trial.output_dir} max_steps={MAX_STEPS}"
    job = trial.start("others", f"{variables} llamafactory-cli train factory.yaml {overrides}")
    checks.starts(trial, job)
    return job


def llama_factory(trial: Trial) -> None:
    """With no event file, the history is in trainer_log.jsonl, which overwrite_output_dir removes at each start."""
    job = start_llama_factory(trial)
    checks.is_followed(trial, job, trial.folder, "llamafactory", "sft")
    trial.expect("event files", list(trial.folder.rglob("events.*")), [])
    checks.stops_after_checkpoint(trial, job, trial.folder)
    for _ in range(2):  # The second command is made from the first, which already overrules the file.
        job = checks.resumes(trial, job, trial.folder)
        checks.stops(trial, job, trial.folder)


def llama_factory_two_ranks(trial: Trial) -> None:
    overrides = "stage=dpo pref_loss=orpo dataset=pairs report_to=tensorboard ddp_backend=gloo"
    job = start_llama_factory(trial, "FORCE_TORCHRUN=1 NPROC_PER_NODE=2", overrides)
    checks.plots(trial, checks.is_followed(trial, job, trial.folder, "llamafactory", "orpo"), "train/rewards/margins")
    checks.stops(trial, job, trial.folder)


def trl_sft(trial: Trial) -> None:
    source = "--model_name_or_path models/tiny-qwen2 --dataset_name data/plain --bf16 false"
    job = trial.start("swift", f"trl sft {source} {TRAINER_FLAGS} --output_dir {trial.output_dir}")
    checks.starts(trial, job)
    checks.is_followed(trial, job, trial.folder, "hf-trainer", "sft")
    checks.stops(trial, job, trial.folder)


def follow_plain_script(trial: Trial, launcher: str) -> Job:
    job = trial.start("swift", f"{launcher} {script('plain_trainer.py')} {trial.name}")
    status = checks.is_followed(trial, job, trial.folder, "hf-trainer", None)
    lines = re.findall(r"STEP: (\d+), data_time: (\S+), model_time: (\S+)\n", job.output())
    printed = [{"step": int(step), "data_time": float(data), "model_time": float(model)} for step, data, model in lines]
    for role in ("data_time", "model_time"):
        step, value = status["metrics"][status["roles"][role]]["last"]
        of_ranks = [line[role] for line in printed if line["step"] == step]
        trial.expect(f"{role} of {value} at step {step} is among {of_ranks}", round(value, 4) in of_ranks, True)
        checks.plots(trial, status, status["roles"][role])
    shares = [line["data_time"] / (line["data_time"] + line["model_time"]) for line in printed]
    share = status["efficiency"]["data_wait_share"]
    trial.expect(f"data_wait_share of {share} is among the steps' own", min(shares) <= share <= max(shares), True)
    return job


def script_suspended_and_killed(trial: Trial) -> None:
    job = follow_plain_script(trial, "python")
    checks.stalls_while_suspended(trial, job, trial.folder)
    trial.expect("processes", job.pids(), {job.top()})
    job.shell.kill()  # First, or the shell would write "Killed" into the log.
    job.send(signal.SIGKILL)
    outcome = trial.json("wait", trial.folder, "--timeout", 30, exit_status=3)
    for what, status in (("wait", outcome), ("status", trial.json("status", trial.folder))):
        trial.expect(f"{what} after SIGKILL", (status["state"], checks.alarms(status)), ("ended", []))
    trial.expect("timing roles that ended with the job", {"data_time", "model_time"} - set(status["roles"]), set())


def script_two_ranks_nan(trial: Trial) -> None:
    job = follow_plain_script(trial, TORCHRUN)
    trial.inject("nan")
    checks.is_stopped_by_guard(trial, job, trial.folder, "non_finite")


def script_exception_and_resume(trial: Trial) -> None:
    flags = f"{TRAINER_FLAGS} --ddp_backend gloo --save_steps 30 --output_dir {trial.output_dir}"
    job = trial.start("swift", f"{TORCHRUN} {script('parsed_trainer.py')} {flags}")
    checks.is_followed(trial, job, trial.folder, "hf-trainer", None, step=34)
    trial.inject("exception")
    outcome = trial.json("wait", trial.folder, "--timeout", 60, exit_status=3)
    job.shell.wait(60)
    message = "ValueError: a sample has no label"
    line = next(number for number, text in enumerate(job.output().split("\n"), 1) if f"[rank1]: {message}" in text)
    for what, status in (("wait", outcome), ("status", trial.json("status", trial.folder))):
        cause, *fallout = checks.alarms(status) or [{}]
        trial.expect(f"{what}: state and further alarms", (status["state"], fallout), ("failed", []))
        trial.expect(f"{what}: first finding", status["findings"][:1], [cause])
        trial.expect_fields(f"{what}: cause", cause, kind="exception", rank=1, file=str(job.log), line=line)
        trial.expect(f"{what}: the evidence quotes the exception", message in cause.get("evidence", ""), True)
    trial.inject("")
    checks.stops(trial, checks.resumes(trial, job, trial.folder), trial.folder)


def sacred(trial: Trial) -> None:
    """The guard passes over the callback's false zeros, and acts on true ones."""
    words = f"with name={trial.name} max_steps={MAX_STEPS} -F {trial.output_dir} --beat-interval 1"
    job = trial.start("others", f"python {script('sacred_trainer.py')} {words}")
    folder = trial.folder / "1"
    status = checks.is_followed(trial, job, folder, "sacred", None)
    # Were the loss taken from the console, which has no false zeros, the guard would have nothing to pass over.
    trial.expect("the loss's tag", status["roles"]["loss"], "loss")
    trial.expect("the console's copy of the loss", status["metrics"].get("train/loss"), None)
    trial.expect("event files", list(trial.folder.rglob("events.*")), [])
    checks.is_spared_by_guard(trial, job, folder, seconds=8)
    trial.inject("zero")
    checks.is_stopped_by_guard(trial, job, folder, "zero_loss")

    # A step's first entry is its training log, and the others are from evaluations.
    stored = json.loads((folder / "metrics.json").read_text())["loss"]
    true: dict[int, Any] = {}
    for step, value in zip(stored["steps"], stored["values"], strict=True):
        true.setdefault(step, value)
    scalars = trial.json("scalars", folder)
    trial.expect("the loss", dict(scalars["scalars"]["loss"][: len(true)]), true)
    false_zeros = len(stored["values"]) - len(true)
    trial.expect("the callback wrote false zeros", false_zeros > len(true), True)
    trial.expect("set aside", [value for _, value in scalars["set_aside"].get("loss", [])], [0] * false_zeros)


CASES: dict[str, Callable[[Trial], None]] = {
    case.__name__.replace("_", "-"): case
    for case in (
        swift_sft,
        swift_dpo,
        swift_two_ranks,
        llama_factory,
        llama_factory_two_ranks,
        trl_sft,
        script_suspended_and_killed,
        script_two_ranks_nan,
        script_exception_and_resume,
        sacred,
    )
}
