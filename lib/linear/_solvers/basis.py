"""A QR factorization of the active columns, updated as they come and go."""

import numpy as np
from scipy.linalg import lapack, qr_delete

from lib.linear._solvers.squares import Squares
from lib.validation import Array


class Basis:
    """A[:, `active`] = QR, and the `residual` of least squares on those columns."""

    def __init__(self, loss: Squares) -> None:
        rows, most = len(loss.A), min(loss.A.shape)
        self.loss = loss
        self.active = np.zeros(0, dtype=np.intp)
        self.residual = loss.b.copy()
        self._Q = np.zeros((rows, most), order="F")
        self._R = np.zeros((most, most), order="F")
        self._projection = np.zeros(most)  # Qᵀb

    def least_squares(self) -> Array:
        """The unpenalized weights of the active columns."""
        return self._solve(self._projection[: len(self.active)])

    def add(self, j: int, sign: float) -> bool:
        """Add column j, unless what is new in it is round-off or would not take this sign."""
        k, loss = len(self.active), self.loss
        if k == len(self._R):
            return False
        Q, column = self._Q[:, :k], loss.A[:, j]
        shared = column @ Q
        new = column - Q @ shared
        again = new @ Q  # Gram–Schmidt needs a second pass to stay orthogonal.
        new -= Q @ again
        shared += again
        length = np.sqrt(new @ new)
        if length <= 1e-2 * loss.lengths[j]:
            errors = loss.round_off * loss.lengths
            if length <= errors[j] + np.linalg.norm(self._solve(shared) * errors[self.active]):
                return False
        new /= length
        projection = new @ self.residual
        if projection * sign <= 0:
            return False
        self._Q[:, k], self._projection[k] = new, projection
        self._R[:k, k], self._R[k, k] = shared, length
        self.residual -= projection * new
        self.active = np.concatenate([self.active, [j]])
        return True

    def remove(self, j: int) -> None:
        """Take column j out."""
        k, place = len(self.active), int(np.argmax(self.active == j))
        Q, R = qr_delete(self._Q[:, :k], self._R[:k, :k], place, which="col", check_finite=False)
        Q, R = Q[:, : k - 1], R[: k - 1]
        self._Q[:, : k - 1], self._R[: k - 1, : k - 1] = Q, R
        self._projection[: k - 1] = projection = self.loss.b @ Q
        self.residual = self.loss.b - Q @ projection
        self.active = self.active[self.active != j]

    def _solve(self, vector: Array) -> Array:
        return lapack.dtrtrs(self._R[:, : len(vector)], vector)[0] if len(vector) else vector
