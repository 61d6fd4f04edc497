"""Remember a DataFrame's column names, so that a later table is matched to it by name."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.validation import Array, as_matrix

Columns = tuple[Hashable, ...] | None


def column_names(X: ArrayLike) -> Columns:
    """The names if X is a DataFrame, and otherwise None."""
    return tuple(X.columns) if isinstance(X, pd.DataFrame) else None


def aligned(X: ArrayLike, columns: Columns, count: int, name: str = "X") -> Array:
    """X with the columns that the model was fitted on, in the same order."""
    if columns is not None and isinstance(X, pd.DataFrame) and tuple(X.columns) != columns:
        missing = [name for name in columns if name not in X.columns]
        if missing:
            raise ValueError(f"{name} lacks columns that the model was fitted on: {missing}")
        X = X[list(columns)]
        if len(set(columns)) < count or np.shape(X)[1] > count:
            raise ValueError(f"{name} has repeated column names, so they cannot be matched by name")
    matrix = as_matrix(X, name)
    if matrix.shape[1] != count:
        raise ValueError(
            f"{name} has {matrix.shape[1]} columns, but the model was fitted on {count}"
        )
    return matrix
