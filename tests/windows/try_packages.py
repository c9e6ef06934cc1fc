"""Installs Trainwatch as a user does, runs every case on the installed programs, upgrades them, and uninstalls them.

Usage, inside packaging/windows/in_wine.sh: try_packages.py PACKAGES-FOLDER BUILD-BIN-FOLDER [CASES]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

PREFIX = Path(os.environ["WINEPREFIX"])
ENVIRONMENT_KEY = r"HKCU\Environment"
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Trainwatch"
LOGIN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
# Longer than any text that NSIS can hold, and with a variable that must not be expanded.
USERS_PATH = ";".join([r"%USERPROFILE%\工具", *(rf"C:\tools\number {number}" for number in range(100))])


def wine(*command: str | Path, status: int = 0) -> str:
    done = subprocess.run(["wine", *command], input=b"", capture_output=True, timeout=300)
    assert done.returncode == status, f"{command} exited with {done.returncode}: {done.stderr!r}"
    return done.stdout.decode(errors="replace")


def registry_value(key: str, name: str) -> str | None:
    """Read from an export, since `reg query` prints in the console's code page."""
    exported = PREFIX / "drive_c/exported.reg"
    if subprocess.run(["wine", "reg", "export", key, r"C:\exported.reg", "/y"], capture_output=True).returncode != 0:
        return None
    text = re.sub(r"\\\n +", "", exported.read_text(encoding="utf-16"))
    if expandable := re.search(rf'^"{name}"=hex\(2\):(.*)$', text, re.MULTILINE | re.IGNORECASE):
        return bytes.fromhex(expandable[1].replace(",", "")).decode("utf-16-le").rstrip("\0")
    plain = re.search(rf'^"{name}"=(".*")$', text, re.MULTILINE | re.IGNORECASE)
    return str(json.loads(plain[1])) if plain else None


def wait_until(what: str, is_true: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not is_true():
        assert time.monotonic() < deadline, f"Waited in vain until {what}."
        time.sleep(0.5)


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def shortcuts() -> list[Path]:
    return list(
        (PREFIX / "drive_c/users").glob("*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Trainwatch.lnk")
    )


def install(setup: Path) -> Path:
    wine("reg", "add", ENVIRONMENT_KEY, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", USERS_PATH, "/f")
    wine(setup, "/S")
    location = registry_value(UNINSTALL_KEY, "InstallLocation") or ""
    assert location.endswith(r"\AppData\Local\Programs\Trainwatch"), location
    assert registry_value(ENVIRONMENT_KEY, "Path") == f"{USERS_PATH};{location}"
    assert len(shortcuts()) == 1
    return PREFIX / "drive_c" / location[3:].replace("\\", "/")


def try_zip(archive: Path, installed: Path) -> None:
    place = PREFIX / "drive_c/我的 程序"
    shutil.unpack_archive(archive, place)
    assert files_in(place / "Trainwatch") == files_in(installed) - {Path("uninstall-trainwatch.exe")}
    wine(place / "Trainwatch/trainwatch.exe", "--demo", "--lang", "zh", "--screenshot", r"C:\portable.png")
    assert (PREFIX / "drive_c/portable.png").read_bytes().startswith(b"\x89PNG")


def try_upgrade(setup: Path, installed: Path) -> None:
    cli = installed / "trainwatch-cli.exe"
    before = files_in(installed), registry_value(ENVIRONMENT_KEY, "Path")
    wine(cli, "watch", "--at-login", "on")
    # Under Wine the watcher would keep a pipe open.
    subprocess.run(
        ["wine", cli, "watch", "--background"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    wine(setup, "/S", status=2)
    assert json.loads(wine(cli, "watch", "--status", "--json"))["watching"], "The installer ended the watcher."
    wine(cli, "watch", "--end")
    wait_until("the upgrade works", lambda: subprocess.run(["wine", setup, "/S"]).returncode == 0)
    assert (files_in(installed), registry_value(ENVIRONMENT_KEY, "Path")) == before
    assert json.loads(wine(cli, "watch", "--status", "--json"))["at_login"]


def try_uninstall(installed: Path) -> None:
    (installed / "docs/notes.txt").write_text("the user's own")
    assert registry_value(LOGIN_KEY, "Trainwatch watcher")
    wine(installed / "uninstall-trainwatch.exe", "/S")  # It goes on in a copy of itself.
    wait_until("the login entry is gone", lambda: registry_value(LOGIN_KEY, "Trainwatch watcher") is None)
    assert files_in(installed) == {Path("docs/notes.txt")}
    assert registry_value(ENVIRONMENT_KEY, "Path") == USERS_PATH
    assert registry_value(UNINSTALL_KEY, "InstallLocation") is None
    assert not shortcuts()


def try_occupied_folder(setup: Path) -> None:
    readme = PREFIX / "drive_c/tools/README.md"
    readme.parent.mkdir()
    readme.write_text("the user's own")
    wine(setup, "/S", r"/D=C:\tools")
    assert readme.read_text() == "the user's own"
    assert (readme.parent / "Trainwatch/trainwatch.exe").exists()


def main() -> None:
    packages, helpers, cases = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:]
    setup = max(packages.glob("*-windows-*-setup.exe"), key=os.path.getmtime)
    installed = install(setup)
    try_zip(setup.with_name(setup.name.replace("-setup.exe", ".zip")), installed)
    print("The installer and the zip work.", flush=True)
    status = subprocess.run(
        [sys.executable, Path(__file__).with_name("windows_test.py"), installed, "--helpers", helpers, *cases]
    ).returncode
    try_upgrade(setup, installed)
    try_uninstall(installed)
    try_occupied_folder(setup)
    print("Upgrading and uninstalling work.")
    sys.exit(status)


if __name__ == "__main__":
    main()
