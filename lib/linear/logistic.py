"""Two-class logistic regression with an L2, L1 or elastic-net penalty."""

from typing import Any

from lib.linear import scaling
from lib.linear._solvers.grids import logistic_lams, sparse_lams
from lib.linear._solvers.log_loss_paths import smooth_path, sparse_path
from lib.linear.decomposition import decompose
from lib.linear.labels import as_signs, two_classes
from lib.linear.logistic_results import LogisticFit, LogisticPath
from lib.validation import as_lams, fraction, non_negative, same_length


def logistic(
    X: Any, y: Any, lam: float, l1_ratio: float = 0.0, *, standardize: bool = True
) -> LogisticFit:
    """Minimize the mean log loss + λ [ρ‖w‖₁ + (1−ρ)/2 ‖w‖₂²], with ρ = `l1_ratio`.

    y holds two labels of any type; the one that sorts last is the positive class. At λ = 0,
    classes that a plane separates have no optimum and raise a ValueError.
    """
    return logistic_path(X, y, [non_negative(lam, "lam")], l1_ratio, standardize=standardize)[0]


def logistic_path(
    X: Any, y: Any, lams: Any = None, l1_ratio: float = 0.0, *, standardize: bool = True
) -> LogisticPath:
    """`logistic` at each of `lams`, by default 100 descending values that suit the data."""
    features, classes = scaling.standardize(X, standardize), two_classes(y)
    signs, l1_ratio = as_signs(y, classes), fraction(l1_ratio, "l1_ratio")
    same_length(X=X, y=y)
    if l1_ratio == 0:
        parts = decompose(features) if lams is None else None
        lams = logistic_lams(features, parts) if parts else as_lams(lams)
        solutions = smooth_path(features, signs, lams, parts)
    else:
        target = (signs - signs.mean()) / 2
        lams = sparse_lams(features, target, l1_ratio) if lams is None else as_lams(lams)
        solutions = sparse_path(features, signs, lams, l1_ratio)
    coefs, intercepts = features.restore(solutions[:, 1:], solutions[:, 0])
    return LogisticPath(lams, coefs, intercepts, classes, features.columns)
