#!/usr/bin/env python3
"""Times `granary-cli forecast` on made-up hourly series, beside scikit-learn and statsmodels.

The peers do the same study, one window ahead: GC-SVM, ARIMA, SVR and a network, each tuned twice
and fitted five times. Their time leaves out starting Python and reading the file.

Usage: tests/bench/forecast.py GRANARY_CLI [DAYS...]
"""

import ctypes
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from itertools import product
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count against the peers

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller

Array = NDArray[np.float64]
Stage = list[tuple[int, int]]  # for each fit, the windows that it forecasts
Model = Callable[[Array, Stage], list[Array]]
PR_SET_CHILD_SUBREAPER = 36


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
        MLPRegressor((128,), early_stopping=True, random_state=1)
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
            recent = np.column_stack([recent[:, 1:], model.predict(recent - level[:, None]) + level])
        forecasts.append(granulate(recent))
    return forecasts


MODELS: dict[str, Model] = {
    "gc-svm": gc_svm,
    "arima": arima,
    "svr": lambda days, stage: raw(days, stage, False),
    "ann": lambda days, stage: raw(days, stage, True),
}


def run_peers(days: Array) -> tuple[float, dict[str, float]]:
    start, n = time.process_time(), len(days)
    a, b, c, d = (int(share * n) for share in (0.5, 0.65, 0.8, 0.9))
    granules = granulate(days)
    errors = {}
    for name, model in MODELS.items():
        model(days, [(a, b), (b, c)])
        scored = np.vstack(model(days, [(c, d), (d, n), (n - 1, n)])[:2])
        errors[name] = abs(scored - granules[c:]).mean() / abs(np.diff(granules[c - 1 :], axis=0)).mean()
    return time.process_time() - start, errors


def run_granary(cli: str, days: Array) -> tuple[float, dict[str, float]]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "series.csv")
        np.savetxt(path, days.ravel(), "%.4f", header="reading", comments="")
        options = ["--window", "24", "--horizon", "1", "--json", "--table", "scores"]
        output = subprocess.check_output([cli, "forecast", str(path), *options])
    try:
        while True:  # its workers' time counts too
            os.wait()
    except ChildProcessError:
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    scores = {row["model"]: row["relative_mae"] for row in json.loads(output)["tables"]["scores"]}
    return sum(after[:2]) - sum(before[:2]), {name: scores[name] for name in MODELS}


def main() -> None:
    warnings.simplefilter("ignore")
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for n_days in map(int, sys.argv[2:] or ["365", "2000"]):
        random, hours = np.random.default_rng(n_days), np.arange(24 * n_days)
        series = np.sin(hours * np.pi / 12) - (hours // 24 % 7 > 4) + random.normal(0, 0.3, len(hours))
        days = (series + random.normal(0, 0.05, len(hours)).cumsum()).reshape(-1, 24)
        for name, (seconds, errors) in [("granary", run_granary(sys.argv[1], days)), ("peers", run_peers(days))]:
            scores = ", ".join(f"{model} {error:.2f}" for model, error in errors.items())
            print(f"{n_days} days, {name}: {seconds:.2f} s of CPU; relative MAE: {scores}")


main()
