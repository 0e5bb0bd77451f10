"""Each model beside its peers: all learn from one file and predict the rows of another."""

from pathlib import Path

import inputs
import numpy as np
from harness import Contest, Row, cli, compute, peer
from inputs import Maker, demand, friedman, waves

INTEL = "scikit-learn-intelex"
PLAIN = "scikit-learn"
TORCH = ["PyTorch", "PyTorch-one-thread"]
EPOCHS = 10
LSTM = f"lstm epochs={EPOCHS} batch=10 patience=0 output=sigmoid"


def row(
    name: str,
    work: str,
    target: float,
    data: tuple[Maker, int, int],
    model: str,
    peers: list[str],
    timed: str = "both",
    tolerance: float = 0.01,
) -> Row:
    """`model` is an id and its settings. `timed` is "fit", "predict" or "both"."""
    identifier, *settings = model.split()

    def prepare(folder: Path) -> Contest:
        train, test = inputs.write_split(folder, *data)
        truth = np.loadtxt(test, delimiter=",", skiprows=1)[:, -1]
        arguments = [train, test, timed, identifier, *settings]
        options = f"--models {identifier} --folds 0 --level 0 --table predictions".split()
        options += [f"--{identifier}-{setting}" for setting in settings]
        return Contest(
            {each: peer("regressors", each, *arguments) for each in peers},
            lambda answer: np.sqrt(np.mean((inputs.column(answer, "prediction") - truth) ** 2)),
            compute("model", *arguments),
            cli("predict", train, "--apply", test, *options),
        )

    return Row(name, work, target, prepare, tolerance=tolerance)


BOOSTERS = ["LightGBM", "XGBoost", PLAIN]

# fmt: off
ROWS = [
    row("knn", "KNN, fit 39,000 × 6 and predict 4,334", 3,
        (friedman(6), 39_000, 4334), "knn k=10", [INTEL, PLAIN]),
    row("knn-wide", "KNN, fit 15,000 × 22 and predict 5,000", 2,
        (friedman(22), 15_000, 5000), "knn k=10", [INTEL, PLAIN]),
    row("svr-fit", "SVR, fit 39,000 × 6", 3,
        (friedman(6), 39_000, 4334), "svr c=1 gamma=0.1667", [INTEL], "fit"),
    row("svr-wide", "SVR, fit 6,000 × 22", 2,
        (friedman(22), 6000, 2000), "svr c=1 gamma=0.045", [INTEL, PLAIN], "fit"),
    row("svr-tuned", "SVR, tuned on 2,700 rows in 5 folds; the peers over a 5 × 5 grid", 4,
        (waves, 2700, 3000), "svr", [INTEL, PLAIN], "fit", 0.05),
    row("svr-predict", "SVR, predict 50,000 rows from 10,000 × 6", 3,
        (friedman(6), 10_000, 50_000), "svr c=1 gamma=0.1667", [INTEL], "predict"),
    row("lstm-1", f"LSTM, {EPOCHS} epochs of 2,700 rows, length 1", 50,
        (friedman(6), 2700, 3000), f"{LSTM} window=1", TORCH, "fit", 0.05),
    row("lstm-10", f"LSTM, {EPOCHS} epochs of 2,700 rows, length 10", 10,
        (friedman(6), 2700, 3000), f"{LSTM} window=10", TORCH, "fit", 0.05),
    row("boost-100", "100 boosted trees, 40,000 × 20 of mixed kinds", 2,
        (demand, 40_000, 10_000), "bfgrt trees=100", BOOSTERS, tolerance=0.02),
    row("boost-1000", "1,000 boosted trees, 20,000 × 12 of numbers", 2,
        (friedman(12), 20_000, 10_000), "bfgrt trees=1000", BOOSTERS, tolerance=0.02),
    row("forest", "A random forest of 100 trees, 20,000 × 20 of mixed kinds", 3,
        (demand, 20_000, 10_000), "forest trees=100", [INTEL, PLAIN], tolerance=0.02),
]
# fmt: on
