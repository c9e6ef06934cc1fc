"""Does to Trainwatch what Explorer does on real Windows. The first argument names the action."""

import ctypes
import json
import subprocess
import sys
import time
from pathlib import Path

assert sys.platform == "win32"
import winreg  # noqa: E402

CURRENT_VERSION = r"Software\Microsoft\Windows\CurrentVersion"
ENTRY = "Trainwatch watcher"
HWND_BROADCAST = 0xFFFF
WM_QUERYENDSESSION, WM_ENDSESSION, WM_SETTINGCHANGE, WM_APP = 0x11, 0x16, 0x1A, 0x8000
ENDSESSION_LOGOFF = 0x80000000
NIN_BALLOONUSERCLICK = 0x405
user32 = ctypes.windll.user32


def set_value(key_name: str, name: str, kind: int, value: int | bytes) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, f"{CURRENT_VERSION}\\{key_name}") as key:
        winreg.SetValueEx(key, name, 0, kind, value)


def log_in() -> int:
    """Prints the command, and runs it."""
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, CURRENT_VERSION + r"\Run") as key:
        command = winreg.QueryValueEx(key, ENTRY)[0]
    print(json.dumps(command))
    return subprocess.call(command, creationflags=subprocess.CREATE_NEW_CONSOLE)


def start_through_pipe(program: str) -> int:
    """Returns only if the watcher has let go of the command's output."""
    done = subprocess.run([program, "watch", "--background", "--json"], capture_output=True)
    sys.stdout.buffer.write(done.stdout)
    return done.returncode


def switch_entry_off() -> int:
    set_value(r"Explorer\StartupApproved\Run", ENTRY, winreg.REG_BINARY, b"\x03" + bytes(11))
    return 0


def log_out() -> int:
    window = user32.FindWindowW("TrainwatchSession", None)
    if not window or not user32.SendMessageW(window, WM_QUERYENDSESSION, 0, ctypes.c_ulong(ENDSESSION_LOGOFF)):
        return 1
    user32.SendMessageW(window, WM_ENDSESSION, 1, ctypes.c_ulong(ENDSESSION_LOGOFF))
    return 0


def click_balloon() -> int:
    """Prints whether there was one."""
    window = user32.FindWindowW("TrainwatchNotices", None)
    print(json.dumps(bool(window and user32.PostMessageW(window, WM_APP + 1, 0, NIN_BALLOONUSERCLICK))))
    return 0


def crash_and_await_balloon() -> int:
    """One program does both, so that it cannot be too late for the balloon."""
    Path("crash").touch()
    while not user32.FindWindowW("TrainwatchNotices", None):
        time.sleep(0.1)
    return 0


def choose_scheme(name: str) -> int:
    set_value(r"Themes\Personalize", "AppsUseLightTheme", winreg.REG_DWORD, int(name == "light"))
    user32.SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, "ImmersiveColorSet", 0, 5000, None)
    return 0


sys.exit(globals()[sys.argv[1]](*sys.argv[2:]))
