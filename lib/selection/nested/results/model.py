"""A method fitted to all rows, which predicts from a raw table."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from lib import linear
from lib.conventions import Penalty
from lib.selection.curves import ValidationCurve
from lib.selection.nested.fit import Contest
from lib.selection.nested.fit.methods import L1_RATIOS, AnyPath
from lib.selection.nested.prepare import Problem
from lib.selection.nested.prepare.encoding import Encoder
from lib.selection.nested.prepare.target import Labels
from lib.selection.nested.results.cell_findings import refuse_other_units
from lib.selection.nested.results.pipeline import as_pipelines
from lib.validation import Array


@dataclass(frozen=True, eq=False)
class ScaledPath(linear.Path):
    """A path in the target's units whose `lams` are for that target divided by `target_scale`.

    The λ of `path[i]`, as of every `Fit`, is for the target in the units of its coefficients.
    """

    l1_ratio: float = field(kw_only=True)
    target_scale: float = field(kw_only=True)

    def penalty(self, i: int) -> Penalty:
        """The penalty at `lams[i]`, for the target in its own units: only the L1 part changes."""
        l1 = self.l1_ratio * self.target_scale
        total = l1 + (1 - self.l1_ratio)
        return Penalty(float(self.lams[i] * total), l1 / total)

    def __getitem__(self, i: int) -> linear.Fit:
        return linear.Fit(self.coefs[i].copy(), float(self.intercepts[i]), self.penalty(i).lam)


@dataclass(frozen=True, eq=False)
class Model:
    """One method fitted to all rows, at the λ that cross-validation on all rows chose.

    `coef` and `intercept` are in the table's units; with two classes they give the log odds of
    `classes[1]`. `lam` is for scaled features and, if it is a number, a target of unit variance,
    as are the λ of `curve` and `path`. Those two are None without a penalty. `fit` is the same
    model on the encoded features, and `penalty` its λ and ρ for the target in its own units.
    `pipeline` is a fitted scikit-learn pipeline that predicts the same without `lib`.
    """

    fit: linear.Fit | linear.LogisticFit
    lam: float
    penalty: Penalty
    curve: ValidationCurve | None
    path: AnyPath | None = field(repr=False)
    pipeline: Pipeline = field(repr=False)
    classes: Labels | None
    encoder: Encoder = field(repr=False)

    @property
    def coef(self) -> Array:
        """One coefficient for each feature."""
        return self.fit.coef

    @property
    def intercept(self) -> float:
        """The prediction, or log odds, where every feature is zero."""
        return self.fit.intercept

    def predict(self, table: pd.DataFrame | ArrayLike) -> Labels:
        """A number, or the likelier class, for each row of a raw table."""
        predictions = self.fit.predict(self._features(table))
        return predictions if self.classes is None else self.classes[predictions.astype(int)]

    def probability(self, table: pd.DataFrame | ArrayLike) -> Array:
        """The probability of `classes[1]` for each row of a raw table."""
        if not isinstance(self.fit, linear.LogisticFit):
            raise ValueError("the target is a number, so there are no probabilities; use predict")
        return self.fit.probability(self._features(table))

    def _features(self, table: pd.DataFrame | ArrayLike) -> Array:
        cells = self.encoder.schema.read(self.encoder.schema.align(table))
        refuse_other_units(self.encoder, cells.numbers)
        return self.encoder.apply(cells)


def final_models(problem: Problem, contest: Contest) -> dict[str, Model]:
    """Each method's fit to all rows, in the table's units."""
    examples, pipelines, models = contest.examples, as_pipelines(problem, contest), {}
    for method, entry in contest.entries.items():
        lams, l1_ratio = entry.path.lams, L1_RATIOS.get(method, 0.0)
        coefs, intercepts = contest.design.restore(
            entry.path.coefs * examples.scale,
            entry.path.intercepts * examples.scale + examples.shift,
        )
        path: AnyPath
        lam = float(lams[entry.chosen])
        if examples.two_class:
            path = linear.LogisticPath(lams, coefs, intercepts, np.array([0.0, 1.0]))
            penalty = Penalty(lam, l1_ratio)
        else:
            path = ScaledPath(
                lams, coefs, intercepts, l1_ratio=l1_ratio, target_scale=examples.scale
            )
            penalty = path.penalty(entry.chosen)
        models[method] = Model(
            fit=path[entry.chosen],
            lam=lam,
            penalty=penalty,
            curve=entry.curve,
            path=path if entry.curve else None,
            pipeline=pipelines[method],
            classes=problem.target.classes,
            encoder=contest.encoder,
        )
    return models
