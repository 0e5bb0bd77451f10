"""Usage: regressors.py LIBRARY TRAIN TEST fit|predict|both MODEL [KEY=VALUE...]

Fits the library's counterpart of one of Granary's models, and prints its predictions.
"""

import sys
from collections.abc import Callable
from typing import Protocol

from timing import CORES, Array, contend, read, write


class Regressor(Protocol):
    def fit(self, x: Array, y: Array) -> "Regressor": ...
    def predict(self, x: Array) -> Array: ...


library, train_path, test_path, timed, model, *pairs = sys.argv[1:]
settings = dict(pair.split("=") for pair in pairs)
intel = library.endswith("intelex")
train, test = read(train_path), read(test_path)


def knn() -> Regressor:
    if intel:
        from sklearnex.neighbors import KNeighborsRegressor
    else:
        from sklearn.neighbors import KNeighborsRegressor
    return KNeighborsRegressor(int(settings["k"]), n_jobs=CORES)


def svr() -> Regressor:
    if intel:
        from sklearnex.svm import SVR
    else:
        from sklearn.svm import SVR
    if settings:
        return SVR(C=float(settings["c"]), gamma=float(settings["gamma"]), cache_size=1000)

    from joblib import parallel_config
    from sklearn.model_selection import GridSearchCV

    parallel_config("threading")  # the solvers release the interpreter's lock
    grid = {"C": [0.3, 1, 3, 10, 30], "gamma": [0.3, 1, 3, 10, 30]}
    return GridSearchCV(SVR(), grid, scoring="neg_mean_squared_error", n_jobs=CORES)


def lstm() -> Regressor:
    import torch
    from lstm import Lstm

    torch.set_num_threads(1 if library.endswith("one-thread") else CORES)
    return Lstm(train.shape[1] - 1, *(int(settings[key]) for key in ("epochs", "batch", "window")))


def bfgrt() -> Regressor:
    trees = int(settings["trees"])
    rate = 0.1 if trees <= 100 else 0.03
    if library == "LightGBM":
        from lightgbm import LGBMRegressor

        return LGBMRegressor(n_estimators=trees, learning_rate=rate, n_jobs=CORES, verbose=-1)
    if library == "XGBoost":
        from xgboost import XGBRegressor

        shape = {"max_leaves": 31, "max_depth": 0, "grow_policy": "lossguide"}
        return XGBRegressor(n_estimators=trees, learning_rate=rate, n_jobs=CORES, **shape)

    from sklearn.ensemble import HistGradientBoostingRegressor

    return HistGradientBoostingRegressor(max_iter=trees, learning_rate=rate, early_stopping=False)


class IntelForest:
    """Through daal4py, as the wrapper in sklearnex fails with scikit-learn 1.9."""

    def fit(self, x: Array, y: Array) -> "IntelForest":
        import daal4py

        trees, tried = int(settings["trees"]), x.shape[1] // 2
        training = daal4py.decision_forest_regression_training(
            "float", "hist", nTrees=trees, featuresPerNode=tried, minObservationsInLeafNode=1
        )
        self.model = training.compute(x.astype("float32"), y.astype("float32")[:, None]).model
        self.prediction = daal4py.decision_forest_regression_prediction("float")
        return self

    def predict(self, x: Array) -> Array:
        return self.prediction.compute(x.astype("float32"), self.model).prediction[:, 0]


def forest() -> Regressor:
    if intel:
        return IntelForest()

    from sklearn.ensemble import RandomForestRegressor

    trees = int(settings["trees"])
    return RandomForestRegressor(trees, max_features=0.5, n_jobs=CORES, random_state=1)


def fit() -> Callable[[], Array]:
    """Gives the function that predicts the test rows."""
    regressor = {each.__name__: each for each in (knn, svr, lstm, bfgrt, forest)}[model]()
    if model in ("bfgrt", "forest"):
        regressor.fit(train[:, :-1], train[:, -1])
        return lambda: regressor.predict(test[:, :-1])

    mean, sd = train.mean(0), train.std(0)
    regressor.fit((train[:, :-1] - mean[:-1]) / sd[:-1], (train[:, -1] - mean[-1]) / sd[-1])
    return lambda: regressor.predict((test[:, :-1] - mean[:-1]) / sd[:-1]) * sd[-1] + mean[-1]


if timed == "fit":
    contend(fit, lambda predict: write(prediction=predict()))
else:
    contend(fit() if timed == "predict" else lambda: fit()(), lambda y: write(prediction=y))
