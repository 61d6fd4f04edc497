"""Training, validation and test rows, drawn afresh for each seed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib.data import corrupt_labels, digits
from lib.nn.losses import Labels, as_labels, softmax_for
from lib.rows import same_order
from lib.validation import Array, as_count, as_matrix, fraction, same_length

Rows = tuple[Array, Labels]


@dataclass(frozen=True, eq=False)
class Split:
    """Three disjoint (X, y) pairs, and the `seed` that every method trains with on them.

    In `train`, `validation` and `test`, X has shape (rows, p) and y holds a class label for each
    row.
    """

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
    X: ArrayLike, y: ArrayLike, train: int, validation: int, wrong: float = 0.0, seed: int = 0
) -> Split:
    """So many training and validation rows at random; the rest are test rows.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Class labels 0, 1, 2, …, with none left out.
    train, validation
        Numbers of rows.
    wrong
        The share of the training and validation labels, which come from the same source, to
        change to another class. Test labels stay true. The rows do not depend on it.
    seed
        A whole number. It draws the rows, and every method trains with it.

    Returns
    -------
    Split
        The three (X, y) pairs and the seed.

    Raises
    ------
    ValueError
        When no row is left to test on.

    Examples
    --------
    >>> from lib import data, nn
    >>> split = nn.split_rows(*data.two_moons(100), train=50, validation=20)
    >>> split.test[0].shape
    (30, 2)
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
    seeds: Sequence[int] = range(5), wrong: float = 0.0, train: int = 200, validation: int = 100
) -> list[Split]:
    """One `split_rows` of the handwritten digits for each of `seeds`.

    Parameters
    ----------
    seeds
        Whole numbers, such as range(5).
    wrong
        The share of the training and validation labels to make wrong.
    train, validation
        Numbers of rows. The rest of the 1,797 are test rows.

    Returns
    -------
    list of Split
        One for each seed. X has 64 pixels, from 0 to 1.

    Examples
    --------
    >>> from lib import nn
    >>> [split.test[0].shape for split in nn.digit_splits(range(2))]
    [(1497, 64), (1497, 64)]
    """
    if np.ndim(seeds) != 1:
        raise ValueError(f"seeds must list the seeds, such as range(5), not {seeds!r}")
    X, y = digits()
    return [split_rows(X, y, train, validation, wrong, seed) for seed in seeds]
