"""Stands between Trainwatch and ssh, and appends to a file the time at which each request sets out.

request_times.py FILE SSH ARGUMENTS...
"""

import os
import subprocess
import sys
import time


def main(times_file: str, command: list[str]) -> None:
    with open(times_file, "a", buffering=1) as times, subprocess.Popen(command, stdin=subprocess.PIPE) as ssh:
        assert ssh.stdin
        is_between_lines = True
        while data := os.read(0, 1 << 20):
            if is_between_lines or b"\n" in data[:-1]:  # A request is one line.
                print(time.monotonic(), file=times)
            is_between_lines = data.endswith(b"\n")
            ssh.stdin.write(data)
            ssh.stdin.flush()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
