"""What a row of the benchmark is, and how a command is measured.

Each module of rows/ lists its rows in ROWS. A row has Granary and its peers do the same work on the
same files. Every contender is a command that prints its answer. One that times itself ends its
standard error with a line of JSON, as peers/timing.py and compute.c do.
"""

import ctypes
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
BUILD = Path(os.environ.get("BUILD", SOURCE / "build")).resolve()
PR_SET_CHILD_SUBREAPER = 36
WATCH_SECONDS = 0.1

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Contest:
    peers: dict[str, Command]
    # From an answer to its error, where lower is better.
    error: Callable[[Path], float]
    # Granary's side, as a program that times itself and as granary-cli. Without the first, the
    # whole process counts as the computation.
    compute: Command | None = None
    cli: Command | None = None


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    target: float  # the least ratio for the computation
    prepare: Callable[[Path], Contest]  # writes its inputs into an empty folder
    measure: str = "RMSE"  # the name of its error
    tolerance: float = 0.01  # the share by which Granary's error may exceed the peer's


@dataclass(frozen=True)
class Part:
    """Has no peers, and prints its own measurements."""

    name: str
    work: str
    run: Callable[[Path], bool]  # given an empty folder; whether it met its targets
    programs: Sequence[str] = ()  # ninja targets, besides granary-cli and its worker
    only_when_named: bool = False


@dataclass(frozen=True)
class Usage:
    """Of a process and the workers that outlive it."""

    started: float  # by time.monotonic()
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    messages: str  # its standard error


@dataclass(frozen=True)
class Timing:
    computing: float
    whole: float
    peak_bytes: int


def cli(*arguments: str | Path) -> Command:
    return [BUILD / "granary-cli", *arguments]


def compute(*arguments: str | Path) -> Command:
    return [BUILD / "tests/bench/compute", *arguments]


def peer(script: str, *arguments: str | Path) -> Command:
    return [sys.executable, HERE / "peers" / f"{script}.py", *arguments]


def descendants(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def watch_workers(pid: int, peaks: dict[int, int], ended: threading.Event) -> None:
    """Notes each worker's peak bytes. What wait4 tells of one starts at its parent's peak."""
    while not ended.wait(WATCH_SECONDS):
        with suppress(OSError):  # a thread or process has just ended
            for each in descendants(pid):
                status = Path(f"/proc/{each}/status").read_text()
                if peak := re.match(r"Name:\s+granary-worker\n.*VmHWM:\s+(\d+)", status, re.S):
                    peaks[each] = 1024 * int(peak[1])


def measure(command: Command, output: Path) -> Usage:
    """Runs a command to its end, with its standard output in a file. A failure is an error."""
    # A child's peak memory starts at its parent's. So a small shell starts the command and leaves
    # it to us, as the command in turn leaves us its workers.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    shell: Command = ["sh", "-c", '"$@" >"$0" & echo $!', output, *command]
    environment = {**os.environ, "GRANARY_WORKER": str(BUILD / "granary-worker")}
    worker_peaks: dict[int, int] = {}
    ended = threading.Event()
    with tempfile.TemporaryFile("w+") as log:
        started = time.monotonic()
        pid = int(subprocess.check_output(shell, stderr=log, env=environment))
        threading.Thread(target=watch_workers, args=(pid, worker_peaks, ended)).start()
        try:
            _, status, usage = os.wait4(pid, 0)
        except KeyboardInterrupt:
            os.kill(pid, signal.SIGTERM)
            raise
        finally:
            ended.set()
        seconds = time.monotonic() - started
        log.seek(0)
        messages = log.read()

    usages = [usage]
    try:
        while True:
            usages.append(os.wait4(-1, 0)[2])
    except ChildProcessError:
        pass
    if status != 0:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{messages}")
    cpu_seconds = sum(each.ru_utime + each.ru_stime for each in usages)
    peak_bytes = 1024 * usage.ru_maxrss + sum(worker_peaks.values())
    return Usage(started, seconds, cpu_seconds, peak_bytes, messages)


def time_itself(command: Command, output: Path) -> Timing:
    """For a command that reports on itself. Its repeats, to warm up, are no part of the whole."""
    usage = measure(command, output)
    report = json.loads(usage.messages.splitlines()[-1])
    whole = report.get("answered", usage.started + usage.seconds) - usage.started
    return Timing(report["seconds"], whole, usage.peak_bytes)


def time_whole(command: Command, output: Path) -> Timing:
    """The quickest of up to five runs that start within two seconds."""
    runs = [measure(command, output)]
    while len(runs) < 5 and time.monotonic() - runs[0].started < 2:
        runs.append(measure(command, output))
    seconds = min(run.seconds for run in runs)
    return Timing(seconds, seconds, max(run.peak_bytes for run in runs))
