#!/usr/bin/env python3
"""Prints the table of `cases` in arima.c, from statsmodels.

ARIMA is given the differenced series, so that its likelihood is exact rather than started from a
large variance.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller

# Seed, length, AR, differences, MA, and every how many values one is missing.
CASES: list[tuple[int, int, list[float], int, list[float], int]] = [
    (1, 300, [0.7], 0, [], 0),
    (2, 300, [], 0, [0.6, 0.3], 0),
    (3, 500, [0.6, -0.5], 0, [0.3, -0.4], 0),
    (4, 400, [0.5], 1, [0.4], 0),
    (5, 60, [0.8], 0, [-0.3], 0),
    (6, 400, [0.5, 0.2], 0, [0.5], 7),
    (7, 300, [-0.4], 2, [], 0),
]


def noise(seed: int, n: int) -> NDArray[np.float64]:
    """Sums of twelve draws from Park and Miller's generator, which is GSL's minstd."""
    draws = []
    for _ in range(12 * n):
        seed = seed * 16807 % 2147483647
        draws.append(seed / 2147483647)
    return np.reshape(draws, (n, 12)).sum(axis=1) - 6


def braces(values: list[float]) -> str:
    return "{" + (", ".join(f"{value:.7g}" for value in values) or "0") + "}"


for seed, n, ar, d, ma, gaps in CASES:
    series = lfilter([1, *ma], [1, *(-a for a in ar)], noise(seed, n))
    for _ in range(d):
        series = series.cumsum()
    series += 10
    if gaps:
        series[3::gaps] = np.nan
    model = ARIMA(np.diff(series, d), order=(len(ar), 0, len(ma)), trend="n" if d else "c")
    fit = model.fit(method_kwargs={"maxiter": 1000, "factr": 10, "pgtol": 1e-9})
    ahead = fit.forecast(3)
    for level in reversed(range(d)):
        ahead = np.diff(series, level)[-1] + ahead.cumsum()
    test = (0, 0, 0, 0, {"5%": 0}) if gaps else adfuller(series)
    print(
        f"{{{{{seed}, {n}, {{{len(ar)}, {d}, {len(ma)}}}, {braces(ar)}, {braces(ma)}, {gaps}}},",
        f"{braces(fit.arparams)}, {braces(fit.maparams)}, {0 if d else fit.params[0]:.7g},",
        f"{fit.llf:.7g}, {braces(ahead)}, {{{test[0]:.12g}, {test[4]['5%']:.12g}, {test[2]}}}}},",
    )
