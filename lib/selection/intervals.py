"""Student's t intervals for a mean and for a paired difference."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from lib.validation import as_number, as_vector, non_negative, same_length


@dataclass(frozen=True)
class Interval:
    """A `mean` with its `standard_error` and a confidence interval from `low` to `high`."""

    mean: float
    low: float
    high: float
    standard_error: float


def mean_interval(
    values: ArrayLike, level: float = 0.95, *, test_to_train: float = 0.0
) -> Interval:
    """The t interval for the mean of k independent `values`, with standard error s·√(1/k).

    The scores of k folds are not independent, since their training sets overlap. For those, pass
    the ratio of test rows to training rows as `test_to_train`: the standard error becomes
    s·√(1/k + test_to_train), the correction of Nadeau and Bengio (2003).

    Parameters
    ----------
    values : shape (k,)
        Two or more numbers.
    level
        The confidence level, strictly between 0 and 1.
    test_to_train
        For the scores of folds, the ratio of test rows to training rows; 0 for independent values.

    Returns
    -------
    Interval
        `mean`, `low`, `high` and `standard_error`, in the units of the values.

    Examples
    --------
    >>> from lib import selection
    >>> interval = selection.mean_interval([1, 2, 3])
    >>> round(interval.low, 2), interval.mean, round(interval.high, 2)
    (-0.48, 2.0, 4.48)
    """
    values = as_vector(values, "values")
    if len(values) < 2:
        raise ValueError("values has one entry; an interval needs at least two")
    if not 0 < as_number(level, "level") < 1:
        raise ValueError(f"level must lie strictly between 0 and 1, such as 0.95, not {level:g}")
    overlap = non_negative(test_to_train, "test_to_train")
    mean = float(values.mean())
    standard_error = float(values.std(ddof=1) * np.sqrt(1 / len(values) + overlap))
    margin = float(stats.t.ppf((1 + level) / 2, len(values) - 1)) * standard_error
    return Interval(mean, mean - margin, mean + margin, standard_error)


def paired_interval(
    a: ArrayLike, b: ArrayLike, level: float = 0.95, *, test_to_train: float = 0.0
) -> Interval:
    """The t interval for the mean of a − b, where a[i] and b[i] share a split or a seed.

    What the two have in common cancels, so this is often far narrower than either's own interval.

    Parameters
    ----------
    a, b : shape (k,)
        Two or more pairs of scores.
    level
        The confidence level, strictly between 0 and 1.
    test_to_train
        For the scores of folds, the ratio of test rows to training rows; 0 for independent values.

    Returns
    -------
    Interval
        `mean`, `low`, `high` and `standard_error`, in the units of the values.

    Examples
    --------
    >>> from lib import selection
    >>> interval = selection.paired_interval([11.0, 21.1, 30.9], [10, 20, 30])
    >>> round(interval.low, 2), round(interval.high, 2)
    (0.75, 1.25)
    """
    first, second = as_vector(a, "a"), as_vector(b, "b")
    same_length(a=a, b=b)
    if len(first) < 2:
        raise ValueError("a and b hold one pair; an interval needs at least two")
    return mean_interval(first - second, level, test_to_train=test_to_train)
