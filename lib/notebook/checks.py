"""Put a claim to the test."""

import html
import operator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lib.notebook.output import on_static_site, publish
from lib.validation import as_floats, non_negative

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def check(
    claim: str,
    derived: ArrayLike,
    computed: ArrayLike,
    *,
    relation: Literal["==", "<", "<=", ">", ">="] = "==",
    rtol: float = 1e-7,
    atol: float = 0.0,
) -> None:
    """Print one line if `derived` and `computed` stand in `relation`; else raise AssertionError.

    The two sides should come by independent routes.

    Parameters
    ----------
    claim
        What is being checked, in words.
    derived, computed
        Numbers of one shape, or a single number on one side. The relation must hold for every
        entry.
    relation
        "==", "<", "<=", ">" or ">=", with `derived` on the left.
    rtol, atol
        Equality means |derived − computed| ≤ atol + rtol·|computed|. The orderings take no
        tolerance.

    Raises
    ------
    AssertionError
        When the claim is false. The message gives the worst entry.
    ValueError
        When the shapes differ, or both sides are the same array.

    Examples
    --------
    >>> from lib.notebook import check
    >>> check("Gauss's sum", 100 * 101 / 2, sum(range(101)))
    ✓ Gauss's sum
    """
    if isinstance(derived, np.ndarray) and derived is computed:
        raise ValueError("derived and computed are the same array, so the check cannot fail")
    left, right = as_floats(derived, "derived"), as_floats(computed, "computed")
    if left.ndim and right.ndim and left.shape != right.shape:
        raise ValueError(f"derived has shape {left.shape} but computed has shape {right.shape}")
    left, right = (np.ravel(side) for side in np.broadcast_arrays(left, right))
    if relation == "==":
        holds = np.isclose(left, right, non_negative(rtol, "rtol"), non_negative(atol, "atol"))
    elif relation in _ORDERINGS:
        holds = _ORDERINGS[relation](left, right)
    else:
        raise ValueError(f"relation must be one of ==, <, <=, >, >=, not {relation!r}")

    if not holds.all():
        worst = np.argmax(np.where(holds, -1, np.abs(left - right)))
        tolerance = f" within rtol={rtol:g}, atol={atol:g}" if relation == "==" else ""
        raise AssertionError(
            f"✗ {claim}: {left[worst]:.10g} {relation} {right[worst]:.10g} is false{tolerance}"
            f" ({np.sum(~holds)} of {holds.size} entries fail)"
        )
    if on_static_site():
        publish({"text/html": f'<p class="check">✓ {html.escape(claim)}</p>'})
    else:
        print(f"✓ {claim}")
