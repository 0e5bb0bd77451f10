"""Every analysis with its default settings, on tables from small to large."""

import re
from collections.abc import Callable
from pathlib import Path

from harness import BUILD, SOURCE, Part, cli, measure
from scale_tables import write_table

ANALYSES = ["granule", "sampling", "predict", "forecast", "prototypes", "stability", "intervals"]
ROW_COUNTS = [1_000, 10_000, 100_000, 1_000_000]
WIDTHS = [12, 200]
MOST_SECONDS = 600
MOST_BYTES = 4e9
MOST_TURN_MS = 50

# From a table, an analysis and a file for its output, to a cell's text and whether it is in bounds.
Runner = Callable[[Path, str, Path], tuple[str, bool]]


def settings(analysis: str) -> list[str]:
    return ["column=reading"] if analysis == "forecast" else []


def in_terminal(table: Path, analysis: str, output: Path) -> tuple[str, bool]:
    usage = measure(cli(analysis, table, *(f"--{each}" for each in settings(analysis))), output)
    did_less = re.search("To save time|100% stands for|use a sample", output.read_text())
    text = f"{usage.seconds:.2f} s, {usage.peak_bytes / 1e6:.0f} MB{', did less' if did_less else ''}"
    return text, usage.seconds <= MOST_SECONDS and usage.peak_bytes <= MOST_BYTES


def in_window(table: Path, analysis: str, output: Path) -> tuple[str, bool]:
    window = [SOURCE / "build-aux/with-display", BUILD / "tests/bench/window"]
    usage = measure([*window, table, analysis, *settings(analysis)], output)
    found = {key: float(value) for key, value in re.findall(r"(\w+)=([\d.]+)", output.read_text())}
    seconds, turn = found["seconds"], found["turn_ms"]
    text = f"{seconds:.2f} s, {usage.peak_bytes / 1e6:.0f} MB, longest turn {turn:.0f} ms"
    return text, seconds <= MOST_SECONDS and usage.peak_bytes <= MOST_BYTES and turn <= MOST_TURN_MS


def sweep(folder: Path, run: Runner) -> bool:
    table = folder / "table.csv"
    met = True
    for width in WIDTHS:
        for n_rows in ROW_COUNTS:
            write_table(table, n_rows, width)
            for analysis in ANALYSES:
                text, within = run(table, analysis, folder / "output")
                met = met and within
                verdict = "" if within else "  MISSED"
                print(f"  {analysis:<11}{n_rows:>10,} × {width:<4} {text}{verdict}", flush=True)
    return met


ROWS = [
    Part(
        "scale",
        "Every analysis in granary-cli, up to a million rows",
        lambda folder: sweep(folder, in_terminal),
        only_when_named=True,
    ),
    Part(
        "scale-window",
        "The same in the window",
        lambda folder: sweep(folder, in_window),
        ["tests/bench/window"],
        only_when_named=True,
    ),
]
