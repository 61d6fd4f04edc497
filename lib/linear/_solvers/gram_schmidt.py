"""Gram–Schmidt in any order of columns, which knows when a column has nothing left to add."""

import numpy as np
from numpy.typing import NDArray

from lib.validation import EPSILON, Array


class GramSchmidt:
    """Projects chosen columns out of all of them, up to `most` times.

    `rest` holds what is left of each column and `lengths` its norm. Both become exactly zero once
    that is no more than round-off: the column's own `errors`, plus those of the columns that
    explain it. With k columns taken, the original columns are `Qt[:k].T @ R[:k] + rest`.
    """

    def __init__(self, columns: Array, errors: Array, most: int) -> None:
        n, p = columns.shape
        self.rest, self.lengths = columns.copy(), np.linalg.norm(columns, axis=0)
        self.Qt, self.R = np.zeros((most, n)), np.zeros((most, p))
        self.taken: list[int] = []
        self._errors = errors
        self._doubtful = 100 * EPSILON * n * self.lengths
        self._inherited = np.zeros((most, p))  # A taken column's error times its weight in each.

    def can_continue(self) -> bool:
        """Whether there is room for another column, and one that adds a direction."""
        return len(self.taken) < len(self.R) and bool(self.lengths.any())

    def take(self, j: int) -> Array:
        """Project out column j, and return the unit vector that it adds."""
        k = len(self.taken)
        direction = self.rest[:, j] - self.Qt[:k] @ self.rest[:, j] @ self.Qt[:k]
        self.Qt[k] = direction / np.linalg.norm(direction)
        self.R[k] = self.Qt[k] @ self.rest
        self.rest -= np.outer(self.Qt[k], self.R[k])
        self.taken.append(j)

        inherited = self._inherited[: k + 1]
        inherited += np.outer(
            np.append(-inherited[:k, j], self._errors[j]), self.R[k] / self.R[k, j]
        )
        self.lengths = np.linalg.norm(self.rest, axis=0)
        self._project_again(np.flatnonzero((self.lengths > 0) & (self.lengths < self._doubtful)))
        self.lengths[self.lengths <= self._errors + np.linalg.norm(inherited, axis=0)] = 0.0
        self.lengths[j] = 0.0
        self.rest[:, self.lengths == 0] = 0.0
        return self.Qt[k]

    def _project_again(self, short: NDArray[np.intp]) -> None:
        """A sum over n repeated values can err by nε, which may be all that these columns hold."""
        Qt = self.Qt[: len(self.taken)]
        missed = Qt @ self.rest[:, short]
        self.R[: len(Qt), short] += missed
        self.rest[:, short] -= Qt.T @ missed
        self.lengths[short] = np.linalg.norm(self.rest[:, short], axis=0)
