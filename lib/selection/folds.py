"""Split rows into folds that respect classes, groups and time."""

import numbers
import warnings
from collections.abc import Iterable
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn import model_selection

from lib.validation import Seed, as_count, flatten_column

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]


class Splitter(Protocol):
    """One of scikit-learn's, such as `KFold(5)` or `TimeSeriesSplit()`."""

    def split(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None) -> Iterable[Split]:
        """The training and the test rows of each fold."""


Folds = int | Splitter


def as_codes(values: ArrayLike, name: str, n: int) -> Rows:
    """Labels of any type as 0, 1, 2, ... in sorted order, one for each of n rows."""
    if isinstance(values, str):
        raise ValueError(f"{name} must hold a label for each row, such as table[{values!r}]")
    kind = None if hasattr(values, "dtype") else object  # A NaN among strings must stay a NaN.
    labels = flatten_column(np.asarray(values, dtype=kind), name)
    if len(labels) != n:
        raise ValueError(f"X and {name} differ in length: {n} rows against {len(labels)}")
    codes = pd.factorize(labels, sort=True)[0]
    if codes.min() < 0:
        raise ValueError(f"{name} has a missing value at position {codes.argmin()}")
    return codes


def as_state(seed: Seed) -> int:
    """A seed as the whole number that scikit-learn's splitters take."""
    if isinstance(seed, np.random.Generator):
        return int(seed.integers(2**32))
    return as_count(seed, "seed", least=0)


def split_rows(
    y: NDArray[np.generic], folds: Folds, groups: Rows | None, stratify: bool, seed: Seed
) -> list[Split]:
    """(train, test) row numbers from a count of shuffled folds or a scikit-learn splitter."""
    if isinstance(folds, numbers.Number):
        folds = _shuffled(as_count(folds, "folds", least=2), y, groups, stratify, seed)
    if isinstance(folds, int) or not hasattr(folds, "get_n_splits"):
        raise ValueError(f"folds must be a count or a scikit-learn splitter, not {folds!r}")
    with warnings.catch_warnings():
        # A test fold without the rare class is harmless, and groups are verified below.
        warnings.filterwarnings("ignore", "The least populated class|The groups parameter")
        splits = list(folds.split(np.empty((len(y), 0)), y, groups))
    splits = [(train, test) for train, test in splits if len(test)]
    if len(splits) < 2:
        raise ValueError("folds gives fewer than two splits, so a score's spread is unknown")
    if groups is not None and any(np.isin(groups[a], groups[b]).any() for a, b in splits):
        raise ValueError(
            f"folds ({type(folds).__name__}) puts rows of one group on both sides of a split; "
            "with groups, pass a count or a splitter such as GroupKFold"
        )
    return splits


def split_forward(times: Rows, count: int, groups: Rows | None, gap: int = 0) -> list[Split]:
    """Test on `count` successive stretches of the later half, training only on earlier rows.

    Rows that share a time stay together. Training leaves out the last `gap` times before the
    stretch, and any group that appears in it.
    """
    moments = np.unique(times)
    later = moments[len(moments) // 2 :]
    if len(later) < count:
        raise ValueError(f"ordered has {len(moments)} distinct times, too few for {count} folds")
    splits = []
    for stretch in np.array_split(later, count):
        train, test = times < stretch[0] - gap, np.isin(times, stretch)
        if groups is not None:
            train &= ~np.isin(groups, groups[test])
        splits.append((np.flatnonzero(train), np.flatnonzero(test)))
    return splits


def _shuffled(
    count: int, y: NDArray[np.generic], groups: Rows | None, stratify: bool, seed: Seed
) -> Splitter:
    units, available = ("rows", len(y)) if groups is None else ("groups", len(np.unique(groups)))
    if count > available:
        raise ValueError(f"folds is {count}, but there are only {available} {units}")
    # With more folds than any class has rows, as in leave-one-out, there is nothing to balance.
    stratify = stratify and count <= np.unique(y, return_counts=True)[1].max()
    if groups is None:
        splitter = model_selection.StratifiedKFold if stratify else model_selection.KFold
    elif np.ptp(np.unique(groups, return_counts=True)[1]):
        return model_selection.PredefinedSplit(
            _deal(groups, y if stratify else 0 * groups, count, seed)
        )
    else:
        splitter = model_selection.StratifiedGroupKFold if stratify else model_selection.GroupKFold
    return splitter(count, shuffle=True, random_state=as_state(seed))


def _deal(groups: Rows, strata: NDArray[np.generic], count: int, seed: Seed) -> Rows:
    """Each row's fold. Groups go, largest first, to the fold that has least of what they hold."""
    codes, classes = (np.unique(labels, return_inverse=True)[1] for labels in (groups, strata))
    held = np.zeros((codes.max() + 1, classes.max() + 1))
    np.add.at(held, (codes, classes), 1)
    sizes = held.sum(axis=1)
    # Shares of each class, and with more weight of all rows, so that even sizes come first.
    shares = np.column_stack([held / held.sum(axis=0), 3 * sizes / sizes.sum()])
    shuffled = np.random.default_rng(as_state(seed)).permutation(len(sizes))
    loads, fold_of = np.zeros((count, shares.shape[1])), np.empty(len(sizes), dtype=np.intp)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold_of[group] = np.argmin(loads @ shares[group])
        loads[fold_of[group]] += shares[group]
    return fold_of[codes]
