"""A real sshd on loopback, for the benchmark and the live test."""

import os
import queue
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

# For each alias: the seconds of a round trip, and the bytes in one direction after which a connection is dropped.
LINKS = {"near": (0.05, sys.maxsize), "far": (0.1, sys.maxsize), "flaky": (0.01, 2_000_000)}


def carry(source: socket.socket, target: socket.socket, delay: float, most_bytes: int) -> None:
    """Passes each piece on after `delay`, without limiting how many are under way. Ends after `most_bytes`."""
    pieces: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def deliver() -> None:
        with suppress(OSError):
            while (piece := pieces.get())[1]:
                time.sleep(max(0, piece[0] - time.monotonic()))
                target.sendall(piece[1])
            target.shutdown(socket.SHUT_WR)

    threading.Thread(target=deliver, daemon=True).start()
    with suppress(OSError):
        while most_bytes > 0 and (data := source.recv(min(most_bytes, 1 << 20))):
            most_bytes -= len(data)
            pieces.put((time.monotonic() + delay, data))
    pieces.put((0, b""))


def relay(listener: socket.socket, port: int, round_trip: float, most_bytes: int) -> None:
    with suppress(OSError):
        while True:
            ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            for source, target in (ends, ends[::-1]):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=carry, args=(source, target, round_trip / 2, most_bytes), daemon=True).start()


@contextmanager
def sshd(home: Path, slurm_conf: Path = Path(os.devnull), wrapper: str = "") -> Iterator[Path]:
    """Gives a program to run as ssh. The alias `box` leads to this machine, and so do those of LINKS, by a relay."""
    home.mkdir()
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (home / "known").write_text(f"box {(home / 'host.pub').read_text()}")
    (home / "server").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/user.pub\n"
        f"PidFile {home}/pid\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        f"UsePAM no\nSetEnv HOME={home} SLURM_CONF={slurm_conf}\n"
        + (f'ForceCommand {wrapper} sh -c "$SSH_ORIGINAL_COMMAND"\n' if wrapper else "")
    )
    (home / "ssh").write_text(f'#!/bin/sh\nexec ssh -F {home}/client "$@"\n')
    (home / "ssh").chmod(0o755)
    with suppress(PermissionError):  # Only root's sshd needs it.
        Path("/run/sshd").mkdir(exist_ok=True)
    with (
        ExitStack() as listeners,
        subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", home / "server", "-E", home / "log"]) as server,
    ):
        aliases = ""
        for alias, link in LINKS.items():
            listener = listeners.enter_context(socket.create_server(("127.0.0.1", 0)))
            threading.Thread(target=relay, args=(listener, port, *link), daemon=True).start()
            aliases += f"Host {alias}\n Port {listener.getsockname()[1]}\n"
        (home / "client").write_text(
            f"{aliases}Host *\n HostName 127.0.0.1\n Port {port}\n"
            f" HostKeyAlias box\n IdentityFile {home}/user\n IdentitiesOnly yes\n UserKnownHostsFile {home}/known\n"
        )
        try:
            while not (home / "pid").exists():
                if server.poll() is not None:
                    raise AssertionError(f"sshd did not start: {(home / 'log').read_text()}")
                time.sleep(0.05)
            yield home / "ssh"
        finally:
            server.terminate()
