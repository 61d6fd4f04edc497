"""Read the target: a number to predict, or one of two classes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lib.data.numerals import is_number
from lib.linear.labels import two_classes
from lib.selection.folds import Rows
from lib.selection.nested.prepare.cells import is_numeric
from lib.selection.nested.prepare.codes import missing_codes
from lib.selection.nested.prepare.findings import Finding, Kind, on_cells
from lib.validation import Array, as_vector, flatten_column

MIN_ROWS = 10
MIN_CLASS_ROWS = 5
FEW_VALUES = 5

Labels = NDArray[np.generic]


@dataclass(frozen=True, eq=False)
class Target:
    """The `rows` that have a target, their `labels` as given, and their `values` as numbers.

    With two `classes`, the values are 0 and 1.
    """

    rows: Rows
    labels: Labels
    values: Array
    classes: Labels | None
    findings: tuple[Finding, ...] = ()

    @property
    def two_class(self) -> bool:
        """Whether the loss is log loss."""
        return self.classes is not None

    def without(self, rows: NDArray[np.bool_], why: list[Finding]) -> "Target":
        """Without these rows. What remains may prove to be two classes."""
        rest = _typed(self.rows[~rows], self.labels[~rows])
        earlier = [found for found in self.findings if found.kind is not Kind.FEW_TARGET_VALUES]
        return replace(rest, findings=(*earlier, *why, *rest.findings))

    def without_wild(self, wild: NDArray[np.bool_]) -> "Target":
        """Without the rows whose target is `wild`, which join any that were found before."""
        earlier = [found for found in self.findings if found.kind is Kind.WILD_TARGET]
        rows = np.concatenate([*(found.rows for found in earlier), self.rows[wild]])
        values = np.concatenate([*(found.values for found in earlier), self.values[wild]])
        others = tuple(found for found in self.findings if found not in earlier)
        named = on_cells(Kind.WILD_TARGET, None, np.sort(rows), values[np.argsort(rows)])
        return replace(self, findings=others).without(wild, named)


def read_target(y: ArrayLike, trusted: bool = False) -> Target:
    """Two distinct values of any type make two classes; more must be numbers.

    Unless y is `trusted`, a code such as −999 is a missing target.
    """
    column = pd.Series(flatten_column(np.asarray(y, dtype=object), "y"), dtype=object)
    column = column.mask([isinstance(label, str) and not label.strip() for label in column])
    rows, labels = np.flatnonzero(column.notna()), column.dropna().infer_objects().to_numpy()
    if len(pd.unique(labels)) > 2 and is_numeric(column):
        if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
            raise ValueError(_why_not(labels))
        as_vector(column.fillna(0))  # Filled so that an error names the caller's row.
    target = _typed(rows, labels)
    if unlabelled := len(column) - len(rows):
        absent = Finding(Kind.NO_TARGET, count=unlabelled)
        target = replace(target, findings=(absent, *target.findings))
    if trusted or target.two_class:
        return target
    coded = np.isin(target.values, [*missing_codes(target.values), *_stray_class(target.values)])
    return target.without_wild(coded) if coded.any() else target


def _stray_class(values: Array) -> list[float]:
    """A third value, such as 11, that a row or two have far from two classes such as 0 and 1."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) != 3 or counts.min() > 2 or np.sort(counts)[1] < MIN_CLASS_ROWS:
        return []
    stray, classes = distinct[counts.argmin()], np.delete(distinct, counts.argmin())
    return [stray] if np.abs(stray - classes).min() > 3 * np.ptp(classes) else []


def _typed(rows: Rows, labels: Labels) -> Target:
    if len(rows) < MIN_ROWS:
        raise ValueError(f"y has {len(rows)} values; nested folds need at least {MIN_ROWS} rows")
    distinct = pd.unique(labels)
    if len(distinct) == 1:
        raise ValueError(f"y is {distinct.tolist()[0]!r} in every row: there is nothing to predict")
    if len(distinct) == 2:
        return _two_class(rows, labels)
    if any(isinstance(label, str) for label in distinct):
        trimmed = pd.Series(labels).astype(str).str.split().str.join(" ")
        for spelling in (trimmed, trimmed.str.casefold()):
            if spelling.nunique() == 2:
                merged = _two_class(rows, spelling.to_numpy())
                return replace(merged, findings=(Finding(Kind.TARGET_SPELLINGS),))
        raise ValueError(_why_not(labels))
    values = as_vector(labels)
    if not 1e-50 < np.ptp(values) < 1e50:
        raise ValueError(f"y spans {np.ptp(values):.0e}, too extreme to square safely; rescale it")
    few = [Finding(Kind.FEW_TARGET_VALUES, count=len(distinct))] * (len(distinct) <= FEW_VALUES)
    return Target(rows, labels, values, None, tuple(few))


def _two_class(rows: Rows, labels: Labels) -> Target:
    classes = two_classes(labels)
    for label in classes.tolist():
        if (count := np.sum(labels == label)) < MIN_CLASS_ROWS:
            raise ValueError(
                f"y has the class {label!r} in only {count} of {len(rows)} rows; "
                f"nested folds need at least {MIN_CLASS_ROWS} of each class"
            )
    return Target(rows, labels, (labels == classes[1]).astype(float), classes)


def _why_not(labels: Labels) -> str:
    words = [label for label in labels if not is_number(str(label))]
    if 0 < len(words) < len(labels) / 2:
        return f"y mixes numbers with text such as {words[0]!r}; correct or blank those cells"
    distinct = pd.unique(labels).tolist()
    examples = ", ".join(map(repr, distinct[:4])) + (", ..." if len(distinct) > 4 else "")
    cure = "merge them into two, such as one against the rest"
    return (
        f"y has {len(distinct)} classes ({examples}), but compare predicts a number or one of two "
        f"classes; {cure if words else 'if they are quantities, convert y to numbers'}"
    )
