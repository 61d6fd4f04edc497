"""Refit the chosen model to resamples, to see which coefficients hold."""

from dataclasses import dataclass

import numpy as np

from lib.linear import NoOptimumError
from lib.progress import Progress, tracked
from lib.selection.nested.fit.methods import Examples
from lib.selection.nested.prepare import Problem
from lib.selection.nested.prepare.encoding import Design, Encoder
from lib.validation import Array


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """`coefs`, shape (resamples, features), refitted at the chosen λ; `unit` is what was drawn.

    They show how stable the fit is. They give no confidence interval for a true effect, since a
    penalty biases every refit toward zero.
    """

    coefs: Array
    unit: str

    @property
    def selected(self) -> Array:
        """The share of resamples in which each coefficient is not zero."""
        return np.mean(self.coefs != 0, axis=0)

    def survival(self, coef: Array) -> Array:
        """The share in which each has the same sign as in `coef`; 0 where `coef` is zero."""
        return np.mean(np.sign(self.coefs) * np.sign(coef) > 0, axis=0)


def resample(
    method: str, lam: float, encoder: Encoder, problem: Problem, count: int, progress: Progress
) -> Bootstrap:
    """Draw rows, whole groups or stretches of time with replacement, and refit `count` times.

    A draw with no fit, such as one that lacks a class, is left out.
    """
    y, two_class, layout = problem.target.values, problem.target.two_class, problem.layout
    features = encoder.apply(problem.cells)
    unit, blocks = layout.blocks()
    rng, coefs = np.random.default_rng(layout.seed), []
    for _ in tracked(range(count), progress):
        rows = np.concatenate([blocks[i] for i in rng.integers(len(blocks), size=len(blocks))])
        if two_class and np.ptp(y[rows]) == 0:
            continue
        design = Design.of(features[rows], encoder.indicators)
        examples = Examples.of(design.Z, y[rows], two_class)
        try:
            weights = examples.path(method, [lam]).coefs[0]
        except NoOptimumError:
            continue
        coefs.append(weights * examples.scale / design.scale)
    if not coefs:
        raise ValueError(f"none of the {count} resamples could be fitted; raise `resamples`")
    return Bootstrap(np.array(coefs), unit)
