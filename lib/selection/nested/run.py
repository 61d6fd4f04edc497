"""Nested cross-validation of a baseline, the unpenalized fit, ridge, lasso and elastic net."""

from collections.abc import Hashable, Iterable

import pandas as pd
from numpy.typing import ArrayLike

from lib.progress import Progress
from lib.selection.folds import Folds, as_state
from lib.selection.nested.fit import hold_contest
from lib.selection.nested.prepare import prepare
from lib.selection.nested.prepare.settings import PerRow
from lib.selection.nested.results import Comparison, summarize
from lib.validation import Seed, as_count


def compare(
    X: pd.DataFrame | ArrayLike,
    y: ArrayLike,
    folds: Folds = 5,
    groups: PerRow = None,
    seed: Seed = 0,
    *,
    ordered: PerRow = False,
    keep: Iterable[Hashable] | None = (),
    resamples: int = 100,
    progress: Progress = None,
) -> Comparison:
    """Compare a no-feature baseline, the unpenalized fit, ridge, lasso and elastic net (ρ = ½).

    Each outer fold chooses λ on five inner folds of its training rows. Medians, levels, scales and
    the treatment of far-off cells are learned from those rows alone, and no fold trains on a copy
    of a row that it tests. All methods are then fitted to all rows, and the best is refitted to
    bootstrap samples.

    Empty, constant, date, id and free-text columns are left out, as are copies of the target and
    rows whose target is missing or a plain mistake. A far-off cell or a code such as −999 is a gap,
    unless the inner folds show that the target follows it. Levels that differ only in letter case
    or spacing are one level, and rare ones get no weight. The result's `findings` list it all.

    Parameters
    ----------
    X : shape (n, p)
        Numbers and categories, with or without gaps.
    y : shape (n,)
        Numbers, scored by mean squared error, or two classes, scored by log loss.
    folds
        How many outer folds, or a scikit-learn splitter. One that always trains on earlier rows,
        such as `TimeSeriesSplit`, implies `ordered`.
    groups
        A column's name, or a label for each row. A group is never split.
    seed
        Decides the folds and the resamples.
    ordered
        True if the rows run oldest first, or the name of a column of times, or the times. Folds
        then test on the later half, and train only on the past.
    keep
        Columns to take as they are: never left out as ids, read as postcodes or cleared of far-off
        cells. The target's name, or "y" if it has none, keeps every value of the target.
    resamples
        How many bootstrap samples.
    progress
        A function such as tqdm, which wraps the folds and then the resamples.

    Returns
    -------
    Comparison
        The scores, the verdict, and each method's model and scikit-learn pipeline.

    Raises
    ------
    ValueError
        Before any fit, if there are under 10 rows or under 5 of a class, or if the table is too
        large. With categories expanded, rows × features may reach 10,000,000, and the smaller of
        the two 1,000.

    Examples
    --------
    >>> from lib import data, selection
    >>> X, y = data.linear_problem(100, [3, -2, 0, 0])
    >>> X[7, 0] = 500
    >>> result = selection.compare(X, y, resamples=10)
    >>> result.beats_baseline
    True
    >>> result.notes
    ("Treated 1 far-off cell of '0' as missing: 500 in row 8.",)
    """
    resamples = as_count(resamples, "resamples")
    problem = prepare(X, y, folds, groups, ordered, keep, as_state(seed))
    contest = hold_contest(problem, resamples, progress)
    return summarize(problem, contest)
