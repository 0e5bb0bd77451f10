#!/usr/bin/env python3
"""Times `granary-cli inspect` on made-up files, beside pandas, and gives its peak memory.

Usage: tests/bench/read.py GRANARY_CLI [MEGABYTES [KIND...]]
"""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

REPEATS = 5
WORDS = ["north", "south", "east wing", "west", "Zürich"]

# Times only the reading, and not Python's start or the import.
PANDAS = """
import sys, time, pandas
start, cpu = time.perf_counter(), time.process_time()
pandas.read_csv(sys.argv[1], parse_dates=[0] if sys.argv[2] == "mixed" else None)
print(time.perf_counter() - start, time.process_time() - cpu)
"""


def mixed() -> list[str]:
    when = datetime.datetime(2020, 1, 1) + datetime.timedelta(seconds=random.randrange(10**8))
    numbers = [f"{random.gauss(50, 20):.2f}" for _ in range(6)]
    return [str(when), random.choice(WORDS), str(random.randrange(1000)), *numbers]


KINDS: dict[str, Callable[[], list[str]]] = {
    "decimals": lambda: [f"{random.gauss(0, 100):.4f}" for _ in range(12)],
    "doubles": lambda: [repr(random.gauss(0, 1)) for _ in range(12)],
    "integers": lambda: [str(random.randrange(200)) for _ in range(12)],
    "mixed": mixed,
    "wide": lambda: [f"{random.random():.3f}" for _ in range(10_000)],
}


def write(path: Path, kind: str, megabytes: int) -> int:
    """Repeats a block of random rows up to the size, and gives the number of cells."""
    width = len(KINDS[kind]())
    rows = 500_000 // width
    block = "".join(",".join(KINDS[kind]()) + "\n" for _ in range(rows)).encode()
    blocks = max(1, round(megabytes * 1e6 / len(block)))
    with path.open("wb") as file:
        file.write(",".join(f"c{i}" for i in range(width)).encode() + b"\n")
        for _ in range(blocks):
            file.write(block)
    return blocks * rows * width


def run_granary(cli: str, path: Path) -> tuple[float, float, int]:
    """Seconds by the clock and of CPU, and peak bytes, of the whole process."""
    start = time.perf_counter()
    process = subprocess.Popen([cli, "inspect", str(path), "--json"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{cli} failed on {path}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def run_pandas(path: Path, kind: str) -> tuple[float, float]:
    clock, cpu = subprocess.check_output([sys.executable, "-c", PANDAS, str(path), kind]).split()
    return float(clock), float(cpu)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    megabytes = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    repeats = REPEATS if megabytes <= 100 else 1
    random.seed(1)
    print("kind         MB  granary s (CPU)   pandas s (CPU)  ratio  peak MB  of file or doubles")
    for kind in sys.argv[3:] or KINDS:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{kind}.csv")
            cells = write(path, kind, megabytes)
            size = path.stat().st_size
            runs = [(run_granary(sys.argv[1], path), run_pandas(path, kind)) for _ in range(repeats)]
        clock, cpu, peak = min(ours for ours, _ in runs)
        peer_clock, peer_cpu = min(peer for _, peer in runs)
        print(
            f"{kind:9} {size / 1e6:5.0f} {clock:9.2f} ({cpu:.2f}) {peer_clock:9.2f} ({peer_cpu:.2f})"
            f" {peer_clock / clock:6.1f} {peak / 1e6:8.0f} {peak / max(size, 8 * cells):8.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
