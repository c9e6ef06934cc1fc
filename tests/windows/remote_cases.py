"""Linux jobs seen from Windows: through a stand-in for ssh.exe or wsl.exe, and a real sshd on loopback."""

import getpass
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from wine import until, windows_path
from wine_trial import PYTHON, SCRIPTS, Trial

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from loopback_ssh import sshd

LAUNCHER = PYTHON.parent / "lib/python3.11/site-packages/pip/_vendor/distlib/t64.exe"
IDLE_SECONDS = 15
WSL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss"
# The carriage return and the Ctrl-Z would not survive a pipe in text mode.
TRAINER = r"""
import json, os, sys, time
os.makedirs(sys.argv[-1])
print("开始 \x1a a\r", flush=True)
with open(f"{sys.argv[-1]}/logging.jsonl", "w") as figures:
    for step in range(1, 9000):
        row = {"loss": 1 + 9 / step, "epoch": step / 9000, "global_step/max_steps": f"{step}/9000"}
        print(json.dumps(row), file=figures, flush=True)
        print(row, flush=True)
        time.sleep(0.2)
"""


@contextmanager
def _server(trial: Trial, program: str, release: str) -> Iterator[tuple[Path, Path]]:
    """Puts the stand-in on the PATH. Gives its folder, and the server's home."""
    folder = trial.home / "OpenSSH"
    folder.mkdir()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as contents:
        contents.write(SCRIPTS / "ssh_and_wsl.py", "__main__.py")
    (folder / program).write_bytes(
        LAUNCHER.read_bytes() + f'#!"{windows_path(PYTHON)}"\n'.encode() + archive.getvalue()
    )
    trial.environment["WINEPATH"] = f"{windows_path(folder)};{trial.environment.get('WINEPATH', '')}"
    with tempfile.TemporaryDirectory() as scratch, sshd(Path(scratch) / "home") as client:
        home = client.parent
        (home / "Relay(1)").symlink_to("/bin/sh")
        shutil.copy(home / "user", folder / "id_ed25519")
        settings = {
            "release": release,
            "port": int(re.findall(r":(\d+)", (home / "server").read_text())[0]),
            "user": getpass.getuser(),
            "key": windows_path(folder / "id_ed25519"),
            "fingerprint": subprocess.check_output(["ssh-keygen", "-lf", home / "host"], text=True).split()[1],
            "relay": str(home / "Relay(1)"),
            "idle_seconds": IDLE_SECONDS,
        }
        (folder / "settings.json").write_text(json.dumps(settings))
        yield folder, home


def _start_job(trial: Trial, home: Path, output: str, shell: Path = Path("/bin/sh")) -> subprocess.Popen[bytes]:
    (home / "swift").write_text(TRAINER)
    line = '"$0" swift sft --add_version false --output_dir "$1" >"$1.log" 2>&1; exit'
    job = subprocess.Popen([shell, "-c", line, sys.executable, output], cwd=home, env=trial.environment)
    until("the job's first steps", lambda: (home / output / "logging.jsonl").exists())
    return job


def _lines(file: Path) -> list[str]:
    return file.read_text().splitlines() if file.exists() else []


def watches_and_stops_a_linux_job(trial: Trial) -> None:
    with _server(trial, "ssh.exe", "9.5") as (folder, home):
        (folder / "known").touch()
        shutil.copy(trial.programs / "trainwatch-cli.exe", trial.work / "ssh.exe")  # It must not be taken for ssh.
        name = "输出 a\\b"
        job, neighbour = _start_job(trial, home, name), _start_job(trial, home, "other")
        tasks = trial.json("tasks", "--host", "box")
        trial.expect("the folders", {task["run_dir"] for task in tasks}, {str(home / name), str(home / "other")})
        trial.expect_fields("the run", trial.json("status", f"box:{name}"), state="running", max_steps=9000)
        trial.expect("the log's start", "开始" in trial.ask("log", f"box:{name}"), True)
        trial.ask("stop", f"box:{name}", "--yes")
        trial.expect("the job's end", job.wait(30), 128 + 15)
        trial.expect("the neighbour's end", neighbour.poll(), None)
        trial.expect_fields("the stopped run", trial.json("status", f"box:{name}"), state="stopped")


def asks_the_questions_of_ssh_in_a_dialog(trial: Trial) -> None:
    passphrase = "open 芝麻"
    installed = trial.home / "程序"  # As under the folder of a user with a Chinese name.
    installed.mkdir()
    for entry in trial.programs.iterdir():
        if "test" not in entry.name:
            (installed / entry.name).symlink_to(entry)
    trial.programs = installed

    def visible_dialogs() -> set[bytes]:
        search = ["xdotool", "search", "--onlyvisible", "--name", "^Trainwatch$"]
        return set(subprocess.run(search, capture_output=True).stdout.split()) - {window.id}

    def focus_question(number: int) -> None:
        until("ssh's question", lambda: len(_lines(folder / "questions")) == number)
        dialog = until("its dialog", visible_dialogs).pop().decode()
        window.send("windowraise", dialog, "windowfocus", "--sync", dialog)

    with _server(trial, "ssh.exe", "8.1") as (folder, home):
        subprocess.check_output(["ssh-keygen", "-p", "-a1", "-N", passphrase, "-f", folder / "id_ed25519"])
        _start_job(trial, home, "输出")
        window = trial.open_window("box:输出")
        # Wine misreads the keys that xdotool makes up for Chinese characters, so the passphrase is pasted.
        subprocess.run(
            ["xclip", "-selection", "clipboard"],
            input=passphrase.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=trial.environment,
            check=True,
        )
        focus_question(1)
        window.capture(trial.picture("host-key"))
        window.send("key", "Tab", "space")
        focus_question(2)
        window.send("key", "ctrl+v")
        window.capture(trial.picture("passphrase"))
        window.send("key", "Return")
        until("the answer", lambda: len(_lines(folder / "answers")) == 2)
        trial.expect("the answers", _lines(folder / "answers"), ["yes", passphrase])
        catalogue = trial.home / "data/trainwatch/hosts/box.json"
        window.until("the run", lambda: catalogue.exists() and "输出" in catalogue.read_text())
        window.capture(trial.picture("connected"))
        trial.expect("the logins", len(_lines(folder / "logins")), 1)


def finds_wsl_and_lets_it_sleep(trial: Trial) -> None:
    with _server(trial, "wsl.exe", "inbox") as (folder, home), ExitStack() as cleaning:
        trial.ask("tasks")
        trial.expect("the calls of wsl.exe while no distribution is installed", _lines(folder / "lists"), [])
        trial.run("reg", "add", rf"{WSL_KEY}\{{1}}", "/v", "DistributionName", "/d", "Ubuntu", "/f")
        cleaning.callback(trial.run, "reg", "delete", WSL_KEY, "/f")
        attached = folder / "attached"
        job = _start_job(trial, home, "输出", home / "Relay(1)")
        attached.touch()
        trial.expect("the hint", re.findall(r"wsl/\S+", trial.ask("tasks")), ["wsl/Ubuntu"])
        window = trial.open_window()
        catalogue = trial.home / "data/trainwatch/hosts/wsl%2FUbuntu.json"

        def is_found() -> bool:
            attached.touch()  # For the wsl.exe that runs the job.
            return catalogue.exists() and "输出" in catalogue.read_text()

        window.until("the job", is_found)
        share = r"\\wsl.localhost\ubuntu" + str(home / "输出").replace("/", "\\")
        trial.expect_fields("the run", trial.json("status", share), state="running", host="wsl/Ubuntu")
        window.capture(trial.picture("awake"))
        trial.ask("stop", "wsl/Ubuntu:输出", "--yes")
        job.wait(30)

        window.until("WSL to stop", lambda: time.time() - attached.stat().st_mtime > IDLE_SECONDS)
        logins, lists = len(_lines(folder / "logins")), len(_lines(folder / "lists"))
        window.until("more lists", lambda: len(_lines(folder / "lists")) > lists + 6)
        trial.expect("the connections", len(_lines(folder / "logins")), logins)
        window.capture(trial.picture("asleep"))
