"""Runs the Windows programs under Wine beside a real Windows Python, and checks what they say and do.

A case is a function in a `*_cases.py` file of this folder, whose only parameter is `trial` and whose name does not
start with an underscore. `./dev windows` runs this inside packaging/windows/in_wine.sh.
"""

import argparse
import importlib
import inspect
import os
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from wine_trial import Folders, Trial

Case = Callable[[Trial], None]


def cases_in(file: Path) -> dict[str, Case]:
    return {
        name: function
        for name, function in vars(importlib.import_module(file.stem)).items()
        if inspect.isfunction(function)
        and function.__module__ == file.stem
        and not name.startswith("_")
        and list(inspect.signature(function).parameters) == ["trial"]
    }


def run_case(case: Case, trial: Trial) -> bool:
    began = time.monotonic()
    try:
        case(trial)
    except Exception:  # The other cases still have something to say.
        trial.faults.append(traceback.format_exc())
    finally:
        trial.clean_up()
    print(f"{'FAIL' if trial.faults else 'PASS'} {trial.name} ({time.monotonic() - began:.0f} s)")
    for fault in trial.faults:
        print(f"  {fault}")
    for program in trial.started if trial.faults else ():
        print(f"The end of a program's output:\n{program.output()[-2000:]}")
    sys.stdout.flush()
    return not trial.faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with trainwatch.exe and trainwatch-cli.exe")
    parser.add_argument("cases", nargs="*", help="names of cases, or of their files without .py; by default all")
    parser.add_argument("--helpers", type=Path, help="the folder with standin.exe; by default that of the programs")
    parser.add_argument("--pictures", type=Path, help="a folder in which to keep the screenshots")
    options = parser.parse_intermixed_args()
    if "WINEPREFIX" not in os.environ:
        parser.error("run this inside packaging/windows/in_wine.sh")

    files = {file.stem: cases_in(file) for file in sorted(Path(__file__).parent.glob("*_cases.py"))}
    known = [*files, *(name for cases in files.values() for name in cases)]
    if unknown := set(options.cases) - set(known):
        parser.error(f"no such case: {', '.join(unknown)}. There are: {', '.join(known)}")
    wanted = set(options.cases or files)
    chosen = [(name, case) for file, cases in files.items() for name, case in cases.items() if wanted & {file, name}]

    pictures = (options.pictures or Path(os.environ["WINEPREFIX"]) / "pictures").resolve()
    pictures.mkdir(parents=True, exist_ok=True)
    folders = Folders(options.programs.resolve(), (options.helpers or options.programs).resolve(), pictures)
    passed = sum(run_case(case, Trial(name, folders)) for name, case in chosen)
    print(f"{passed} passed, {len(chosen) - passed} failed")
    return 0 if chosen and passed == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
