#!/usr/bin/env python3
"""Scores the tree models beside LightGBM and scikit-learn, on the same random folds.

Usage: tests/model/trees/peers.py GRANARY_CLI FOLDS FILE...

Each file is a plain CSV of numbers with a header, whose last column is the target. The first FOLDS
of ten folds are scored.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import lightgbm
import numpy
import pandas
from sklearn.ensemble import RandomForestRegressor

# From training and test rows to the RMSE.
Contender = Callable[[pandas.DataFrame, pandas.DataFrame], float]


def granary(cli: str, model: str, *options: str) -> Contender:
    def run(train: pandas.DataFrame, test: pandas.DataFrame) -> float:
        with tempfile.TemporaryDirectory() as folder:
            train.to_csv(f"{folder}/train.csv", index=False)
            test.to_csv(f"{folder}/test.csv", index=False)
            command = [cli, "predict", f"{folder}/train.csv", "--apply", f"{folder}/test.csv"]
            command += ["--models", model, "--folds", "0", "--level", "0"]
            command += ["--json", "--table", "predictions", *options]
            tables = json.loads(subprocess.check_output(command))["tables"]
        return rmse([row["prediction"] for row in tables["predictions"]], test)

    return run


def peer(model: lightgbm.LGBMRegressor | RandomForestRegressor) -> Contender:
    def run(train: pandas.DataFrame, test: pandas.DataFrame) -> float:
        known, unknown = train.to_numpy(), test.to_numpy()
        predictions = model.fit(known[:, :-1], known[:, -1]).predict(unknown[:, :-1])
        return rmse(list(predictions), test)

    return run


def rmse(predictions: list[float], test: pandas.DataFrame) -> float:
    return float(numpy.sqrt(numpy.mean((test.to_numpy()[:, -1] - predictions) ** 2)))


def main(cli: str, n_folds: str, *files: str) -> None:
    contenders = {"bfgrt": granary(cli, "bfgrt")}
    for trees in 100, 1000:
        contenders[f"bfgrt {trees}"] = granary(cli, "bfgrt", "--bfgrt-trees", str(trees))
        contenders[f"LightGBM {trees}"] = peer(
            lightgbm.LGBMRegressor(n_estimators=trees, n_jobs=1, verbose=-1)
        )
    contenders["forest"] = granary(cli, "forest")
    contenders["scikit-learn"] = peer(RandomForestRegressor(random_state=0))

    print("file", *contenders, sep=" | ")
    for file in files:
        rows = pandas.read_csv(file).dropna()
        folds = numpy.random.default_rng(0).permutation(len(rows)) % 10
        cells = []
        for contender in contenders.values():
            runs = [contender(rows[folds != k], rows[folds == k]) for k in range(int(n_folds))]
            cells.append(f"{numpy.sqrt(numpy.mean(numpy.square(runs))):.4g}")
        print(Path(file).stem, *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
