"""Does what Jupyter does for a notebook: starts a kernel, and sends it a cell that trains."""

from pathlib import Path

from jupyter_client.manager import start_new_kernel

CELL = f"""
import sys
sys.path.append({str(Path(__file__).parent)!r})
import lightning_regression
lightning_regression.fit()
"""

if __name__ == "__main__":
    _, client = start_new_kernel()
    client.execute_interactive(CELL, output_hook=lambda _: None)
