"""Fails if a folder includes one that the table in docs/architecture.md lists below it, or is missing from it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def faults() -> list[str]:
    order = re.findall(r"^\| `((?:core|widgets)/\w+)`", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    place = {folder.split("/")[1]: number for number, folder in enumerate(order)}
    found = []
    for file in sorted([*ROOT.glob("core/*/**/*.[ch]*"), *ROOT.glob("widgets/*/**/*.[ch]*")]):
        path = file.relative_to(ROOT)
        own = "/".join(path.parts[:2])
        if own not in order:
            found.append(f"{path}: docs/architecture.md does not list {own}")
            continue
        for used in re.findall(r'^#include "(\w+)/', file.read_text(), re.MULTILINE):
            if place.get(used, 0) > order.index(own):
                found.append(f"{path}: {used} is listed below {own}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
