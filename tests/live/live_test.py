"""Trains with real trainers, breaks some of the jobs, and checks what Trainwatch says and does.

    live_test.py PROGRAMS_FOLDER ENVIRONMENTS_FOLDER [CASE...]

`./dev live-test` makes the Python environments, and runs this in a network namespace that has only loopback.
"""

import socket
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import cases
from any_job_cases import ANY_JOB_CASES
from checkpoint_cases import CHECKPOINT_CASES
from cluster_cases import CLUSTER_CASES
from hang_cases import HANG_CASES
from harness import Trial

# sshd and Slurm cannot change users in a namespace whose root is only a mapped one.
IS_REAL_ROOT = Path("/proc/self/uid_map").read_text().split()[2] != "1"
CASES = cases.CASES | ANY_JOB_CASES | CHECKPOINT_CASES | HANG_CASES | (CLUSTER_CASES if IS_REAL_ROOT else {})


def run_case(trial: Trial) -> bool:
    began = time.monotonic()
    try:
        CASES[trial.name](trial)
    except AssertionError as problem:
        trial.faults.append(str(problem))
    except Exception:  # The other cases still have something to say.
        trial.faults.append(traceback.format_exc())
    finally:
        trial.clean_up()
    print(f"{'FAIL' if trial.faults else 'PASS'} {trial.name} ({time.monotonic() - began:.0f} s)")
    for fault in trial.faults:
        print(f"  {fault}")
    if trial.faults and trial.jobs:
        print(f"The end of its log:\n{trial.jobs[-1].output()[-2000:]}")
    sys.stdout.flush()
    return not trial.faults


def main(programs: Path, environments: Path, names: list[str]) -> int:
    if unknown := set(names) - set(CASES):
        sys.exit(f"No such case: {', '.join(unknown)}. There are: {', '.join(CASES)}")
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This needs a network namespace with only loopback: use ./dev live-test.")
    if not IS_REAL_ROOT:
        print(f"Left out, since they need root: {', '.join(CLUSTER_CASES)}")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with tempfile.TemporaryDirectory(prefix="trainwatch-live-") as folder:
        work = Path(folder).resolve()
        subprocess.run([environments / "swift/bin/python", Path(__file__).with_name("make_model.py"), work], check=True)
        passed = sum(run_case(Trial(name, programs, environments, work)) for name in names)
    print(f"{passed} passed, {len(names) - passed} failed")
    return 0 if passed == len(names) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:] or list(CASES)))
