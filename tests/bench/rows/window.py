"""The waits that a user of the window feels, as window.c measures them."""

import subprocess
from pathlib import Path

from harness import BUILD, SOURCE, Part


def run(folder: Path) -> bool:
    command = [SOURCE / "build-aux/with-display", BUILD / "tests/bench/window"]
    met = True
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or []:
            print(line, end="")
            met = met and "MISSED" not in line
    if process.returncode != 0:
        raise RuntimeError("The window's benchmark failed.")
    return met


ROWS = [Part("window", "The window's start, stalls and frames", run, ["granary", "tests/bench/window"])]
