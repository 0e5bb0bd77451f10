"""Reading 100 MB: the whole of `granary-cli inspect`, beside the call of pandas.read_csv alone."""

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import inputs
import numpy as np
from harness import Contest, Row, cli, peer, time_itself

SIZE = 100e6
WORDS = ["north", "south", "east wing", "west", "Zürich"]

Columns = list[Any]


def decimals(random: np.random.Generator, rows: int) -> Columns:
    return list(random.normal(0, 100, (12, rows)))


def doubles(random: np.random.Generator, rows: int) -> Columns:
    return list(random.normal(0, 1, (12, rows)))


def integers(random: np.random.Generator, rows: int) -> Columns:
    return list(random.integers(200, size=(12, rows)))


def mixed(random: np.random.Generator, rows: int) -> Columns:
    times = np.datetime64("2020-01-01", "ms") + 1000 * random.integers(10**8, size=rows)
    words, counts = random.choice(WORDS, rows), random.integers(900, size=rows)
    return [times, words, counts, *random.normal(50, 20, (6, rows))]


def wide(random: np.random.Generator, rows: int) -> Columns:
    return list(random.random((10_000, rows)))


def write(path: Path, columns: Columns, places: int | None) -> None:
    import polars  # here, so that the other rows run without it

    table = polars.DataFrame({f"c{i}": column for i, column in enumerate(columns)})
    table.write_csv(path, float_precision=places, datetime_format="%F %T")


def differences(answer: Path, expected: Path) -> float:
    """The columns whose count, least, greatest or mean value is not pandas' to 12 digits."""
    import pandas

    def summaries(path: Path) -> Any:
        table = pandas.read_csv(path)
        for name in ("min", "max", "mean"):
            times = table["type"] == "time"
            seconds = pandas.to_datetime(table[name][times], format="ISO8601").dt.floor("s")
            values = pandas.to_numeric(table[name].mask(times))
            table[name] = values.mask(times, (seconds - pandas.Timestamp(0)).dt.total_seconds())
        return table[["count", "min", "max", "mean"]].to_numpy(float)

    same = np.isclose(summaries(answer), summaries(expected), 1e-12, 1e-12, equal_nan=True)
    return float((~same.all(axis=1)).sum())


def prepare(
    make: Callable[[np.random.Generator, int], Columns], places: int | None, folder: Path
) -> Contest:
    path, expected, random = folder / "table.csv", folder / "expected", inputs.generator()
    write(path, make(random, 200), places)
    write(path, make(random, round(200 * SIZE / path.stat().st_size)), places)

    arguments = (path, "c0") if make is mixed else (path,)
    expected.write_bytes(subprocess.check_output(peer("read", "exact", *arguments)))
    polars = time_itself(peer("read", "polars", *arguments), folder / "answer")
    print(f"  {'polars, for information':26} computing {1000 * polars.computing:5.0f} ms")
    return Contest(
        {"pandas": peer("read", "pandas", *arguments)},
        partial(differences, expected=expected),
        cli=cli("inspect", path, "--table", "columns"),
    )


ROWS = [
    Row(f"read-{make.__name__}", work, 2, partial(prepare, make, places), "columns that differ")
    for make, places, work in [
        (decimals, 4, "100 MB of numbers with four decimals, in 12 columns"),
        (doubles, None, "100 MB of numbers at full precision, in 12 columns"),
        (integers, None, "100 MB of whole numbers below 200, in 12 columns"),
        (mixed, 2, "100 MB of times, words and numbers, in 9 columns"),
        (wide, 3, "100 MB of numbers with three decimals, in 10,000 columns"),
    ]
]
