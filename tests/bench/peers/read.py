"""Usage: read.py pandas|exact|polars FILE [COLUMN OF TIMES]

Reads a table and, with pandas, summarises its columns as `granary-cli inspect` does. "exact" is
pandas with its slower parser that rounds correctly, and is not timed.
"""

import sys
from typing import Any

from timing import contend

reader, path, *times = sys.argv[1:]


def summarise(table: Any) -> None:
    print("type,count,min,max,mean")
    for name, column in table.items():
        if name in times:
            values = [column.min(), column.max(), column.mean()]
            print("time", column.count(), *(each.isoformat() for each in values), sep=",")
        elif column.dtype.kind in "if":
            values = column.to_numpy()
            print("number", len(values), values.min(), values.max(), values.mean(), sep=",")
        else:
            print("category", column.count(), "", "", "", sep=",")


if reader == "polars":
    import polars

    contend(lambda: polars.read_csv(path, try_parse_dates=bool(times)), len)
else:
    import pandas

    if reader == "exact":
        summarise(pandas.read_csv(path, parse_dates=times, float_precision="round_trip"))
    else:
        contend(lambda: pandas.read_csv(path, parse_dates=times), summarise)
