"""Times Granary beside its fastest peers, on the same generated inputs and cores.

Runs the rows that are named, or all but the longest parts. "svr" also names "svr-fit" and its kin.
It builds in $BUILD (build), and fails if a target is missed or an answer is less accurate.
"""

import argparse
import importlib
import importlib.metadata
import os
import platform
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, HERE, SOURCE, Contest, Part, Row, Timing, time_itself, time_whole

WHOLE_TARGET = 2
PEERS = "scikit-learn scikit-learn-intelex lightgbm xgboost torch scikit-fuzzy statsmodels pandas"
PEERS += " polars matplotlib numpy"


@dataclass(frozen=True)
class Entry:
    name: str
    timing: Timing
    error: float


def all_rows() -> list[Row | Part]:
    modules = [importlib.import_module(f"rows.{f.stem}") for f in sorted(HERE.glob("rows/*.py"))]
    rows = [row for module in modules for row in module.ROWS]
    return sorted(rows, key=lambda row: isinstance(row, Part))


def choose(rows: list[Row | Part], names: list[str]) -> list[Row | Part]:
    if not names:
        return [row for row in rows if not (isinstance(row, Part) and row.only_when_named)]
    chosen: list[Row | Part] = []
    for name in names:
        named = [row for row in rows if row.name == name or row.name.startswith(name + "-")]
        if not named:
            sys.exit(f"There is no row {name}. See --list.")
        chosen += named
    return chosen


def build(rows: list[Row | Part]) -> None:
    programs = [program for row in rows if isinstance(row, Part) for program in row.programs]
    if not (BUILD / "build.ninja").exists():
        subprocess.run(["meson", "setup", BUILD, SOURCE], check=True)
    targets = ["granary-cli", "granary-worker", "tests/bench/compute", *programs]
    subprocess.run(["ninja", "--quiet", "-C", BUILD, *targets], check=True)


def describe_machine() -> None:
    cpu = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", cpu)
    vectors = next((name for name in ("avx512f", "avx2") if name in cpu), "baseline vectors")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    print(
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores,"
        f" {vectors}, {memory / 1e9:.0f} GB; load {os.getloadavg()[0]:.1f}"
    )
    packages = importlib.metadata.distributions()
    installed = {each.name.replace("_", "-"): each.version for each in packages}
    versions = [f"{name} {installed[name]}" for name in PEERS.split() if name in installed]
    print(f"Python {platform.python_version()}", *versions, sep=", ")


def enter(contest: Contest, folder: Path) -> tuple[list[Entry], list[Entry]]:
    """Granary's entries, the computation's first and the whole process's last, and the peers'."""
    answer = folder / "answer"
    commands = [("Granary", contest.compute), ("granary-cli", contest.cli), *contest.peers.items()]
    entries = []
    for name, command in commands:
        if command:
            timing = (time_whole if command is contest.cli else time_itself)(command, answer)
            entries.append(Entry(name, timing, contest.error(answer)))
    return entries[: -len(contest.peers)], entries[-len(contest.peers) :]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def verdict(ratio: float, target: float) -> str:
    return f"{ratio:6.1f}× {target:3g}× {'met' if ratio >= target else 'MISSED':6}"


def race(row: Row, folder: Path) -> tuple[bool, str]:
    """Prints each contender. Gives whether all was well, and a line of the summary."""
    contest = row.prepare(folder)
    ours, peers = enter(contest, folder)
    for entry in ours + peers:
        computing = duration(entry.timing.computing)
        whole = duration(entry.timing.whole)
        print(
            f"  {entry.name:26} computing {'' if entry.name == 'granary-cli' else computing:>8}"
            f"   whole {'' if entry.name == 'Granary' else whole:>8}"
            f"   {entry.timing.peak_bytes / 1e6:5.0f} MB   {row.measure} {entry.error:.5g}"
        )

    # A peer that buys its speed with accuracy does other work, unless all of them do.
    least_error = max(min(each.error for each in peers), *(each.error for each in ours))
    rivals = [each for each in peers if each.error <= least_error * (1 + row.tolerance)]
    fastest = min(rivals, key=lambda each: each.timing.computing)
    ratio = fastest.timing.computing / ours[0].timing.computing
    whole_ratio = min(each.timing.whole for each in rivals) / ours[-1].timing.whole
    accurate = all(each.error <= fastest.error * (1 + row.tolerance) for each in ours)
    line = (
        f"{row.name:12} {verdict(ratio, row.target)}"
        f" {verdict(whole_ratio, WHOLE_TARGET) if contest.cli else '':19}"
        f" {ours[-1].timing.peak_bytes / 1e6:6.0f} {fastest.timing.peak_bytes / 1e6:5.0f}"
        f"  {fastest.name}{'' if accurate else '  *** GRANARY IS LESS ACCURATE ***'}"
    )
    met = ratio >= row.target and (not contest.cli or whole_ratio >= WHOLE_TARGET)
    return met and accurate, line


def run(row: Row | Part) -> tuple[bool, str]:
    print(f"\n{row.name}: {row.work}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            if isinstance(row, Row):
                return race(row, Path(folder))
            met = row.run(Path(folder))
            return met, f"{row.name:25} {'met' if met else 'MISSED'}"
    except RuntimeError as error:
        print(error)
        return False, f"{row.name:25} FAILED"


def main() -> None:
    parser = argparse.ArgumentParser("tests/bench/run", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--list", action="store_true", help="list the rows")
    arguments = parser.parse_args()
    if arguments.list:
        print(*(f"{row.name:12} {row.work}" for row in all_rows()), sep="\n")
        return

    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    rows = choose(all_rows(), arguments.rows)
    build(rows)
    describe_machine()
    results = [run(row) for row in rows]
    print(f"\n{'':14}{'Computation':20}{'Whole process':20}MB, peer's  Fastest peer")
    print(*(line for _, line in results), sep="\n")
    sys.exit(not all(met for met, _ in results))


if __name__ == "__main__":
    main()
