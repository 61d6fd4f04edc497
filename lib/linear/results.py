"""What the fits return: coefficients in the caller's units, and predictions from them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lib.columns import Columns, aligned
from lib.validation import Array, as_vector, same_length


@dataclass(frozen=True, eq=False)
class Fit:
    """One linear model: `coef` of shape (p,), `intercept`, and the `lam` it was fitted with.

    `coef` is in units of y per unit of X, and `lam` is the λ of the objective for y as given.
    `columns` holds the names if X was a DataFrame; `predict` then finds them in any order.
    """

    coef: Array
    intercept: float
    lam: float = 0.0
    columns: Columns = field(default=None, repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Xw + b, shape (n,), for X of shape (n, p)."""
        return aligned(X, self.columns, len(self.coef)) @ self.coef + self.intercept

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean squared error on X (n, p) and y (n,), without the objective's ½."""
        return float(_squared_error(self.predict(X), X, y))


@dataclass(frozen=True, eq=False)
class SubsetFit(Fit):
    """A least-squares `Fit` on the columns numbered in `features`; the other weights are zero."""

    features: tuple[int, ...] = field(kw_only=True)


@dataclass(frozen=True, eq=False)
class Path:
    """A model for each of `lams`: `coefs` of shape (len(lams), p), and `intercepts`.

    `lams` and `intercepts` have one entry for each model, and `columns` is as in `Fit`. `path[i]`
    is the `Fit` at `lams[i]`.
    """

    lams: Array
    coefs: Array
    intercepts: Array
    columns: Columns = field(default=None, repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Every model's predictions for X (n, p): shape (len(lams), n)."""
        X = aligned(X, self.columns, self.coefs.shape[1])
        return self.coefs @ X.T + self.intercepts[:, None]

    def loss(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Every model's mean squared error on X (n, p) and y (n,): shape (len(lams),)."""
        return _squared_error(self.predict(X), X, y)

    def __getitem__(self, i: int) -> Fit:
        coef = self.coefs[i].copy()
        return Fit(coef, float(self.intercepts[i]), float(self.lams[i]), self.columns)

    def __len__(self) -> int:
        return len(self.lams)

    def __iter__(self) -> Iterator[Fit]:
        return (self[i] for i in range(len(self)))


def _squared_error(predictions: Array, X: ArrayLike, y: ArrayLike) -> Array:
    values = as_vector(y)
    same_length(X=X, y=y)
    return np.mean((values - predictions) ** 2, axis=-1)
