"""Forward selection: the greedy stand-in for the best subset."""

from typing import Any

from lib.linear._solvers.squares import compress
from lib.linear._solvers.subsets import as_subset_size, greedy_order, refit
from lib.linear.results import SubsetFit
from lib.linear.scaling import regression


def forward_selection(X: Any, y: Any, k: int, *, standardize: bool = True) -> SubsetFit:
    """Add k features one by one, each time the one that lowers the squared error most.

    `features` lists them in order of entry, and is shorter than k if the rank of X is.
    The choice does not depend on the units of X, so `standardize` does not change it.
    """
    problem = regression(X, y, standardize)
    k = as_subset_size(k, problem)
    loss = compress(problem)
    return refit(problem, loss, greedy_order(loss, k))
