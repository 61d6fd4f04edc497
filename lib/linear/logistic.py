"""Two-class logistic regression with an L2, L1 or elastic-net penalty."""

from numpy.typing import ArrayLike

from lib.linear import scaling
from lib.linear._solvers.grids import logistic_lams, sparse_lams
from lib.linear._solvers.log_loss_paths import smooth_path, sparse_path
from lib.linear.decomposition import decompose
from lib.linear.labels import as_signs, two_classes
from lib.linear.logistic_results import LogisticFit, LogisticPath
from lib.validation import as_lams, fraction, non_negative, same_length


def logistic(
    X: ArrayLike, y: ArrayLike, lam: float, l1_ratio: float = 0.0, *, standardize: bool = True
) -> LogisticFit:
    """Minimize the mean log loss + λ [ρ‖w‖₁ + (1−ρ)/2 ‖w‖₂²], with ρ = `l1_ratio`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Two labels of any type. The one that sorts last is the positive class.
    lam
        The penalty's strength λ, zero or more.
    l1_ratio
        The L1 share ρ of the penalty, from 0 to 1.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    LogisticFit
        `coef`, shape (p,), in log odds per unit of X, `intercept` and `classes`.

    Raises
    ------
    NoOptimumError
        At λ = 0 when a plane separates the classes, or when λ is too small to pin the weights down
        in float64.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[0], [1], [2], [3]], ["no", "no", "yes", "yes"]
    >>> fit = linear.logistic(X, y, lam=0.1)
    >>> fit.predict([[0.5], [2.5]]).tolist()
    ['no', 'yes']
    >>> fit.probability([[1.5]]).round(3)
    array([0.5])
    """
    return logistic_path(X, y, [non_negative(lam, "lam")], l1_ratio, standardize=standardize)[0]


def logistic_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    l1_ratio: float = 0.0,
    *,
    standardize: bool = True,
) -> LogisticPath:
    """`logistic` at each of `lams`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Two labels of any type. The one that sorts last is the positive class.
    lams : shape (m,), optional
        Values of λ, each zero or more; their order is kept. By default, 100 descending values that
        suit the data.
    l1_ratio
        The L1 share ρ of the penalty, from 0 to 1.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    LogisticPath
        `lams`, `coefs` of shape (m, p) in log odds per unit of X, `intercepts` and `classes`.

    Raises
    ------
    NoOptimumError
        At λ = 0 when a plane separates the classes, or when λ is too small to pin the weights down
        in float64.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[0], [1], [2], [3]], ["no", "no", "yes", "yes"]
    >>> path = linear.logistic_path(X, y, [1.0, 0.1], l1_ratio=1.0)
    >>> (path.coefs[:, 0] == 0).tolist()
    [True, False]
    """
    features, classes = scaling.standardize(X, standardize), two_classes(y)
    signs, l1_ratio = as_signs(y, classes), fraction(l1_ratio, "l1_ratio")
    same_length(X=X, y=y)
    if l1_ratio == 0:
        parts = None
        if lams is None:
            parts = decompose(features)
            lams = logistic_lams(features, parts)
        lams = as_lams(lams)
        solutions = smooth_path(features, signs, lams, parts)
    else:
        target = (signs - signs.mean()) / 2
        lams = sparse_lams(features, target, l1_ratio) if lams is None else as_lams(lams)
        solutions = sparse_path(features, signs, lams, l1_ratio)
    coefs, intercepts = features.restore(solutions[:, 1:], solutions[:, 0])
    return LogisticPath(lams, coefs, intercepts, classes, features.columns)
