"""Real tables. Those that `lib` lacks come from the R packages mlbench and modeldata."""

import io
import subprocess

import pandas as pd
from sklearn.datasets import load_breast_cancer, load_diabetes

from lib import data

# Name: package, data set, target.
IN_R = {
    "Sacramento homes": ("modeldata", "Sacramento", "price"),
    "concrete": ("modeldata", "concrete", "compressive_strength"),
    "biomass": ("modeldata", "biomass", "HHV"),
    "credit": ("modeldata", "credit_data", "Status"),
    "penguins": ("modeldata", "penguins", "body_mass_g"),
    "glass": ("mlbench", "Glass", "RI"),
    "ozone": ("mlbench", "Ozone", "V4"),
}


def tables():
    yield "Ames", *data.ames()
    yield "diabetes", *load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    yield "breast cancer", *load_breast_cancer(return_X_y=True, as_frame=True)
    for name, (package, data_set, target) in IN_R.items():
        script = f'data({data_set}, package="{package}"); write.csv({data_set}, row.names=F, na="")'
        run = subprocess.run(["Rscript", "-e", script], capture_output=True, text=True)
        if run.returncode:
            raise SystemExit(f"R could not load {data_set}; install {package}.\n{run.stderr}")
        table = pd.read_csv(io.StringIO(run.stdout)).dropna(subset=target).reset_index(drop=True)
        yield name, table.drop(columns=target), table[target]
