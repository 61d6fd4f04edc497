"""Compare methods on the same rows and seeds, without letting the test rows choose anything."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.nn import metrics
from lib.nn.losses import Labels
from lib.nn.methods import Classifier, Method
from lib.nn.splits import Split
from lib.progress import Progress, tracked
from lib.rows import same_order
from lib.validation import Array, as_vector

Score = Callable[[Classifier, Array, Labels], float]


@dataclass(frozen=True, eq=False)
class Outcome:
    """One method's results, with one entry per split.

    `chosen` holds the winning settings, `models` the final models, and `splits` the rows.
    `validation` holds the scores that the choice was made on: shape (splits, settings), or
    (splits, 0) when there was one setting and so no choice. The named scores are on test rows,
    and have shape (splits,).
    """

    chosen: list[Any]
    validation: Array
    models: list[Classifier]
    splits: Sequence[Split]

    def score(self, score: Score) -> Array:
        """The number `score(model, X, y)` on each split's test rows: shape (splits,)."""
        pairs = zip(self.models, self.splits, strict=True)
        return np.array([score(model, *split.test) for model, split in pairs])

    @property
    def accuracy(self) -> Array:
        """The share of test rows classified correctly."""
        return self.score(lambda model, X, y: metrics.accuracy(model.probability(X), y))

    @property
    def log_loss(self) -> Array:
        """The mean log loss on the test rows."""
        return self.score(model_log_loss)

    @property
    def calibration_error(self) -> Array:
        """The expected calibration error on the test rows."""
        return self.score(lambda model, X, y: metrics.calibration_error(model.probability(X), y))


def model_log_loss(model: Classifier, X: Array, y: ArrayLike) -> float:
    """A model's mean log loss on X and y.

    Parameters
    ----------
    model
        Anything with `probability(X)`.
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Class labels, counted from 0.

    Returns
    -------
    float
        In nats.

    Examples
    --------
    >>> from lib import nn
    >>> undecided = nn.initialize(1, (), nn.Softmax(2))
    >>> round(nn.model_log_loss(undecided, [[0], [1]], [0, 1]), 3)  # log 2
    0.693
    """
    same_order(X=X, y=y)
    return metrics.log_loss(model.probability(X), y)


def model_error_rate(model: Classifier, X: Array, y: ArrayLike) -> float:
    """The share of the rows that a model classifies wrongly.

    Parameters
    ----------
    model
        Anything with `probability(X)`.
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Class labels, counted from 0.

    Returns
    -------
    float
        From 0 to 1.

    Examples
    --------
    >>> from lib import nn
    >>> undecided = nn.initialize(1, (), nn.Softmax(2))
    >>> nn.model_error_rate(undecided, [[0], [1]], [0, 1])
    0.5
    """
    same_order(X=X, y=y)
    return 1 - metrics.accuracy(model.probability(X), y)


def compare(
    methods: Mapping[str, Method],
    splits: Sequence[Split],
    choose_by: Score = model_log_loss,
    progress: Progress = None,
) -> dict[str, Outcome]:
    """Tune and fit every method on every split.

    Each setting is fitted on the training rows, and the one with the lowest
    `choose_by(model, X, y)` on the validation rows wins (the first, in a tie). The final model
    is fitted with it on training and validation rows together. A method with nothing to tune,
    such as the baseline, gets that same final fit, so all learn from the same labels.

    Parameters
    ----------
    methods
        Each `Method` by name.
    splits
        From `split_rows` or `digit_splits`.
    choose_by
        A function of (model, X, y) that is lower for a better model.
    progress
        None, or a function such as tqdm that wraps the loop over methods and splits.

    Returns
    -------
    dict
        An `Outcome` for each name.

    Examples
    --------
    >>> from lib import data, nn
    >>> X, y = data.two_moons(200)
    >>> splits = [nn.split_rows(X, y, 60, 40, seed=seed) for seed in range(2)]
    >>> methods = {"decay": nn.method(nn.WeightDecay, [0.001, 10], epochs=20)}
    >>> nn.compare(methods, splits)["decay"].chosen
    [0.001, 0.001]
    """
    if not methods or not splits:
        raise ValueError("methods and splits must each hold at least one entry")
    if not isinstance(methods, Mapping) or not all(isinstance(m, Method) for m in methods.values()):
        raise ValueError('methods must map names to methods, as in {"baseline": method()}')
    results: dict[str, list[tuple[Any, Array, Classifier]]] = {name: [] for name in methods}
    jobs = [(name, split) for name in methods for split in splits]
    for name, split in tracked(jobs, progress):
        results[name].append(tune_and_fit(methods[name], split, choose_by))
    outcomes = {}
    for name, rows in results.items():
        chosen, scores, models = zip(*rows, strict=True)
        outcomes[name] = Outcome(list(chosen), np.array(scores), list(models), splits)
    return outcomes


def tune_and_fit(method: Method, split: Split, choose_by: Score) -> tuple[Any, Array, Classifier]:
    """The chosen setting, every setting's validation score, and the final model."""
    best, scores = method.settings[0], np.empty(0)
    if len(method.settings) > 1:
        models = (method.fit(setting, *split.train, split.seed) for setting in method.settings)
        scores = as_vector([choose_by(model, *split.validation) for model in models], "choose_by")
        best = method.settings[int(scores.argmin())]
    return best, scores, method.fit(best, *split.labelled, split.seed)
