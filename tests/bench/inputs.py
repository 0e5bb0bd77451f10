"""Generated tables, the same in every run, and the answers that contenders print."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Maker = Callable[[np.random.Generator, int], Array]  # of so many rows, with the target last


def generator() -> np.random.Generator:
    return np.random.default_rng(1)


def friedman(n_inputs: int) -> Maker:
    """Friedman's first function of five uniform inputs, with noise. The other inputs are idle."""

    def make(random: np.random.Generator, n: int) -> Array:
        x = random.uniform(size=(n_inputs, n))
        y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
        return np.column_stack([*x, y + random.normal(size=n)])

    return make


def waves(random: np.random.Generator, n: int) -> Array:
    """The synthetic set of the sample-size paper."""
    first, second = random.uniform(0, 50, n), random.uniform(-10, 10, n)
    return np.column_stack([first, second, 0.5 * np.sin(first) + 0.5 * np.cos(second) + 3])


def demand(random: np.random.Generator, n: int) -> Array:
    """Twenty inputs of mixed kinds: calendar counts, skewed and sparse readings, and indicators."""
    hour, day, month = (random.integers(count, size=n) for count in (24, 7, 12))
    warmth = np.round(10 - 12 * np.cos(month * np.pi / 6) + random.normal(0, 4, n), 1)
    rain = np.round(random.exponential(2, n) * (random.uniform(size=n) < 0.1), 2)
    wind, cloud = random.gamma(2, 2, n), random.integers(101, size=n)
    kind = random.choice(10, n, p=np.arange(10, 0, -1) / 55)
    peaks = np.exp(-((hour - 8) ** 2) / 4) + np.exp(-((hour - 17) ** 2) / 6)
    y = np.where(day < 5, 400 * peaks, 250 * np.sin(hour * np.pi / 24) ** 2) + 50
    y *= np.exp(-(((warmth - 20) / 25) ** 2) - rain / 4 - wind / 40) * (1 + kind % 3 / 10)
    inputs = [hour, day, month, warmth, rain, wind, cloud, *random.normal(size=(3, n))]
    return np.column_stack([*inputs, np.eye(10)[kind], y + random.normal(size=n) * np.sqrt(y)])


def write(path: Path, rows: Array) -> Path:
    header = ",".join(f"x{i + 1}" for i in range(rows.shape[1]))
    np.savetxt(path, rows, "%.6g", ",", header=header, comments="")
    return path


def write_split(folder: Path, make: Maker, n_train: int, n_test: int) -> tuple[Path, Path]:
    rows = make(generator(), n_train + n_test)
    return write(folder / "train.csv", rows[:n_train]), write(folder / "test.csv", rows[n_train:])


def column(answer: Path, key: str) -> Array:
    return np.atleast_1d(np.genfromtxt(answer, delimiter=",", names=True)[key])
