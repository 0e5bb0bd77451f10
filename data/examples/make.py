#!/usr/bin/python3
"""Writes the example files. Needs python3-sklearn and python3-statsmodels."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from statsmodels.datasets import co2


def waves() -> pd.DataFrame:
    random = np.random.default_rng(1)
    x1 = random.uniform(0, 50, 3000).round(4)
    x2 = random.uniform(-10, 10, 3000).round(4)
    y = 0.5 * np.sin(x1) + 0.5 * np.cos(x2) + 3
    return pd.DataFrame({"x1": x1, "x2": x2, "y": y.round(5)})


def diabetes() -> pd.DataFrame:
    table = datasets.load_diabetes(as_frame=True, scaled=False).frame
    table.columns = [
        "age", "sex", "body mass index", "blood pressure", "total cholesterol", "LDL", "HDL",
        "cholesterol / HDL", "log triglycerides", "blood sugar", "progression",
    ]
    return table


def wine() -> pd.DataFrame:
    bunch = datasets.load_wine(as_frame=True)
    table = bunch.data.rename(columns={"od280/od315_of_diluted_wines": "OD280/OD315"})
    table.columns = table.columns.str.replace("_", " ")
    return table.assign(cultivar=np.array(["A", "B", "C"])[bunch.target])


def breast_cancer() -> pd.DataFrame:
    bunch = datasets.load_breast_cancer(as_frame=True)
    return bunch.data.assign(diagnosis=bunch.target_names[bunch.target])


def carbon_dioxide() -> pd.DataFrame:
    readings = co2.load_pandas().data
    return pd.DataFrame({"date": readings.index, "CO₂ (ppm)": readings["co2"].to_numpy()})


for make in (waves, diabetes, wine, breast_cancer, carbon_dioxide):
    path = Path(__file__).with_name(make.__name__.replace("_", "-") + ".csv")
    make().to_csv(path, index=False, float_format="%.10g")
