"""Stands in for ssh.exe or wsl.exe, by the name under which it is started. Both lead to an sshd on loopback.

ssh.exe follows the source of Win32-OpenSSH, and wsl.exe that of WSL. The settings are in `settings.json` beside it.
"""

import getopt
import importlib
import json
import os
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

HERE = Path(sys.argv[0]).parent
SETTINGS = json.loads((HERE / "settings.json").read_text("utf-8"))
OPTIONS = {"connecttimeout", "serveraliveinterval", "serveralivecountmax", "clearallforwardings", "remotecommand"}
OPTIONS |= {"controlmaster", "controlpath", "loglevel", "batchmode"}


def fail(message: str) -> NoReturn:
    os.write(2, f"{message}\r\n".encode())
    os._exit(255)


def note(name: str, text: str = "") -> None:
    with (HERE / name).open("a", encoding="utf-8") as file:
        file.write(f"{text}\n")


def in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def run_there(command: str, passphrase: Callable[[], str]) -> NoReturn:
    paramiko: Any = importlib.import_module("paramiko")
    try:
        key = paramiko.Ed25519Key(filename=SETTINGS["key"])
    except paramiko.PasswordRequiredException:
        try:
            key = paramiko.Ed25519Key(filename=SETTINGS["key"], password=passphrase())
        except paramiko.SSHException:
            fail(f"{SETTINGS['user']}@box: Permission denied (publickey).")
    transport = paramiko.Transport(("127.0.0.1", SETTINGS["port"]))
    transport.connect(username=SETTINGS["user"], pkey=key)
    channel = transport.open_session()
    channel.exec_command(command)

    def send_input() -> None:
        while data := os.read(0, 65536):
            channel.sendall(data)
        channel.shutdown_write()

    in_background(send_input)
    while data := channel.recv(1 << 20):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    os._exit(channel.recv_exit_status())


def ask(prompt: str) -> str:
    is_forced = SETTINGS["release"] != "8.1" and os.environ.get("SSH_ASKPASS_REQUIRE") == "force"
    if not is_forced and not os.environ.get("DISPLAY"):
        fail("This question would have gone to a console that nobody sees.")
    # ssh.exe reads variables in the ANSI code page, and takes them for UTF-8.
    program = os.environ["SSH_ASKPASS"].encode("mbcs", "replace").decode("utf-8", "replace")
    note("questions", prompt.splitlines()[0])
    try:
        done = subprocess.run([program, prompt], stdout=subprocess.PIPE)
    except OSError:
        os.write(2, b"CreateProcessW failed error:2\r\nssh_askpass: posix_spawnp: No such file or directory\r\n")
        return ""
    answer = "".join(done.stdout.decode().splitlines()[:1]) if done.returncode == 0 else ""
    note("answers", answer)
    return answer


def ssh() -> NoReturn:
    flags, (host, command) = getopt.getopt(sys.argv[1:], "Txvo:")
    options = dict(value.lower().split("=", 1) for flag, value in flags if flag == "-o")
    note("logins")
    if unknown := set(options) - OPTIONS:
        fail(f"command-line: line 0: Bad configuration option: {unknown.pop()}")
    if options.get("controlpath") != "none":  # As with a configuration that was copied from Linux.
        fail("getsockname failed: Not a socket")
    if host != "box":
        fail(f"ssh: Could not resolve hostname {host}: No such host is known. ")
    may_ask = options.get("batchmode") != "yes"
    if not (HERE / "known").exists():
        question = (
            "The authenticity of host 'box (127.0.0.1)' can't be established.\n"
            f"ED25519 key fingerprint is {SETTINGS['fingerprint']}.\n"
            "Are you sure you want to continue connecting (yes/no/[fingerprint])? "
        )
        if not may_ask or ask(question) != "yes":
            fail("Host key verification failed.")
        note("known")
    run_there(command, lambda: ask(f"Enter passphrase for key '{SETTINGS['key']}': ") if may_ask else "")


def wsl() -> NoReturn:
    """Its one distribution runs while the file `attached` is fresh. Each client keeps it so, as a case's terminal."""
    attached = HERE / "attached"
    encoding = "utf-8" if SETTINGS["release"] != "inbox" and os.environ.get("WSL_UTF8") == "1" else "utf-16-le"
    if sys.argv[1:] == ["--list", "--running", "--quiet"]:
        is_running = attached.exists() and time.time() - attached.stat().st_mtime < SETTINGS["idle_seconds"]
        os.write(1, ("docker-desktop\r\n" + "Ubuntu\r\n" * is_running).encode(encoding))
        note("lists")
        os._exit(0)
    if [word.lower() for word in sys.argv[1:4]] != ["-d", "ubuntu", "--exec"]:
        os.write(1, "不存在具有所提供名称的分发。\r\n".encode(encoding))
        os._exit(255)

    def stay_attached() -> None:
        while True:
            attached.touch()
            time.sleep(0.5)

    note("logins")
    in_background(stay_attached)
    run_there(shlex.join(["exec", SETTINGS["relay"], "-c", '"$@"; exit', "sh", *sys.argv[4:]]), str)


(ssh if Path(sys.argv[0]).stem == "ssh" else wsl)()
