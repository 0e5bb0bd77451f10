"""Whole analyses, and the work that others spend their time on, beside scripts that do the same."""

import csv
import subprocess
from pathlib import Path

import inputs
import numpy as np
from harness import Contest, Row, cli, compute, peer

CLUSTERS, STEPS = 10, 40
FORECASTERS = ["gc-svm", "last", "seasonal", "arima", "svr", "ann"]
PANELS, SERIES = 3, 3


def study(folder: Path) -> Contest:
    train, test = inputs.write_split(folder, inputs.friedman(6), 540, 300)
    return Contest(
        {"scikit-learn and PyTorch": peer("study", train, test)},
        lambda answer: inputs.column(answer, "rmse").mean(),
        cli=cli("sampling", train, "--test", test, "--preset", "paper", "--table", "cells"),
    )


def objective(answer: Path) -> float:
    if inputs.column(answer, "iterations")[0] != STEPS:
        raise RuntimeError(f"A fit did not take {STEPS} steps.")
    return inputs.column(answer, "objective")[0]


def cmeans(folder: Path) -> Contest:
    random = inputs.generator()
    # A group for each cluster, so that any start ends in the same fit. They overlap, so that it
    # goes on moving for all the steps.
    rows = random.normal(0, 2.5, (CLUSTERS, 16))[np.arange(100_000) % CLUSTERS]
    rows += random.normal(size=rows.shape)
    path = inputs.write(folder / "rows.csv", (rows - rows.mean(0)) / rows.std(0))
    options = f"--clusters {CLUSTERS} --max-iterations {STEPS} --fuzzifier 2 --tolerance 0"
    return Contest(
        {"scikit-fuzzy": peer("cmeans", path, str(CLUSTERS), str(STEPS))},
        objective,
        compute("cmeans", path, str(CLUSTERS), str(STEPS)),
        cli("prototypes", path, *options.split(), "--starts", "1", "--table", "fit"),
    )


def mean_forecast_error(answer: Path) -> float:
    with answer.open() as file:
        errors = {row["model"]: float(row["relative_mae"]) for row in csv.DictReader(file)}
    return float(np.mean([errors[model] for model in FORECASTERS]))


def forecast(folder: Path) -> Contest:
    random, hours = inputs.generator(), np.arange(24 * 1000)
    series = np.sin(hours * np.pi / 12) - (hours // 24 % 7 > 4) + random.normal(0, 0.3, len(hours))
    series += random.normal(0, 0.05, len(hours)).cumsum()
    path = inputs.write(folder / "series.csv", series[:, None])
    return Contest(
        {"statsmodels, scikit-learn": peer("forecast", path)},
        mean_forecast_error,
        cli=cli("forecast", path, "--window", "24", "--horizon", "1", "--table", "scores"),
    )


def missing_labels(answer: Path) -> float:
    text = subprocess.check_output(["pdftotext", answer, "-"], text=True)
    labels = [f"Model {i + 1}" for i in range(PANELS)] + [f"Sampler {i + 1}" for i in range(SERIES)]
    return sum(label not in text for label in [*labels, "Share of the rows", "RMSE"])


def figure(folder: Path) -> Contest:
    shares = np.arange(1, 11) / 10
    curves = shares**-0.3 * inputs.generator().normal(1, 0.04, (PANELS * SERIES, len(shares)))
    path = inputs.write(folder / "curves.csv", np.column_stack([shares, *curves]))
    return Contest({"matplotlib": peer("figure", path)}, missing_labels, compute("figure", path))


ROWS = [
    Row("study", "The whole study, as published, on 540 rows", 30, study, "mean RMSE", 0.03),
    Row("cmeans", f"{STEPS} c-means steps, 100,000 × 16, c = 10", 20, cmeans, "objective", 1e-4),
    Row(
        "forecast",
        "A forecast with its baselines, from 1,000 days of hourly readings",
        5,
        forecast,
        "mean relative MAE",
        0.05,
    ),
    Row("pdf", "A three-panel PDF of lines with markers and bands", 5, figure, "labels missing"),
]
