"""The files, read as the settings ask. Nothing here waits for scikit-learn."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.command.arguments import Settings
from lib.data.sheet import Outline, read_sheet
from lib.data.table import as_features, as_table
from lib.limits import refuse_large

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Examples:
    """The first file, as `compare` takes it, and each row's place among the file's rows."""

    X: pd.DataFrame
    y: pd.Series
    groups: pd.Series | None
    ordered: pd.Series | bool
    positions: NDArray[np.int64]


def read_examples(settings: Settings, outline: Outline) -> Examples:
    """Read the first file, unless its `outline` shows it to be too large."""
    groups, times = settings.groups, settings.time_order
    # A column that only arranges the rows must be read even if it is not to be learned from.
    arranging = {name for name in (groups, times) if isinstance(name, str)}
    ids = [name for name in settings.ids if name in outline.names and name not in settings.keep]
    ignored = {*settings.drop, *ids}
    refuse_large(outline.row_count, len(outline.names) - len(ignored) - 1)

    sheet = read_sheet(settings.file)
    # Groups are labels, even if one is named 007.
    labels = [*settings.categorical, *filter(None, [groups])]
    X, y = as_table(sheet, settings.target, labels, ignored - arranging, settings.keep_totals)
    if groups is not None and times is False and (count := X[groups].nunique()) < FOLDS:
        raise ValueError(
            f"`groups` needs at least {FOLDS} groups, one for each fold, but {groups!r} has "
            f"{count}: name a finer grouping, or leave it out"
        )
    return Examples(
        X.drop(columns=list(ignored & arranging)),
        y,
        None if groups is None else X[groups],
        X[times] if isinstance(times, str) else times,
        sheet.positions,
    )


def check_new_rows(path: Path, like: pd.DataFrame, settings: Settings) -> None:
    """Refuse a second file in which the columns of `like`, or the ids, cannot be read."""
    sheet = read_sheet(path, list(like.columns))
    as_features(sheet, like, settings.keep_totals)
    for name in settings.ids:
        sheet.place(sheet.find(name, "ids"))
