"""Training, validation and test rows, drawn afresh for each seed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lib.data import corrupt_labels, digits
from lib.nn.losses import as_labels, softmax_for
from lib.rows import same_order
from lib.validation import Array, as_count, as_matrix, fraction, same_length

Rows = tuple[Array, Any]


@dataclass(frozen=True, eq=False)
class Split:
    """Three disjoint (X, y) pairs, and the `seed` that every method trains with on them."""

    train: Rows
    validation: Rows
    test: Rows
    seed: int

    @property
    def labelled(self) -> Rows:
        """All that a method may learn from: the training rows, then the validation rows."""
        X, y = zip(self.train, self.validation, strict=True)
        return np.concatenate(X), np.concatenate(y)


def split_rows(
    X: Any, y: Any, train: int, validation: int, wrong: float = 0.0, seed: int = 0
) -> Split:
    """So many training and validation rows at random; the rest are test rows.

    The share `wrong` of the training and validation labels, which come from the same source, is
    changed to another class. Test labels stay true. The rows do not depend on `wrong`.
    """
    same_order(X=X, y=y)
    X, labels = as_matrix(X), as_labels(y, softmax_for(y).width)
    same_length(X=X, y=labels)
    known = as_count(train, "train") + as_count(validation, "validation")
    if known >= len(X):
        raise ValueError(f"train + validation is {known}, which leaves none of {len(X)} to test on")
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    order = rng.permutation(len(X))
    X, labels = X[order], labels[order]
    if fraction(wrong, "wrong"):
        labels[:known] = corrupt_labels(labels[:known], wrong, rng)
    first, second, third = zip(
        np.split(X, [train, known]), np.split(labels, [train, known]), strict=True
    )
    return Split(first, second, third, seed)


def digit_splits(
    seeds: Any = range(5), wrong: float = 0.0, train: int = 200, validation: int = 100
) -> list[Split]:
    """One `split_rows` of the handwritten digits for each of `seeds`."""
    if np.ndim(seeds) != 1:
        raise ValueError(f"seeds must list the seeds, such as range(5), not {seeds!r}")
    X, y = digits()
    return [split_rows(X, y, train, validation, wrong, seed) for seed in seeds]
