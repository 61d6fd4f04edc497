"""What the logistic fits return: coefficients in the caller's units, and the caller's labels."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from lib.columns import Columns, aligned
from lib.linear.labels import as_signs
from lib.validation import Array, same_length


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """One two-class model: `coef` (p,), `intercept`, `lam`, and `classes`, the positive last.

    `coef` is in log odds per unit of X, and `classes` has shape (2,). `columns` holds the names if
    X was a DataFrame; the methods then find them in any order.
    """

    coef: Array
    intercept: float
    lam: float
    classes: NDArray[np.generic]
    columns: Columns = field(default=None, repr=False)

    def score(self, X: ArrayLike) -> Array:
        """The logit Xw + b, shape (n,), for X of shape (n, p)."""
        return aligned(X, self.columns, len(self.coef)) @ self.coef + self.intercept

    def probability(self, X: ArrayLike) -> Array:
        """The probability of the positive class, `classes[1]`, for X (n, p): shape (n,)."""
        return expit(self.score(X))

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """The likelier label for each row of X (n, p): shape (n,)."""
        return self.classes[(self.score(X) > 0).astype(int)]

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean log loss on X (n, p) and the labels y (n,)."""
        return float(_log_loss(self.score(X), X, y, self.classes))


@dataclass(frozen=True, eq=False)
class LogisticPath:
    """A two-class model for each of `lams`: `coefs` (len(lams), p), `intercepts`, `classes`.

    `lams` and `intercepts` have one entry for each model; `classes` and `columns` are as in
    `LogisticFit`. `path[i]` is the `LogisticFit` at `lams[i]`.
    """

    lams: Array
    coefs: Array
    intercepts: Array
    classes: NDArray[np.generic]
    columns: Columns = field(default=None, repr=False)

    def score(self, X: ArrayLike) -> Array:
        """Every model's logits for X (n, p): shape (len(lams), n)."""
        X = aligned(X, self.columns, self.coefs.shape[1])
        return self.coefs @ X.T + self.intercepts[:, None]

    def probability(self, X: ArrayLike) -> Array:
        """Every model's probabilities of the positive class for X (n, p): shape (len(lams), n)."""
        return expit(self.score(X))

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Every model's labels for X (n, p): shape (len(lams), n)."""
        return self.classes[(self.score(X) > 0).astype(int)]

    def loss(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Every model's mean log loss on X (n, p) and the labels y (n,): shape (len(lams),)."""
        return _log_loss(self.score(X), X, y, self.classes)

    def __getitem__(self, i: int) -> LogisticFit:
        intercept, lam = float(self.intercepts[i]), float(self.lams[i])
        return LogisticFit(self.coefs[i].copy(), intercept, lam, self.classes, self.columns)

    def __len__(self) -> int:
        return len(self.lams)

    def __iter__(self) -> Iterator[LogisticFit]:
        return (self[i] for i in range(len(self)))


def _log_loss(scores: Array, X: ArrayLike, y: ArrayLike, classes: NDArray[np.generic]) -> Array:
    signs = as_signs(y, classes)
    same_length(X=X, y=y)
    return np.mean(np.logaddexp(0, -signs * scores), axis=-1)
