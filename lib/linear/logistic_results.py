"""What the logistic fits return: coefficients in the caller's units, and the caller's labels."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lib.columns import Columns, aligned
from lib.linear.labels import as_signs
from lib.validation import Array, same_length


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """One two-class model: `coef` (p,), `intercept`, `lam`, and `classes`, the positive last."""

    coef: Array
    intercept: float
    lam: float
    classes: NDArray[Any]
    columns: Columns = field(default=None, repr=False)

    def score(self, X: Any) -> Array:
        """The logit Xw + b, shape (n,)."""
        return aligned(X, self.columns, len(self.coef)) @ self.coef + self.intercept

    def probability(self, X: Any) -> Array:
        """The probability of the positive class, `classes[1]`; shape (n,)."""
        return expit(self.score(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The likelier label for each row, shape (n,)."""
        return self.classes[(self.score(X) > 0).astype(int)]

    def loss(self, X: Any, y: Any) -> float:
        """The mean log loss."""
        return float(_log_loss(self.score(X), X, y, self.classes))


@dataclass(frozen=True, eq=False)
class LogisticPath:
    """A two-class model for each of `lams`: `coefs` (len(lams), p), `intercepts`, `classes`.

    `path[i]` is the `LogisticFit` at `lams[i]`.
    """

    lams: Array
    coefs: Array
    intercepts: Array
    classes: NDArray[Any]
    columns: Columns = field(default=None, repr=False)

    def score(self, X: Any) -> Array:
        """Every model's logits, shape (len(lams), n)."""
        X = aligned(X, self.columns, self.coefs.shape[1])
        return self.coefs @ X.T + self.intercepts[:, None]

    def probability(self, X: Any) -> Array:
        """Every model's probabilities of the positive class, shape (len(lams), n)."""
        return expit(self.score(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """Every model's labels, shape (len(lams), n)."""
        return self.classes[(self.score(X) > 0).astype(int)]

    def loss(self, X: Any, y: Any) -> Array:
        """Every model's mean log loss, shape (len(lams),)."""
        return _log_loss(self.score(X), X, y, self.classes)

    def __getitem__(self, i: int) -> LogisticFit:
        intercept, lam = float(self.intercepts[i]), float(self.lams[i])
        return LogisticFit(self.coefs[i].copy(), intercept, lam, self.classes, self.columns)

    def __len__(self) -> int:
        return len(self.lams)

    def __iter__(self) -> Iterator[LogisticFit]:
        return (self[i] for i in range(len(self)))


def _log_loss(scores: Array, X: Any, y: Any, classes: NDArray[Any]) -> Array:
    signs = as_signs(y, classes)
    same_length(X=X, y=y)
    return np.mean(np.logaddexp(0, -signs * scores), axis=-1)
