"""Each method's scores on the outer folds, with their uncertainty."""

from dataclasses import dataclass, replace

import numpy as np

from lib.selection.folds import Split
from lib.selection.intervals import Interval, mean_interval
from lib.selection.nested.fit.contest import Trial
from lib.selection.nested.fit.methods import BASELINE
from lib.validation import Array

# With fewer independent rows or groups, fold losses are far from normal, and 95% intervals find a
# gain in pure noise too often.
SMALL_SAMPLE = 50


@dataclass(frozen=True, eq=False)
class Score:
    """How one method, its choice of λ included, did on rows that it never saw.

    `fold_losses` and `fold_lams` have an entry for each outer fold. `loss` is their mean loss.
    `skill` is 1 − loss / baseline's loss, which for squared error is a held-out R², and
    `behind_best` is 1 − best method's loss / loss; both are paired fold by fold. All three are
    intervals, widened for the overlap between training sets.
    `held_out` has each row's prediction or probability, and NaN if the row was never tested.
    `accuracy` is the share of tested rows classed correctly, or None for a numeric target.
    """

    fold_losses: Array
    fold_lams: Array
    loss: Interval
    skill: Interval
    behind_best: Interval
    held_out: Array
    accuracy: float | None


def confidence_level(independent_units: int) -> float:
    """The level of every interval: 95%, or 99% in a small sample."""
    return 0.99 if independent_units < SMALL_SAMPLE else 0.95


def score(
    trials: dict[str, list[Trial]], outer: list[Split], y: Array, two_class: bool, level: float
) -> dict[str, Score]:
    """A score for each method, from their trials in order of merit."""
    losses = {name: np.array([trial.loss for trial in runs]) for name, runs in trials.items()}
    best = next(iter(losses.values()))
    ratio = float(np.mean([len(test) / len(train) for train, test in outer]))
    scores = {}
    for name in trials:
        held_out = np.full(len(y), np.nan)
        for trial, (_, test) in zip(trials[name], outer, strict=True):
            held_out[test] = trial.predictions
        correct = ((held_out > 0.5) == y)[~np.isnan(held_out)]
        scores[name] = Score(
            fold_losses=losses[name],
            fold_lams=np.array([trial.lam for trial in trials[name]]),
            loss=mean_interval(losses[name], level, test_to_train=ratio),
            skill=_gain(losses[name], losses[BASELINE], level, ratio),
            behind_best=_gain(best, losses[name], level, ratio),
            held_out=held_out,
            accuracy=float(correct.mean()) if two_class else None,
        )
    return scores


def _gain(losses: Array, reference: Array, level: float, test_to_train: float) -> Interval:
    """1 − a ratio of mean losses, by the delta method: a fold that is hard for both cancels."""
    unit = reference.mean() or 1.0
    gain = (reference.mean() - losses.mean()) / unit
    deviations = ((1 - gain) * reference - losses) / unit
    interval = mean_interval(gain + deviations, level, test_to_train=test_to_train)
    return replace(interval, high=min(interval.high, 1.0))
