"""How a peer's script reads, writes and times itself. Each imports no more than it uses."""

import json
import os
import sys
import time
import warnings
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Answer = TypeVar("Answer")

CORES = len(os.sched_getaffinity(0))
WARM_SECONDS = 2
LONG_SECONDS = 5  # beside which warming up is nothing

warnings.simplefilter("ignore")


def read(path: str) -> Array:
    return np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)


def write(**columns: ArrayLike) -> None:
    rows = zip(*(np.asarray(values).tolist() for values in columns.values()))
    print(",".join(columns), *(",".join(map(str, row)) for row in rows), sep="\n")


def timed(work: Callable[[], Answer]) -> tuple[float, Answer]:
    start = time.monotonic()
    answer = work()
    return time.monotonic() - start, answer


def contend(work: Callable[[], Answer], finish: Callable[[Answer], object]) -> None:
    """Does the work and prints its answer, which ends the script as a user would run it. Then it
    repeats the work, now warm, and reports the least time."""
    seconds, answer = timed(work)
    finish(answer)
    sys.stdout.flush()
    answered = time.monotonic()
    del answer
    while seconds < LONG_SECONDS and time.monotonic() - answered < WARM_SECONDS:
        seconds = min(seconds, timed(work)[0])
    print(json.dumps({"seconds": seconds, "answered": answered}), file=sys.stderr)
