"""Kills watchers, a window and wait commands at random while jobs come and go: soak_watcher.py PROGRAMS_FOLDER SECONDS

Exits with 1 unless the webhook gets exactly the notices that the jobs call for. The only repeat that it accepts is the
one that docs/watching.md describes: the same id again, after its sender was killed before it could note the delivery.
"""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# What each kind of job must be announced with. A brief job is over before a scan is likely to see it.
EXPECTED = {"brief": ["finished"], "finishes": ["finished"], "crashes": ["failed"], "nan": ["non_finite", "stopped"]}
STEPS = {"brief": 3, "finishes": 200}
JOBS_AT_ONCE = 6
NOTING_SECONDS = 0.5  # A kill within this time of a delivery may come before the delivery is noted.


@dataclass
class Job:
    kind: str
    folder: Path
    process: subprocess.Popen[bytes]
    is_doomed: bool = False


@dataclass
class Soak:
    programs: Path
    folder: Path
    cleanup: contextlib.ExitStack
    dice: random.Random = field(default_factory=lambda: random.Random(17))
    environment: dict[str, str] = field(default_factory=dict)
    posts: list[tuple[float, Any]] = field(default_factory=list)
    kills: dict[int, float] = field(default_factory=dict)  # By pid.
    jobs: list[Job] = field(default_factory=list)

    def serve(self) -> None:
        """A webhook that is sometimes slow, and sometimes refuses."""
        posts, dice, sender_of = self.posts, random.Random(18), self.sender_of

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                refuses = dice.random() < 0.1
                if refuses:
                    time.sleep(dice.random())
                elif body.endswith(b"}"):
                    post = json.loads(body)
                    posts.append((time.monotonic(), post | {"sender": sender_of(post["id"])}))
                with contextlib.suppress(OSError):
                    self.send_response(503 if refuses else 200)
                    self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        server = self.cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.cleanup.callback(server.shutdown)
        self.environment = {name: value for name, value in os.environ.items() if "TRAINWATCH" not in name}
        self.environment |= {f"XDG_{name}": str(self.folder) for name in ("DATA_HOME", "CONFIG_HOME", "RUNTIME_DIR")}
        self.environment |= {
            "TRAINWATCH_WEBHOOK": f"http://127.0.0.1:{server.server_port}/",
            "DBUS_SESSION_BUS_ADDRESS": "",
            "QT_QPA_PLATFORM": "offscreen",
            "LC_ALL": "C.UTF-8",
            "SLURM_CONF": os.devnull,
        }

    def sender_of(self, notice_id: str) -> int | None:
        """The pid of the program that has claimed the notice. None if that has died a moment ago."""
        (state,) = self.folder.glob("trainwatch/watch/*/state.json")
        (notice,) = (each for each in json.loads(state.read_text())["notices"] if each["id"] == notice_id)
        (delivery,) = notice["deliveries"].values()
        try:
            return int(json.loads(state.with_name(f"program-{delivery['sender']}.json").read_text())["pid"])
        except FileNotFoundError:
            return None

    def start(self, folder: Path, log: str, *command: object) -> subprocess.Popen[bytes]:
        with (folder / log).open("ab") as output:
            process = subprocess.Popen(
                [str(word) for word in command],
                cwd=folder,
                env=self.environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.cleanup.callback(end, process)
        return process

    def start_job(self, kind: str) -> None:
        folder = self.folder / "work" / f"{len(self.jobs)}-{kind}"
        folder.mkdir(parents=True)
        flags = ["--output_dir", self.folder / "runs" / folder.name, "--max_steps", STEPS.get(kind, 100_000)]
        process = self.start(folder, "job.log", self.folder / "python", "bin/swift", "sft", *flags)
        self.jobs.append(Job(kind, folder, process))
        threading.Thread(target=end_worker_with, args=[process], daemon=True).start()

    def start_program(self, kind: str) -> subprocess.Popen[bytes]:
        cli, live = self.programs / "trainwatch-cli", self.live_jobs()
        if kind == "window":
            return self.start(self.folder, "programs.log", self.programs / "trainwatch")
        if kind == "wait" and live:
            return self.start(self.folder, "programs.log", cli, "wait", self.dice.choice(live).process.pid)
        options = ["--stop-on", "non_finite", "--under", self.folder / "runs"]
        return self.start(self.folder, "programs.log", cli, "watch", *options)

    def live_jobs(self) -> list[Job]:
        return [job for job in self.jobs if job.process.poll() is None]

    def advance_jobs(self) -> None:
        """A job goes wrong only once some program has seen it: nothing else could tell where its log is."""
        catalogue = self.folder / "trainwatch/runs.json"
        runs = json.loads(catalogue.read_text())["runs"] if catalogue.exists() else []
        logs = {run["task_log"] for run in runs}
        for job in self.live_jobs():
            log = job.folder / "job.log"
            if job.kind in STEPS or job.is_doomed or str(log) not in logs or self.dice.random() < 0.9:
                continue
            job.is_doomed = True
            if job.kind == "nan":
                (job.folder / "nan").touch()
                continue
            os.killpg(job.process.pid, signal.SIGSTOP)
            with log.open("a") as output:
                output.write("\ntorch.OutOfMemoryError: CUDA out of memory.\n")
            end(job.process)

    def notices(self) -> dict[str, dict[str, list[tuple[float, Any]]]]:
        """By the job's name and the notice's id. The window also sees the user's own jobs, which are left out."""
        found: dict[str, dict[str, list[tuple[float, Any]]]] = defaultdict(lambda: defaultdict(list))
        names = {f"task:{job.process.pid}:": job.folder.name for job in self.jobs}
        for arrival, post in list(self.posts):
            run = post["run_id"]
            name = Path(run).parent.name if run.startswith(str(self.folder)) else names.get(run[: run.rfind(":") + 1])
            if name:
                found[name][post["id"]].append((arrival, post))
        return found

    def faults(self) -> list[str]:
        found, faults = self.notices(), []
        for job in self.jobs:
            copies = found[job.folder.name].values()
            events = sorted(each[0][1]["event"] for each in copies)
            if events != EXPECTED[job.kind]:
                faults.append(f"{job.folder.name}: {events} instead of {EXPECTED[job.kind]}")
            for arrival, post in (copy for each in copies for copy in each[:-1]):
                if post["sender"] and abs(self.kills.get(post["sender"], 0) - arrival) > NOTING_SECONDS:
                    faults.append(
                        f"{job.folder.name}: {post['event']} was repeated, though its sender had time to note it"
                    )
        return faults

    def run(self, seconds: float) -> list[str]:
        self.serve()
        (self.folder / "python").symlink_to(self.programs / "standin")
        (self.folder / "runs").mkdir()
        kinds = ["watch", "watch", "window", "wait"]
        running = [self.start_program(kind) for kind in kinds]
        while not list(self.folder.glob("trainwatch/watch/*/state.json")):  # What ends before this is no news.
            time.sleep(0.1)
        finish = time.monotonic() + seconds
        while time.monotonic() < finish:
            time.sleep(self.dice.uniform(0, 0.5))
            if len(self.live_jobs()) < JOBS_AT_ONCE and self.dice.random() < 0.3:
                self.start_job(self.dice.choice(list(EXPECTED)))
            self.advance_jobs()
            luck = self.dice.random()
            victims = range(len(kinds)) if luck < 0.02 else [self.dice.randrange(len(kinds))] if luck < 0.2 else []
            for victim in victims:
                self.kills[running[victim].pid] = time.monotonic()
                end(running[victim])
            if len(victims) > 1:  # For a while, nothing watches.
                time.sleep(self.dice.uniform(0, 5))
            for victim in victims:
                running[victim] = self.start_program(kinds[victim])
        finish = time.monotonic() + 180
        while self.faults() and time.monotonic() < finish:
            self.advance_jobs()
            time.sleep(0.2)
        time.sleep(70)  # A second notice could come from the next look into the folders.
        return self.faults()


def end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def end_worker_with(job: subprocess.Popen[bytes]) -> None:
    """The stand-in's loader worker would stay for minutes after its job."""
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_PID, job.pid, os.WEXITED | os.WNOWAIT)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(job.pid, signal.SIGKILL)


def main(programs: Path, seconds: float) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no watcher is left behind.
    with tempfile.TemporaryDirectory(prefix="trainwatch-soak-") as folder, contextlib.ExitStack() as cleanup:
        soak = Soak(programs, Path(folder).resolve(), cleanup)
        faults = soak.run(seconds)
        copies = [len(each) for job in soak.notices().values() for each in job.values()]
    print(*faults, sep="\n")
    print(f"{len(soak.jobs)} jobs, {len(soak.kills)} kills, {len(copies)} notices, {len(faults)} faults.")
    print(f"{sum(copies) - len(copies)} came again with the same id.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), float(sys.argv[2])))
