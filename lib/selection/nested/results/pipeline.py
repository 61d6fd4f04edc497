"""The same models as plain scikit-learn pipelines."""

import copy
import warnings

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from lib import conventions
from lib.selection.nested.fit import Contest
from lib.selection.nested.fit.methods import BASELINE, L1_RATIOS, UNPENALIZED
from lib.selection.nested.prepare import Problem
from lib.selection.nested.prepare.target import Labels, Target
from lib.selection.nested.results.preprocessing import make_encoder, make_scaler
from lib.validation import Array

# Tight enough that a refit agrees with the exact solvers to several digits.
ACCURACY = {"tol": 1e-8, "max_iter": 100_000}
REGRESSORS = {"ridge": Ridge, "lasso": Lasso, "elastic net": ElasticNet}


def as_pipelines(problem: Problem, contest: Contest) -> dict[str, Pipeline]:
    """For each method: encode, scale and predict.

    The last step is set up to minimize the same objective, and is handed the known minimizer. That
    spares a slow solve, and settles which minimizer to use where features are collinear.
    """
    encoder = make_encoder(problem.schema, contest.encoder.numbers.tails)
    scaler = make_scaler(problem.schema)
    Z = scaler.fit_transform(encoder.fit_transform(problem.frame))
    order = np.argsort(contest.encoder.indicators, kind="stable")  # as the scaler leaves them
    pipelines = {}
    for method, entry in contest.entries.items():
        fit = entry.path[entry.chosen]
        build = _classifier if problem.target.two_class else _regressor
        model = build(method, fit.lam, fit.coef[order], fit.intercept, Z, problem.target)
        steps = [("encode", encoder), ("scale", scaler)]
        pipelines[method] = Pipeline([*copy.deepcopy(steps), ("model", model)])
    return pipelines


def _regressor(
    method: str, lam: float, weights: Array, offset: float, Z: Array, target: Target
) -> BaseEstimator:
    if method == BASELINE:
        return DummyRegressor().fit(Z, target.values)
    regressor = LinearRegression()
    if method != UNPENALIZED:
        kind, l1_ratio = REGRESSORS[method], L1_RATIOS[method]
        settings = conventions.convert(lam, f"sklearn.{kind.__name__}", n=len(Z), l1_ratio=l1_ratio)
        regressor = kind(**settings, **(ACCURACY if l1_ratio else {}))
    model = TransformedTargetRegressor(regressor, transformer=StandardScaler(), check_inverse=False)
    _prime(model, "regressor__max_iter", Z, target.values)
    model.regressor_.set_params(**regressor.get_params())
    model.regressor_.coef_, model.regressor_.intercept_ = weights, offset
    return model


def _classifier(
    method: str, lam: float, weights: Array, offset: float, Z: Array, target: Target
) -> BaseEstimator:
    if method == BASELINE:
        return DummyClassifier().fit(Z, _labels(target))
    l1_ratio = L1_RATIOS.get(method, 0.0)
    settings = conventions.convert(lam, "sklearn.LogisticRegression", n=len(Z), l1_ratio=l1_ratio)
    settings |= {} if l1_ratio else {"solver": "newton-cg"}  # accurate at any λ
    model = LogisticRegression(**settings, random_state=0, **ACCURACY)
    _prime(model, "max_iter", Z, _labels(target))
    model.coef_, model.intercept_ = weights[np.newaxis], np.array([offset])
    return model


def _labels(target: Target) -> Labels:
    """scikit-learn takes no classes of mixed types, and reads fractions as a numeric target."""
    kind = pd.api.types.infer_dtype(target.labels)
    whole = kind == "floating" and not np.any(target.labels.astype(float) % 1)
    return (
        target.labels
        if whole or kind in ("integer", "boolean", "string")
        else target.labels.astype(str)
    )


def _prime(model: BaseEstimator, limit: str, Z: Array, y: Labels) -> None:
    """Fit for a single iteration, which sets every fitted attribute."""
    original = {name: value for name, value in model.get_params().items() if name == limit}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.set_params(**dict.fromkeys(original, 1)).fit(Z, y)
    model.set_params(**original)
