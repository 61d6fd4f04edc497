"""The triangular factor of a table, with round-off that does not grow with the number of rows."""

import numpy as np
from scipy.linalg import lapack

from lib.validation import Array


def block_rows(columns: int) -> int:
    """The most rows that `centred_factor` ever sums over, for a table of so many columns."""
    return max(64, 16 * (columns + 1))


def centred_factor(table: Array) -> Array:
    """R of the centred table = QR, from the factors of blocks of rows, stacked and factored again.

    Where values repeat, the errors of a sum over n rows add up like n, not √n. In one pass over
    a million rows they would hide the difference between two close columns.
    """
    size = block_rows(table.shape[1])
    # Projecting out a column of ones removes what round-off left of the means.
    stack = np.column_stack([np.ones(len(table)), table])
    width = stack.shape[1]
    while len(stack) > size:
        whole = len(stack) - len(stack) % size
        factors = np.asarray(np.linalg.qr(stack[:whole].reshape(-1, size, width), mode="r"))
        stack = np.vstack([factors.reshape(-1, width), stack[whole:]])
    # LAPACK's recursive QR is faster than NumPy's on a tall block.
    packed = lapack.dgeqrt(min(32, *stack.shape), stack, overwrite_a=True)[0]
    return np.triu(packed[1:width, 1:])
