"""Put rows in time order."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.tseries.api import guess_datetime_format

from lib.selection.folds import Rows, as_codes


def time_ranks(values: ArrayLike, n: int) -> Rows:
    """Each row's place among the distinct times, from numbers, dates or dates written as text."""
    codes = as_codes(values, "ordered", n)
    column = pd.Series(np.asarray(values, dtype=object).ravel())
    is_text = column.map(lambda value: isinstance(value, str))
    if not is_text.any():
        return codes
    if not is_text.all():
        raise ValueError(
            f"ordered mixes text such as {column[is_text].iloc[0]!r} with values such as "
            f"{column[~is_text].iloc[0]!r}; write every time in the same way"
        )
    readings = [pd.to_numeric(column, errors="coerce"), _dates(column, "ISO8601")]
    if all(reading.isna().any() for reading in readings):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Parsing dates in")
            layouts = [guess_datetime_format(column[0], dayfirst=first) for first in (False, True)]
        readings = [_dates(column, layout) for layout in layouts if layout]
    orders = [as_codes(reading, "ordered", n) for reading in readings if reading.notna().all()]
    if not orders or not np.array_equal(orders[0], orders[-1]):
        problem = "may be day-first or month-first" if orders else "cannot all be read as times"
        raise ValueError(
            f"ordered holds values such as {column[0]!r}, which {problem}; write them as "
            "2024-01-31, or sort the rows oldest first and set `ordered` without naming a column"
        )
    return orders[0]


def _dates(column: pd.Series, layout: str) -> pd.Series:
    return pd.to_datetime(column, format=layout, errors="coerce", utc=True)
