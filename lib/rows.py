"""Rows are paired by position, so refuse pandas objects whose indexes say otherwise."""

from collections.abc import Sized
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def same_order(**named: ArrayLike | Sized | None) -> None:
    """Refuse two pandas objects of one length whose indexes put a label in different places.

    Two cases are meant by position, and pass: a fresh index 0, 1, 2, ... beside other labels, and
    one index shifted against the other, as for a forecast. Anything without an index passes too.
    """
    indexes = {
        name: rows.index
        for name, rows in named.items()
        if isinstance(rows, pd.Series | pd.DataFrame)
    }
    for (first, a), (second, b) in combinations(indexes.items(), 2):
        if len(a) == len(b) and not a.equals(b):
            _refuse_mix_up(first, a, second, b)


def _refuse_mix_up(first: str, a: pd.Index, second: str, b: pd.Index) -> None:
    labels = np.concatenate([index.to_flat_index().to_numpy(dtype=object) for index in (a, b)])
    left, right = np.split(pd.factorize(labels, use_na_sentinel=False)[0], 2)
    misplaced = (left != right) & (np.isin(left, right) | np.isin(right, left))
    if not misplaced.any():
        return
    if np.array_equal(np.sort(left), np.sort(right)):
        fault, cure = "the same index labels in another order", f"{second}.loc[{first}.index]"
    elif _is_fresh(a) or _is_fresh(b) or _is_shifted(a, b) or _is_shifted(b, a):
        return
    else:
        fault = "indexes that share some labels, in different places"
        cure = f".loc[{first}.index.intersection({second}.index)] on both"
    if not (a.is_unique and b.is_unique):
        cure = ".loc, once no label repeats"
    place = int(misplaced.argmax())
    raise ValueError(
        f"{first} and {second} have {fault}: row {place} is {labels[place]!r} in {first} and "
        f"{labels[len(a) + place]!r} in {second}; align them with {cure}, or pass "
        f"{second}.to_numpy() to pair the rows by position"
    )


def _is_fresh(index: pd.Index) -> bool:
    return bool(index.equals(pd.RangeIndex(len(index))))


def _is_shifted(earlier: pd.Index, later: pd.Index) -> bool:
    """Whether both are stretches of one ascending sequence."""
    shared = int(earlier.isin(later).sum())
    ascending = earlier.is_monotonic_increasing and later.is_monotonic_increasing
    return bool(ascending and earlier[-shared:].equals(later[:shared]))
