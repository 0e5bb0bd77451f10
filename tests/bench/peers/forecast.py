"""Usage: forecast.py FILE

Granary's study of hourly readings, one day ahead, with a process on each core. GC-SVM, ARIMA, SVR
and a network are each tuned twice and fitted five times.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable
from itertools import product

os.environ["OMP_NUM_THREADS"] = "1"  # threads only slow fits as small as these

import numpy as np
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller
from timing import CORES, Array, contend, read, write

Stage = list[tuple[int, int]]  # for each fit, the windows that it forecasts
Model = Callable[[Array, Stage], list[Array]]


def granulate(days: Array) -> Array:
    ordered = np.sort(days, axis=1)
    mid = np.median(ordered, axis=1)
    low, high = ordered[:, :12].mean(axis=1), ordered[:, 12:].mean(axis=1)
    return np.column_stack([2 * low - mid, mid, 2 * high - mid])


def tuned_svr(inputs: Array, targets: Array) -> SVR:
    grid = {"C": [1, 3, 10], "gamma": np.array([0.1, 0.3, 1, 3, 10]) / inputs.shape[1]}
    search = GridSearchCV(SVR(), grid, cv=TimeSeriesSplit(5), refit=False)
    return SVR(**search.fit(inputs[-400:], targets[-400:]).best_params_)


def gc_svm(days: Array, stage: Stage) -> list[Array]:
    granules = granulate(days)
    levels = np.roll(granules[:, 1:2], 1)
    inputs = np.hstack([np.roll(granules, lag, axis=0) for lag in range(1, 8)]) - levels
    targets = granules - levels
    svr = tuned_svr(inputs[7 : stage[0][0]], targets[7 : stage[0][0], 1])
    forecasts = []
    for first, end in stage:
        rows = slice(max(7, first - 1500), first)
        fits = [svr.fit(inputs[rows], y[rows]).predict(inputs[first:end]) for y in targets.T]
        forecasts.append(np.column_stack(fits) + levels[first:end])
    return forecasts


def arima(days: Array, stage: Stage) -> list[Array]:
    vertices = []
    for series in granulate(days).T:
        known = series[: stage[0][0]][-1500:]
        d = int(adfuller(known)[1] > 0.05)
        orders = [(p, d, q) for p, q in product(range(3), range(3))]
        order = min(orders, key=lambda order: ARIMA(known, order=order).fit().aic)
        fits = [ARIMA(series[:first][-1500:], order=order).fit() for first, _ in stage]
        vertices.append([fit.apply(series).fittedvalues[a:b] for fit, (a, b) in zip(fits, stage)])
    return [np.column_stack(parts) for parts in zip(*vertices)]


def raw(days: Array, stage: Stage, network: bool) -> list[Array]:
    spans = np.lib.stride_tricks.sliding_window_view(days.ravel(), 25)
    spans = spans - spans[:, :24].mean(axis=1, keepdims=True)
    known = spans[: stage[0][0] * 24 - 24]
    model = (
        MLPRegressor(hidden_layer_sizes=[128], early_stopping=True, random_state=1)
        if network
        else tuned_svr(known[:, :24], known[:, 24])
    )
    forecasts = []
    for first, end in stage:
        known = spans[: first * 24 - 24][-1200:]
        model.fit(known[:, :24], known[:, 24])
        recent = days[first - 1 : end - 1]
        for _ in range(24):
            level = recent.mean(axis=1)
            coming = model.predict(recent - level[:, None]) + level
            recent = np.column_stack([recent[:, 1:], coming])
        forecasts.append(granulate(recent))
    return forecasts


def repeat(days: Array, stage: Stage, lag: int) -> list[Array]:
    return [granulate(days[first - lag : end - lag]) for first, end in stage]


MODELS: dict[str, Model] = {
    "arima": arima,
    "ann": lambda days, stage: raw(days, stage, True),
    "svr": lambda days, stage: raw(days, stage, False),
    "gc-svm": gc_svm,
    "last": lambda days, stage: repeat(days, stage, 1),
    "seasonal": lambda days, stage: repeat(days, stage, 7),
}


def run(model: str, days: Array, stage: Stage) -> list[Array]:
    return MODELS[model](days, stage)


def study(days: Array) -> list[float]:
    """Each model's MAE in the test, relative to that of repeating the last granule."""
    n = len(days)
    a, b, c, d = (int(share * n) for share in (0.5, 0.65, 0.8, 0.9))
    trial, test = [(a, b), (b, c)], [(c, d), (d, n), (n - 1, n)]
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        tests = pool.starmap(run, product(MODELS, [days], [test, trial]), 1)[::2]
    granules = granulate(days)
    yardstick = abs(np.diff(granules[c - 1 :], axis=0)).mean()
    return [abs(np.vstack(fits[:2]) - granules[c:]).mean() / yardstick for fits in tests]


readings = read(sys.argv[1]).reshape(-1, 24)
contend(lambda: study(readings), lambda errors: write(model=list(MODELS), relative_mae=errors))
