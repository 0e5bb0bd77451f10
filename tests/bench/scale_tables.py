"""Tables of any size on which every analysis has something to find."""

from pathlib import Path

import numpy as np
import polars as pl

N_GROUPS = 4
N_OTHER_COLUMNS = 4
SLAB_ROWS = 100_000


def make_slab(first: int, n_rows: int, centres: np.ndarray) -> pl.DataFrame:
    """Overlapping groups with a common factor, a few gaps, a category, a class and a series."""
    random = np.random.default_rng([first, centres.shape[1]])
    inputs = centres[random.integers(N_GROUPS, size=n_rows)]
    inputs += random.normal(size=inputs.shape) + 0.5 * random.normal(size=(n_rows, 1))
    kind = random.integers(5, size=n_rows)
    a, b, c, d = inputs[:, :4].T
    hours = np.arange(first, first + n_rows)

    others = {
        "kind": np.array(["oak", "ash", "elm", "fir", "yew"])[kind],
        "class": np.where(a * b + c + random.normal(size=n_rows) > 0, "ill", "healthy"),
        "reading": 20
        + 5 * np.sin(2 * np.pi * hours / 24)
        + 3 * np.sin(hours / 700)
        + random.normal(size=n_rows),
        "y": 3 * np.sin(a) + 0.5 * b * c + np.abs(d) + kind + random.normal(size=n_rows),
    }
    inputs[:, 3:5][random.random((n_rows, 2)) < 0.01] = np.nan
    numbers = {f"x{i + 1}": column for i, column in enumerate(inputs.T)}
    return pl.DataFrame(numbers | others, nan_to_null=True).with_columns(pl.col(float).round(4))


def write_table(path: Path, n_rows: int, n_columns: int) -> None:
    shape = (N_GROUPS, n_columns - N_OTHER_COLUMNS)
    centres = np.random.default_rng(n_columns).normal(size=shape)

    with path.open("wb") as file:
        for first in range(0, n_rows, SLAB_ROWS):
            slab = make_slab(first, min(SLAB_ROWS, n_rows - first), centres)
            slab.write_csv(file, include_header=first == 0)
