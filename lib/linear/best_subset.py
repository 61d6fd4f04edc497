"""Best-subset selection, the L0 constraint, by an exact branch-and-bound search."""

from math import comb

from numpy.typing import ArrayLike

from lib.linear._solvers.branch_and_bound import best_columns
from lib.linear._solvers.squares import compress
from lib.linear._solvers.subsets import as_subset_size, greedy_order, refit
from lib.linear.results import SubsetFit
from lib.linear.scaling import regression

MAX_WORK = 150_000_000


def best_subset(X: ArrayLike, y: ArrayLike, k: int, *, standardize: bool = True) -> SubsetFit:
    """The least-squares fit with the smallest error among those that use at most k features.

    The search is exact, and takes seconds at worst.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    k
        The most features to use, from 0 to p.
    standardize
        Has no effect on the fit, which does not depend on the units of X.

    Returns
    -------
    SubsetFit
        `features`, the chosen columns' numbers in ascending order, with `coef` and `intercept`.

    Raises
    ------
    ValueError
        When p times the number of subsets passes 150 million. That allows every k up to p = 25, k =
        5 up to 52 and k = 3 up to 173.

    Examples
    --------
    >>> from lib import linear
    >>> X = [[1, 0, 1], [0, 1, 1], [2, 1, 3], [1, 3, 4], [0, 0, 1]]
    >>> y = [1, 1, 3, 4, 0]  # The sum of columns 0 and 1, which column 2 resembles.
    >>> linear.best_subset(X, y, k=2).features
    (0, 1)
    """
    problem = regression(X, y, standardize)
    k, p = as_subset_size(k, problem), problem.features.Z.shape[1]
    if 1 < k < p and p * comb(p, k) > MAX_WORK:
        raise ValueError(
            f"choosing k={k} of {p} columns is past the limit of {MAX_WORK // p:,} subsets "
            "for that many columns; use forward_selection or lasso, or fewer columns"
        )
    loss = compress(problem)
    order = greedy_order(loss, k if k <= 1 else p)
    if k <= 1 or len(order) <= k:
        return refit(problem, loss, sorted(order))
    # Strong columns go first: leaving one out then ends a branch early.
    order += [j for j in range(p) if j not in order and loss.lengths[j] > 0]
    return refit(problem, loss, sorted(best_columns(loss, order, k)))
