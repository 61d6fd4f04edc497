"""Tune, fit and test every method in each outer fold, and then tune and fit it on all rows."""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from lib import linear
from lib.progress import Progress, tracked
from lib.selection.curves import ValidationCurve
from lib.selection.folds import Rows, Split
from lib.selection.nested.fit.bootstrap import Bootstrap, resample
from lib.selection.nested.fit.methods import (
    L1_RATIOS,
    METHODS,
    UNPENALIZED,
    AnyPath,
    Examples,
    Fold,
    tune,
)
from lib.selection.nested.fit.tails import choose_tails
from lib.selection.nested.prepare import Problem
from lib.selection.nested.prepare.encoding import Design, Encoder, Tails
from lib.selection.nested.prepare.findings import Finding, Kind
from lib.validation import Array

# On a smaller table BLAS threads mostly wait for each other, which can double the time.
CELLS_FOR_THREADS = 2_000_000


@dataclass(frozen=True, eq=False)
class Trial:
    """One method on one outer fold. `predictions` are probabilities if there are two classes."""

    lam: float
    loss: float
    predictions: Array


@dataclass(frozen=True, eq=False)
class Entry:
    """A method's `trials`, and its `path` on all rows. Without a penalty there is no `curve`."""

    trials: list[Trial]
    curve: ValidationCurve | None
    path: AnyPath

    @property
    def chosen(self) -> int:
        """The place on `path` of the fit that is put forward."""
        return self.curve.best_index if self.curve else 0


@dataclass(frozen=True, eq=False)
class Contest:
    """The `entries`, best first, with the scaling of all rows and a bootstrap of the best."""

    entries: dict[str, Entry]
    encoder: Encoder
    design: Design
    examples: Examples
    bootstrap: Bootstrap
    findings: list[Finding]


def hold_contest(problem: Problem, resamples: int, progress: Progress) -> Contest:
    """Run the same procedure on each outer fold's training rows and, last, on all rows."""
    small = len(problem.cells) * len(problem.schema.names) < CELLS_FOR_THREADS
    with threadpool_limits(1 if small else None):
        return _hold_contest(problem, resamples, progress)


def _hold_contest(problem: Problem, resamples: int, progress: Progress) -> Contest:
    everything = np.arange(len(problem.cells))
    trials: dict[str, list[Trial]] = {method: [] for method in METHODS}
    findings: list[Finding] = []
    for train, test in tracked([*problem.outer, (everything, everything[:0])], progress):
        tails, curves = _tune(problem, train)
        encoder, design, fold = _encode(problem, (train, test), tails)
        if UNPENALIZED in trials and (obstacle := _no_unpenalized_fit(fold.train)):
            findings.append(obstacle)
            del trials[UNPENALIZED]
        for method in trials if len(test) else ():
            lam = curves[method].best_lam if method in curves else 0.0
            path = fold.train.path(method, [lam])
            trials[method].append(
                Trial(lam, float(fold.losses(path)[0]), fold.predictions(path)[0])
            )

    entries = {}
    for method in _ranked(trials):
        curve = curves.get(method)
        entries[method] = Entry(
            trials[method], curve, fold.train.path(method, curve.lams if curve else [0.0])
        )
    best, winner = next(iter(entries.items()))
    lam = float(winner.path.lams[winner.chosen])
    bootstrap = resample(best, lam, encoder, problem, resamples, progress)
    if failed := resamples - len(bootstrap.coefs):
        findings.append(Finding(Kind.SKIPPED_RESAMPLES, count=failed))
    return Contest(entries, encoder, design, fold.train, bootstrap, findings)


def _tune(problem: Problem, rows: Rows) -> tuple[Tails, dict[str, ValidationCurve]]:
    """All that the inner folds of `rows` choose: what to do with far cells, and then each λ."""
    inner, target = problem.layout.inner(rows), problem.target
    rows = np.sort(rows)
    within = [(np.searchsorted(rows, train), np.searchsorted(rows, test)) for train, test in inner]
    tails = choose_tails(
        problem.schema, problem.cells[rows], target.values[rows], within, target.two_class
    )
    folds = [_encode(problem, split, tails)[2] for split in inner]
    return tails, {method: tune(method, folds) for method in L1_RATIOS}


def _encode(problem: Problem, split: Split, tails: Tails) -> tuple[Encoder, Design, Fold]:
    """Both sides of a split, encoded and scaled as its training rows dictate."""
    (train, test), y = split, problem.target.values
    cells = problem.cells[train]
    encoder = Encoder.learn(problem.schema, cells, tails)
    design = encoder.design(cells)
    examples = Examples.of(design.Z, y[train], problem.target.two_class)
    return (
        encoder,
        design,
        Fold(examples, design.apply(encoder.apply(problem.cells[test])), y[test]),
    )


def _no_unpenalized_fit(examples: Examples) -> Finding | None:
    """Why there is none, if so. Collinear features get the fit of smallest norm."""
    n, p = len(examples.Z), int(np.count_nonzero(np.ptp(examples.Z, axis=0)))
    if p >= n - 1:
        return Finding(Kind.TOO_FEW_ROWS, count=n, values=(p,))
    if examples.two_class:
        try:
            examples.path(UNPENALIZED, [0.0])
        except linear.NoOptimumError:
            return Finding(Kind.SEPARABLE)
    return None


def _ranked(trials: dict[str, list[Trial]]) -> list[str]:
    """By mean loss. Methods that differ only by round-off keep their order, the simplest first."""
    losses = {method: np.mean([trial.loss for trial in runs]) for method, runs in trials.items()}
    unit = next(iter(losses.values())) or 1.0
    return sorted(losses, key=lambda method: round(losses[method] / unit, 9))
