#!/usr/bin/env python3
"""Times fuzzy c-means in `granary-cli prototypes` beside scikit-fuzzy, in CPU time on one thread.

A step's time is the difference between a long run and a run of one step, over the steps between.

Usage: tests/bench/cmeans.py GRANARY_CLI [ROWS COLUMNS CLUSTERS]
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy
import skfuzzy

REPEATS = 3
OUR_STEPS = 500
PEER_STEPS = 20


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_ours(cli: str, path: Path, clusters: int, steps: int) -> tuple[float, int]:
    """Gives the whole process's time, and the steps that it took."""
    options = f"--clusters {clusters} --max-iterations {steps} --fuzzifier 2 --tolerance 0"
    options += " --starts 1 --threads 1 --table fit"
    start = children_seconds()
    output = subprocess.check_output([cli, "prototypes", str(path), *options.split()], text=True)
    fit = next(csv.DictReader(output.splitlines()))
    return children_seconds() - start, int(fit["iterations"])


def peer_step(rows: numpy.ndarray, clusters: int) -> float:
    scaled = ((rows - rows.mean(0)) / rows.std(0)).T
    start = time.process_time()
    steps = skfuzzy.cmeans(scaled, clusters, 2, 0, PEER_STEPS, seed=1)[5]
    return (time.process_time() - start) / steps


def main() -> None:
    cli = sys.argv[1]
    n, columns, clusters = map(int, sys.argv[2:] or (100_000, 16, 10))
    random = numpy.random.default_rng(1)
    # With fewer groups than clusters, the fit goes on moving for as long as it is let.
    rows = random.normal(0, 3, (4, columns))[random.integers(4, size=n)]
    rows += random.normal(size=rows.shape)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        header = ",".join(f"x{i}" for i in range(columns))
        numpy.savetxt(path, rows, "%.6g", ",", header=header, comments="")
        short, _ = min(run_ours(cli, path, clusters, 1) for _ in range(REPEATS))
        long, steps = min(run_ours(cli, path, clusters, OUR_STEPS) for _ in range(REPEATS))

    ours = (long - short) / (steps - 1)
    peer = min(peer_step(rows, clusters) for _ in range(REPEATS))
    print(f"A step: {1000 * ours:.2f} ms, scikit-fuzzy {1000 * peer:.1f} ms: {peer / ours:.0f} times")
    print(f"The rest (reading, the suggested number of clusters, the result): {short:.2f} s")


if __name__ == "__main__":
    main()
