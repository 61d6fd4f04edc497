"""Two class labels of any type, as the signs −1 and +1."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lib.validation import Array, flatten_column


def two_classes(y: ArrayLike) -> NDArray[np.generic]:
    """The two labels in y, shape (2,). The one that sorts last, the positive class, is second."""
    found = pd.unique(_as_labels(y))
    if len(found) != 2:
        examples = ", ".join(map(repr, found[:4].tolist())) + (", ..." if len(found) > 4 else "")
        raise ValueError(f"y must hold exactly two classes, but has {len(found)}: {examples}")
    try:
        return np.sort(found)
    except TypeError:  # Labels of two types have no order, but their names do.
        return found[np.argsort([str(label) for label in found])]


def as_signs(y: ArrayLike, classes: NDArray[np.generic]) -> Array:
    """−1 where y is `classes[0]` and +1 where it is `classes[1]`."""
    labels = _as_labels(y)
    negative, positive = labels == classes[:1], labels == classes[1:]
    unknown = labels[~(negative | positive)].tolist()
    if unknown:
        raise ValueError(f"y has the label {unknown[0]!r}, but the classes are {classes.tolist()}")
    return np.where(positive, 1.0, -1.0)


def _as_labels(y: ArrayLike) -> NDArray[np.generic]:
    if np.ma.is_masked(y):
        raise ValueError("y has a missing label (a masked entry)")
    labels = np.asarray(y)
    if labels.dtype.kind in "US":  # NumPy would turn a NaN among strings into the label "nan".
        labels = np.asarray(y, dtype=object)
    labels = flatten_column(labels, "y")
    if labels.size == 0:
        raise ValueError("y is empty")
    if pd.isna(labels).any():
        raise ValueError(f"y has a missing label at position {pd.isna(labels).argmax()}")
    if labels.dtype.kind == "f" and np.isinf(labels).any():
        raise ValueError(f"y has an infinite value at position {np.isinf(labels).argmax()}")
    return labels
