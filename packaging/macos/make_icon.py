"""Usage: make_icon.py SVG ICNS. Draws the icon in each size that macOS shows, with rsvg-convert."""

import struct
import subprocess
import sys
from pathlib import Path

# The types of entry that hold a PNG, and their widths in pixels. Some widths serve both plain and Retina displays.
WIDTHS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256, b"ic09": 512, b"ic14": 512, b"ic10": 1024}
# Apple's icons cover 824 of 1,024 pixels. The square in the drawing covers 112 of 128.
SCALE = 824 / 1024 * 128 / 112


def entry(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">4sI", kind, 8 + len(content)) + content


def draw(svg: str, width: int) -> bytes:
    margin = round(width * (1 - SCALE) / 2)
    page = [f"--page-width={width}", f"--page-height={width}", f"--left={margin}", f"--top={margin}"]
    return subprocess.check_output(["rsvg-convert", f"--width={width - 2 * margin}", *page, svg])


if __name__ == "__main__":
    pictures = b"".join(entry(kind, draw(sys.argv[1], width)) for kind, width in WIDTHS.items())
    Path(sys.argv[2]).write_bytes(entry(b"icns", pictures))
