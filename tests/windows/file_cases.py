"""Files, paths and the console: a trainer that is watched can save, and a run has one name however it is typed."""

import json
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

from wine import until, windows_path
from wine_programs import Job
from wine_trial import Trial

STILL_SECONDS = 1.7
ROWS = "".join(f"{{'loss': {2 / step}, 'learning_rate': 0.1, 'epoch': {step / 10}}}\n" for step in range(1, 5))


def _start_saving(trial: Trial) -> Job:
    trial.script("keep_saving.py")
    job = trial.start("python keep_saving.py run > train.log 2>&1")
    job.until("the first saves", lambda: _saves(job) > 3)
    return job


def _saves(job: Job) -> int:
    return job.output().count("'loss'")


def _refusals(trial: Trial) -> list[str]:
    """Wine has no opportunistic locks, so files that lie still are read plainly. A busy machine can stall the trainer
    for that long, and what is refused just then does not count."""
    notes = trial.work / "refused.txt"
    lines = notes.read_text().split("\n")[:-1] if notes.exists() else []
    return [line for line in lines if float(line.split()[0]) < STILL_SECONDS]


def _write_run(folder: Path) -> Path:
    folder.mkdir(parents=True)
    history = [{"loss": 2 / step, "step": step} for step in range(1, 5)]
    state = folder / "trainer_state.json"
    state.write_text(json.dumps({"global_step": 4, "max_steps": 4, "log_history": history}))
    os.utime(state, (1.7e9, 1.7e9))
    return folder


def a_plain_reader_breaks_a_trainer(trial: Trial) -> None:
    """Shows that the next case can fail."""
    job = _start_saving(trial)
    (trial.work / "reader.py").write_text(
        "import contextlib, time\n"
        "while True:\n"
        "    with contextlib.suppress(OSError), open('run/trainer_state.json') as state:\n"
        "        state.read()\n"
        "        time.sleep(0.005)\n"
        "    time.sleep(0.02)\n"
    )
    trial.start("python reader.py > reader.log 2>&1", "reader.log")
    job.until("a refused save", lambda: _refusals(trial))


def watching_breaks_no_trainer(trial: Trial) -> None:
    job = _start_saving(trial)
    run, log = trial.work / "run", trial.work / "train.log"
    watchers = [trial.follow("watch"), trial.follow("status", run, "--watch", "--json", "--log", log)]
    watchers += [trial.follow("log", log, "--follow"), trial.open_window(run)]
    watchers[1].until("the first status", watchers[1].output)
    first = _saves(job)
    while _saves(job) < first + 500 and job.is_running():
        trial.ask("status", run, "--log", log)
    trial.expect("the watchers run", [watcher.is_running() for watcher in watchers], [True] * 4)
    (trial.work / "stop").touch()
    trial.expect("the trainer's exit status", job.wait(), 0)
    trial.expect("refused calls", _refusals(trial), [])

    last = _saves(job)

    def shows_the_last_checkpoints() -> bool:
        seen = json.loads(watchers[1].output().splitlines()[-1])
        kept = [(each["step"], each["condition"]) for each in seen["checkpoints"] if each["step"]]
        return seen["step"] == last and kept[-1:] == [(last, "resumable")] and not seen["warnings"]

    until("the last step and checkpoint in the followed status", shows_the_last_checkpoints, 60)


def a_run_has_one_name(trial: Trial) -> None:
    run = _write_run(trial.work / "Runs" / "第一 Try")
    full = windows_path(run)
    wanted = full.replace("\\", "/")
    forms = [full.lower(), full.upper() + "\\", f"\\\\?\\{full}", full[2:], "C:Runs\\第一 Try", "runs/../RUNS/第一 try"]
    for typed in [*forms, f"/c{wanted[2:]}", "R*\\第?*", f'{full}"']:
        trial.expect_fields(typed, trial.json("status", typed), run_dir=wanted, step=4)
    trial.expect("the folder as it is shown", full in trial.ask("status", run), True)
    trial.ask("report", run, "--html", f"{full.upper()}\\page.html", exit_status=2)
    trial.ask("report", run, "--html", "报告.html")
    trial.expect("the pages", [page.name for page in trial.work.rglob("*.html")], ["报告.html"])


def a_path_may_be_long(trial: Trial) -> None:
    run = _write_run(trial.work.joinpath(*["a folder with a long name " + str(level) for level in range(14)]))
    trial.expect_fields("the run", trial.json("status", run), run_dir=windows_path(run).replace("\\", "/"), step=4)


def no_device_is_opened(trial: Trial) -> None:
    for typed in ("NUL", "con", r"\\.\pipe\x", r"\\.\C:", r"C:\windows\win.ini:stream", r"Q:\runs"):
        trial.expect(f"the output for {typed}", trial.ask("log", typed, exit_status=2), "")


def output_is_utf8_with_plain_line_ends(trial: Trial) -> None:
    log = trial.work / "train.log"
    log.write_bytes((ROWS + "正在加载通义千问模型的权重\n").replace("\n", "\r\n").encode("gbk"))
    trial.expect("a log in code page 936", trial.ask("log", log), ROWS + "正在加载通义千问模型的权重\n")
    trial.expect("doubled line ends in CSV", "\r\r" in trial.ask("scalars", log, "--csv"), False)
    for program in ("trainwatch-cli.exe", "trainwatch.exe"):
        trial.expect(f"{program} in Chinese", trial.run(trial.programs / program, "--help", "--lang", "zh")[:2], "用法")


def _in_a_console(trial: Trial, line: str, until_text: str, keys: bytes = b"") -> None:
    """Has cmd.exe run the line in a console that Wine draws on a terminal, and types the keys once the text shows."""
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    environment = trial.environment | {"WINEPATH": f"{windows_path(trial.programs)};{os.environ.get('WINEPATH', '')}"}
    command = ["setsid", "--ctty", "--wait", "wine", "cmd", "/c", *line.split()]
    program = subprocess.Popen(command, cwd=trial.work, env=environment, stdin=theirs, stdout=theirs, stderr=theirs)
    shown = bytearray()

    def shows_the_text() -> bool:
        with suppress(BlockingIOError):
            while True:
                shown.extend(os.read(ours, 65536))
        return until_text.encode() in shown

    until(f"{until_text} from {line}", shows_the_text, 60)
    os.write(ours, keys)
    until(f"the end of {line}", lambda: shows_the_text() and program.poll() is not None, 60)
    os.close(ours)
    os.close(theirs)


def a_console_shows_chinese(trial: Trial) -> None:
    _in_a_console(trial, "trainwatch-cli --help --lang zh", "用法")
    _in_a_console(trial, "start /wait /b trainwatch --help --lang zh", "用法")
    (trial.work / "train.log").write_text(ROWS + "通义千问\n")
    _in_a_console(trial, "trainwatch-cli log train.log --follow", "通义千问", b"\x03")


def a_closed_pipe_ends_it_silently(trial: Trial) -> None:
    log = trial.work / "long.log"
    log.write_text(ROWS * 50_000)
    command = ["wine", windows_path(trial.programs / "trainwatch-cli.exe"), "log", windows_path(log)]
    with subprocess.Popen(command, env=trial.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        assert program.stdout and program.stderr
        program.stdout.readline()
        program.stdout.close()
        trial.expect("the errors", program.stderr.read(), b"")


def programs_change_one_stored_file_at_once(trial: Trial) -> None:
    adders = [trial.follow("rules", "--add", f"loss below {number}") for number in range(1, 7)]
    trial.expect("the exit statuses", [adder.wait() for adder in adders], [0] * 6)
    listed = trial.ask("rules")
    trial.expect("the rules", [number for number in range(1, 7) if f"below {number}" not in listed], [])
