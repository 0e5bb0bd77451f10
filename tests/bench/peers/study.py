"""Usage: study.py TRAIN TEST

The sample-size study as published: three samplers, three models, ten sizes and five repeats, with a
process on each core. Like Granary, it trains on all the rows once a repeat, not once a sampler.
"""

import multiprocessing
import os
import sys
from itertools import product

os.environ["OMP_NUM_THREADS"] = "1"  # threads only slow fits as small as these

import numpy as np
from lstm import Lstm
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR
from timing import CORES, Array, contend, read, write

SAMPLERS = ["uniform", "stratified", "systematic"]
STEPS, REPEATS, ALPHA = 10, 5, 2
train, test = read(sys.argv[1]), read(sys.argv[2])


def draw(sampler: str, n: int, random: np.random.Generator) -> Array:
    if sampler == "uniform":
        return random.permutation(train)[:n]
    spaced = ((np.arange(n) + random.uniform()) * len(train) / n).astype(int)
    if sampler == "systematic":
        return train[spaced]
    strata = np.array_split(train[np.argsort(train[:, -1])], 10)
    return np.vstack([random.permutation(stratum) for stratum in strata])[spaced]


def reach(distances: Array) -> float:
    """How far the justifiable interval goes on one side of the mean."""
    ordered = np.sort(distances[distances >= 0])
    values = np.arange(1, len(ordered) + 1) * np.exp(-ALPHA * ordered / ordered[-1])
    return ordered[values.argmax()]


def score(predictions: Array) -> tuple[float, float]:
    centre, targets = predictions.mean(), train[:, -1]
    lower, upper = centre - reach(centre - predictions), centre + reach(predictions - centre)
    coverage = np.mean((lower <= targets) & (targets <= upper))
    rmse = np.sqrt(np.mean((predictions - test[:, -1]) ** 2))
    return rmse, coverage * (1 - (upper - lower) / np.ptp(targets))


def trial(step: int, sampler: str, repeat: int) -> list[tuple[float, float]]:
    rows = draw(sampler, len(train) * step // STEPS, np.random.default_rng(repeat))
    x, y, cases = rows[:, :-1], rows[:, -1], test[:, :-1]
    network = Lstm(x.shape[1], 100, 10, 1).fit((x - x.mean(0)) / x.std(0), y)
    return [
        score(KNeighborsRegressor(10).fit(x, y).predict(cases)),
        score(SVR(gamma=0.01).fit(x, y).predict(cases)),
        score(network.predict((cases - x.mean(0)) / x.std(0))),
    ]


def study() -> Array:
    """A row for each size, sampler and model."""
    cells = [(STEPS, SAMPLERS[0]), *product(range(STEPS - 1, 0, -1), SAMPLERS)]
    trials = [(*cell, repeat) for cell in cells for repeat in range(REPEATS)]
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        means = np.reshape(pool.starmap(trial, trials, 1), (len(cells), REPEATS, -1, 2)).mean(1)
    return np.vstack([means[0], means[0], *means])


contend(study, lambda cells: write(rmse=cells[:, 0], q=cells[:, 1]))
