"""Lets a case know when a script logged its first step, whether or not that has reached a file."""

import os
from pathlib import Path


def note_first_step() -> None:
    mark = Path(os.environ["FIRST_STEP_MARK"])
    if not mark.exists():
        mark.touch()
