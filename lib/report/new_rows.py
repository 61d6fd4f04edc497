"""Predictions for a second file, each beside its row's number and id."""

import os
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.data.sheet import read_sheet
from lib.data.table import as_features, as_typed
from lib.selection import Comparison, Finding
from lib.selection.nested import is_id_name


@dataclass(frozen=True, eq=False)
class NewRows:
    """Rows to predict. Both tables have a row for each row of the file, blank ones included.

    `features` holds the columns that the model uses, and `ids` the columns that name the rows,
    as they were typed.
    """

    features: pd.DataFrame
    ids: pd.DataFrame


def read_new_rows(
    path: str | os.PathLike[str],
    result: Comparison,
    like: pd.DataFrame,
    ids: Iterable[str] | None = None,
    *,
    keep_totals: bool = False,
) -> NewRows:
    """Read a second CSV file: the columns that the model uses, and those that name its rows.

    Parameters
    ----------
    path
        The file. It needs no target, and its columns may come in any order.
    result
        What `selection.compare` returned.
    like
        The X that `data.read_table` returned. The file is read in the same way.
    ids
        The columns that name the rows. By default they are those of `result.id_columns` that the
        file has, and any other unused column with a name such as "Customer ID".
    keep_totals
        As for `data.read_table`.

    Returns
    -------
    NewRows
        For `predictions`.

    Raises
    ------
    ValueError
        When the file lacks a column that the model uses, or one of the `ids` given.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import pandas as pd
    >>> from lib import report, selection
    >>> X = pd.DataFrame({"size": [size / 2 for size in range(20)]})
    >>> result = selection.compare(X, 3 * X["size"] + [1, -1] * 10, resamples=5)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "new.csv")
    ...     _ = path.write_text("House ID,size,note\\n007,4,old\\n008,6,new\\n")
    ...     new_rows = report.read_new_rows(path, result, like=X)
    >>> list(new_rows.features), new_rows.ids["House ID"].tolist()
    (['size'], ['007', '008'])
    """
    used = _used(result)
    sheet = read_sheet(Path(path), list(map(str, used)))
    features = as_features(sheet, like[used], keep_totals)
    if ids is None:
        taken = {sheet.find(str(name), "feature") for name in used}
        likely = [*map(str, result.id_columns), *filter(is_id_name, sheet.names)]
        spelled = {sheet.find(name, "ids") for name in likely if name in sheet}
        # Of two columns with one name, neither is known to be the id.
        names = [name for name in sheet.names if name in spelled - taken]
        names = [name for name in names if names.count(name) == 1]
    else:
        names = [sheet.find(name, "ids") for name in ([ids] if isinstance(ids, str) else ids)]
    return NewRows(features, as_typed(sheet, names))


def predictions(result: Comparison, new_rows: NewRows | pd.DataFrame) -> pd.DataFrame:
    """A table with the chosen model's prediction for each new row, in the rows' order.

    Parameters
    ----------
    result
        What `selection.compare` returned.
    new_rows
        What `read_new_rows` returned, or a DataFrame with the columns that the model uses.

    Returns
    -------
    DataFrame
        The columns are "row", which counts from 1; the ids; "prediction"; and for two classes
        "probability of" the second. A row with nothing to predict from has no prediction. An id
        whose name is one of these gets " (input)" after it.

    Examples
    --------
    >>> import pandas as pd
    >>> from lib import report, selection
    >>> X = pd.DataFrame({"size": [size / 2 for size in range(20)]})
    >>> result = selection.compare(X, 3 * X["size"] + [0.1, -0.1] * 10, resamples=5)
    >>> new_rows = pd.DataFrame({"id": ["a", None, "c"], "size": [4, None, 6]})
    >>> report.predictions(result, new_rows).round().dropna()
       row id  prediction
    0    1  a        12.0
    2    3  c        18.0
    """
    new_rows = _as_new_rows(result, new_rows)
    present = np.flatnonzero(~_blank(result, new_rows))
    if not len(present):
        raise ValueError("the new rows are empty in every column that the model uses")
    known = new_rows.features.iloc[present]
    outputs = {"prediction": result.predict(known)}
    if result.classes is not None:
        outputs["prediction"] = outputs["prediction"].astype(object)
        outputs[f"probability of {label_text(result.classes[1])}"] = result.probability(known)

    table = new_rows.ids.reset_index(drop=True)
    for name in ("row", *outputs):
        free = name
        while free in table:
            free += " (input)"
        table = table.rename(columns={name: free})
    table.insert(0, "row", table.index + 1)
    return table.join(pd.DataFrame(outputs, index=present))


def findings_on(result: Comparison, new_rows: NewRows | pd.DataFrame) -> list[Finding]:
    """The far-off cells and unseen levels in the rows that `predictions` predicts.

    Parameters
    ----------
    result, new_rows
        As for `predictions`.

    Returns
    -------
    list of selection.Finding
        Those of `result.findings_in`, except that a blank row gives rise to none.

    Examples
    --------
    >>> import pandas as pd
    >>> from lib import report, selection
    >>> X = pd.DataFrame({"city": ["Oslo", "Rome"] * 10})
    >>> result = selection.compare(X, range(20), resamples=5)
    >>> (finding,) = report.findings_on(result, pd.DataFrame({"city": ["Oslo", None, "Bern"]}))
    >>> finding.values, finding.rows
    (('Bern',), (2,))
    """
    new_rows = _as_new_rows(result, new_rows)
    present = np.flatnonzero(~_blank(result, new_rows))
    found = result.findings_in(new_rows.features.iloc[present]) if len(present) else ()
    return [replace(one, rows=tuple(present[list(one.rows)].tolist())) for one in found]


def label_text(label: Hashable) -> str:
    """A class as it would be typed: 1, and not 1.0."""
    return f"{label:.12g}" if isinstance(label, float) else str(label)


def _used(result: Comparison) -> list[Hashable]:
    return list(dict.fromkeys(feature.column for feature in result.features))


def _as_new_rows(result: Comparison, new_rows: NewRows | pd.DataFrame) -> NewRows:
    if isinstance(new_rows, NewRows):
        return new_rows
    if not isinstance(new_rows, pd.DataFrame):
        raise ValueError(f"new_rows must be a DataFrame, not a {type(new_rows).__name__}")
    used = _used(result)
    if absent := [name for name in used if name not in new_rows]:
        raise ValueError(f"new_rows lacks columns that the model was fitted on: {absent}")
    unused = new_rows.columns.difference(used, sort=False)
    ids = [name for name in unused if name in result.id_columns or is_id_name(name)]
    return NewRows(new_rows, new_rows[ids])


def _blank(result: Comparison, new_rows: NewRows) -> NDArray[np.bool_]:
    used = _used(result)
    blank = new_rows.features[used].isna().all(axis=1).to_numpy()
    if set(used) <= set(result.filled):
        # Where the model has met gaps in every column, as in a form of tick boxes, a row that
        # has only an id is an example like any other.
        return blank & new_rows.ids.isna().all(axis=1).to_numpy()
    return blank
