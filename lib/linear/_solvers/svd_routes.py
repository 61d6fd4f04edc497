"""Three routes to the thin SVD of centred columns, and the choice among them."""

import numpy as np
from scipy.linalg import lapack, svd

from lib.linear._solvers.gram_schmidt import GramSchmidt
from lib.linear.errors import NoOptimumError
from lib.validation import EPSILON, Array

Factors = tuple[Array, Array, Array]

# Forming ZᵀZ squares the condition number; up to this one, twelve digits survive.
GRAM_CONDITION_LIMIT = 1e4
# An ordinary SVD loses a digit of the small columns for each power of ten between the units.
UNIT_RATIO_LIMIT = 1e3


def centred_svd(Z: Array, spread: Array, round_off: Array) -> Factors:
    """U, the singular values and Vt, by the fastest route that is accurate. Every column varies."""
    if not in_like_units(spread):
        return _by_jacobi(Z, round_off)
    return _by_gram(Z) or _by_svd(Z, round_off * spread)


def in_like_units(spread: Array) -> bool:
    """Whether an error in proportion to the largest column is small beside the smallest."""
    return bool(spread.max() <= UNIT_RATIO_LIMIT * spread.min())


def _by_gram(Z: Array) -> Factors | None:
    """From the eigenvectors of the smaller Gram matrix; None if that is ill-conditioned."""
    n, p = Z.shape
    squares, vectors = np.linalg.eigh(Z.T @ Z if n > p else Z @ Z.T)
    rank = min(n - 1, p)  # Centring uses up one row.
    squares, vectors = squares[::-1][:rank], np.ascontiguousarray(vectors[:, ::-1][:, :rank])
    if squares[0] > GRAM_CONDITION_LIMIT * squares[-1]:
        return None
    singular = np.sqrt(squares)
    if n > p:
        return Z @ (vectors / singular), singular, vectors.T
    return vectors, singular, (vectors / singular).T @ Z


def _by_svd(Z: Array, entry_error: Array) -> Factors:
    n, p = Z.shape
    Z = Z - Z.mean(axis=0)  # What round-off left of the means would count as a direction.
    U, singular, Vt = _thin_svd(Z)
    # Where values repeat, the errors of a sum over n rows add up like n, not √n, and can pass for
    # a small singular value. Zv sums only along rows, so it measures those directions afresh.
    k = np.count_nonzero(singular > 100 * EPSILON * n * singular[0])
    if k < len(singular):
        rest = Z @ Vt[k:].T
        for _ in range(2):
            rest -= rest.mean(axis=0)
            rest -= U[:, :k] @ (U[:, :k].T @ rest)
        U[:, k:], singular[k:], rotation = _thin_svd(rest)
        Vt[k:] = rotation @ Vt[k:]
    # Round-off comes from the factorization, and from the data: °C beside kelvin is one column.
    noise = 4 * EPSILON * np.sqrt(n + p) * singular[0] + np.sqrt(n * (Vt**2 @ entry_error**2))
    real = (singular > noise) & (np.arange(len(singular)) < n - 1)
    return U[:, real], singular[real], Vt[real]


def _thin_svd(A: Array) -> Factors:
    U, singular, Vt = svd(A, full_matrices=False, check_finite=False, lapack_driver="gesvd")
    return U, singular, Vt


def _by_jacobi(Z: Array, round_off: Array) -> Factors:
    """For columns in very different units: Z = QR, Rᵀ = PT, then Jacobi's SVD of the square Tᵀ.

    Each step errs in proportion to a column's own size, not to the largest column's.
    """
    Q, R, pivots = _pivoted_qr(Z, round_off)
    order = np.append(pivots, np.setdiff1d(np.arange(Z.shape[1]), pivots)).astype(int)
    P, T = np.linalg.qr(R.T[order])
    singular, left, right, work, _, failed = lapack.dgejsv(T.T, joba=2, jobp=0)
    if failed:
        raise NoOptimumError("the columns of X differ too much in scale; pass standardize=True")
    Vt = (P @ right)[np.argsort(order)].T
    return Q @ left, singular * (work[0] / work[1]), Vt


def _pivoted_qr(Z: Array, round_off: Array) -> tuple[Array, Array, list[int]]:
    """Q, R and the columns in the order taken: the longest first, while any is left."""
    n, p = Z.shape
    errors = np.linalg.norm(Z, axis=0) * (round_off + EPSILON * np.sqrt(n + p))
    # The intercept's column goes first, so that round-off cannot lean the others toward it.
    steps = GramSchmidt(np.column_stack([np.ones(n), Z]), np.append(0.0, errors), min(n, p + 1))
    steps.take(0)
    while steps.can_continue():
        steps.take(int(steps.lengths.argmax()))
    k = len(steps.taken)
    return steps.Qt[1:k].T, steps.R[1:k, 1:], [j - 1 for j in steps.taken[1:]]
