"""cross_validation(X, y, lam, folds) -> mean squared error of ridge on standardized features."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.graders.ridge import LOST_N, PENALIZED_INTERCEPT, fit_ridge
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

Rows = NDArray[np.intp]

SCALED_FIRST = _(
    "You standardize before the split, so the test rows help to choose the scaling. "
    "Which rows may a fold learn from?"
)


def _cross_validation(
    X: Array,
    y: Array,
    lam: float,
    folds: list[tuple[Rows, Rows]],
    *,
    scale_by: str = "train",
    ddof: int = 0,
    strength: Callable[[int, int], int] = lambda fitted, all_rows: fitted,
    intercept: str = "free",
    roles: Callable[[Rows, Rows], tuple[Rows, Rows]] = lambda train, test: (train, test),
    total: Callable[[Array], float] = np.mean,
) -> float:
    def scaled(rows: Rows, train: Rows) -> Array:
        if scale_by == "nothing":
            return X[rows]
        source = {"train": X[train], "all": X, "own rows": X[rows]}[scale_by]
        return (X[rows] - source.mean(axis=0)) / source.std(axis=0, ddof=ddof)

    errors = []
    for train, test in (roles(*fold) for fold in folds):
        features = scaled(train, train)
        # "centred y" trusts the training columns to have mean zero, which a leak makes untrue.
        offset = y[train].mean() if intercept == "centred y" else 0.0
        coef, constant = fit_ridge(
            features,
            y[train] - offset,
            lam,
            strength=lambda n: strength(n, len(y)),
            intercept="none" if intercept == "centred y" else intercept,
        )
        if intercept == "mean of test y":
            constant = y[test].mean()
        errors.append(np.mean((y[test] - scaled(test, train) @ coef - constant - offset) ** 2))
    return total(np.array(errors))


def _cases() -> list[Case]:
    cases = []
    for n, p, count, lam in [(24, 3, 4, 0.5), (15, 5, 3, 2.0), (20, 8, 5, 0.1)]:
        X, y = regression(n, p)
        tests = np.random.default_rng(n).permutation(n).reshape(count, -1)
        folds = [(np.setdiff1d(np.arange(n), test), np.sort(test)) for test in tests]
        description = _(
            "X of shape {shape}, {count} folds and λ = {lam}", shape=X.shape, count=count, lam=lam
        )
        cases.append(Case(description, {"X": X, "y": y, "lam": lam, "folds": folds}))
    return cases


def _untidy() -> list[Untidy]:
    """Test sets stay equal in size, as promised, so that every way to average them agrees."""
    rows = np.random.default_rng(0).permutation(18)
    thirds = [(np.setdiff1d(rows, test), test) for test in rows.reshape(3, 6)]
    in_time = [(np.arange(end), np.arange(end, end + 4)) for end in (6, 10, 14)]
    tables = [
        (
            _("folds that train on the first 6, 10 and 14 rows"),
            *regression(18, 3),
            in_time,
            _("Each fold has its own training rows and its own n, and some rows are never tested."),
        ),
        (
            _("test rows out of order"),
            *regression(18, 3),
            thirds,
            _("Keep each prediction with its own row's target."),
        ),
        (
            x_of_shape(18, 15),
            *regression(18, 15),
            thirds,
            _("A fold has more columns than rows, which λ > 0 allows."),
        ),
        (_("X and y of integers"), *counts(18, 3), thirds, WHOLE_NUMBERS),
    ]
    return [
        Untidy(Case(name, {"X": X, "y": y, "lam": 0.4, "folds": folds}), hint)
        for name, X, y, folds, hint in tables
    ]


judge = Exercise(
    parts=(_("the mean squared error"),),
    cases=_cases,
    untidy=_untidy,
    model=_cross_validation,
    mistakes=[
        Mistake(SCALED_FIRST, scale_by="all"),
        Mistake(SCALED_FIRST, scale_by="all", intercept="centred y"),
        Mistake(SCALED_FIRST, scale_by="all", intercept="mean of y"),
        Mistake(
            "You scale the test rows by their own mean and spread. "
            "In which units were the weights learned?",
            scale_by="own rows",
        ),
        Mistake("You do not scale the features, so λ acts on raw units.", scale_by="nothing"),
        Mistake("Your standard deviation divides by n − 1. This book's divides by n.", ddof=1),
        Mistake(LOST_N, strength=lambda fitted, all_rows: 1),
        Mistake(
            "The n in your fit counts all the rows. How many does a fold train on?",
            strength=lambda fitted, all_rows: all_rows,
        ),
        Mistake(
            "You centre the test targets by their own mean, which gives the fit part of the "
            "answer. Which rows may the intercept be learned from?",
            intercept="mean of test y",
        ),
        Mistake(PENALIZED_INTERCEPT, intercept="penalized"),
        Mistake("Your fit has no intercept, and y does not have mean zero.", intercept="none"),
        Mistake(
            "You score each fit on the rows it was trained on. That is the training error.",
            roles=lambda train, test: (train, train),
        ),
        Mistake(
            "You fit on all the rows, so each fit has seen its test rows.",
            roles=lambda train, test: (np.r_[train, test], test),
        ),
        Mistake(
            "You train on the small part of each fold. The pairs are (train, test).",
            roles=lambda train, test: (test, train),
        ),
        Mistake("You add up the folds' errors. Their mean is wanted.", total=np.sum),
        Mistake("You halve the error. The ½ is in the loss only.", total=lambda e: e.mean() / 2),
        Mistake(
            "You take a square root. Leave the error squared.", total=lambda e: e.mean() ** 0.5
        ),
        Mistake(
            "You take square roots. Leave the errors squared.", total=lambda e: np.mean(e**0.5)
        ),
        Mistake("Only the first fold counts. Is `return` inside the loop?", total=lambda e: e[0]),
        Mistake("Only the last fold counts. Keep every fold's error.", total=lambda e: e[-1]),
    ],
)
