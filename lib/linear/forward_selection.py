"""Forward selection: the greedy stand-in for the best subset."""

from numpy.typing import ArrayLike

from lib.linear._solvers.squares import compress
from lib.linear._solvers.subsets import as_subset_size, greedy_order, refit
from lib.linear.results import SubsetFit
from lib.linear.scaling import regression


def forward_selection(X: ArrayLike, y: ArrayLike, k: int, *, standardize: bool = True) -> SubsetFit:
    """Add k features one by one, each time the one that lowers the squared error most.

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
        `features` numbers the columns in order of entry, and is shorter than k if the rank of X is.
        `coef` has shape (p,).

    Examples
    --------
    >>> from lib import linear
    >>> X = [[1, 0, 1], [0, 1, 1], [2, 1, 3], [1, 3, 4], [0, 0, 1]]
    >>> y = [1, 1, 3, 4, 0]  # The sum of columns 0 and 1, which column 2 resembles.
    >>> linear.forward_selection(X, y, k=3).features[0]
    2
    """
    problem = regression(X, y, standardize)
    k = as_subset_size(k, problem)
    loss = compress(problem)
    return refit(problem, loss, greedy_order(loss, k))
