"""Curves that recur through the book. Each function draws on the axes it is given."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from lib.figures.style import BASELINE, DATA, FIT, SERIES, TEST, TRUTH
from lib.rows import same_order
from lib.validation import Array, as_matrix, as_vector, same_length


def fit_curve(
    axes: Axes,
    x: ArrayLike,
    y: ArrayLike,
    grid: ArrayLike,
    prediction: ArrayLike,
    truth: ArrayLike | None = None,
    label: str = "fit",
) -> None:
    """Training rows as dots, and over `grid` a model's prediction and, if known, the truth."""
    same_order(x=x, y=y)
    x, y = as_vector(x, "x"), as_vector(y, "y")
    same_length(x=x, y=y)
    if truth is not None:
        axes.plot(grid, truth, "--", color=TRUTH, label="truth")
    size = 5 if len(x) <= 40 else 3
    axes.plot(x, y, "o", color=DATA, markersize=size, markeredgewidth=0, label="training rows")
    axes.plot(grid, prediction, color=FIT, label=label)


def error_curves(
    axes: Axes,
    settings: ArrayLike,
    training: ArrayLike,
    test: ArrayLike,
    current: float | None = None,
    held_out: str = "test",
) -> None:
    """Training and held-out error against a setting, with a line at its `current` value."""
    axes.plot(settings, training, color=DATA, label="training")
    axes.plot(settings, test, color=TEST, label=held_out)
    if current is not None:
        cursor(axes, current)


def cursor(axes: Axes, position: float) -> None:
    """A vertical line that shows where a slider stands."""
    axes.axvline(position, color=BASELINE, linewidth=1, linestyle=":")


def coefficient_paths(
    axes: Axes,
    positions: ArrayLike,
    coefs: ArrayLike,
    names: Sequence[str] | None = None,
) -> None:
    """One curve per column of `coefs`, named in the right margin beside its right-hand end.

    Leave room with `panels(right=...)`, and set the limits first. To have the penalty weaken
    toward the names, give λ's limits in descending order.
    """
    same_order(positions=positions, coefs=coefs)
    positions, coefs = as_vector(positions, "positions"), as_matrix(coefs, "coefs")
    same_length(positions=positions, coefs=coefs)
    colours = [SERIES[column % len(SERIES)] for column in range(coefs.shape[1])]
    axes.axhline(0, color=BASELINE, linewidth=0.6)
    for path, colour in zip(coefs.T, colours, strict=True):
        axes.plot(positions, path, color=colour, linewidth=1.4)
    if names is None:
        return
    same_length(names=names, **{"the columns of coefs": coefs.T})
    low, high = axes.get_ylim()
    line_height = 11 / 72 * axes.figure.dpi / axes.bbox.height
    rightmost = np.argmin(positions) if axes.xaxis_inverted() else np.argmax(positions)
    heights = _spread((coefs[rightmost] - low) / (high - low), line_height)
    for name, height, colour in zip(names, heights, colours, strict=True):
        place = {"transform": axes.transAxes, "verticalalignment": "center"}
        axes.text(1.02, height, name, place, color=colour, fontsize=9, parse_math=False)


def _spread(heights: Array, gap: float) -> Array:
    """The nearest heights between 0 and 1 that keep their order and lie `gap` apart."""
    order = np.argsort(heights, kind="stable")
    steps = gap * np.arange(len(heights))
    stacked = isotonic_regression(heights[order] - steps).x
    spread = np.empty_like(heights)
    spread[order] = np.clip(stacked, 0, 1 - steps[-1]) + steps
    return spread


def intervals(
    axes: Axes,
    names: Sequence[str],
    means: ArrayLike,
    lows: ArrayLike,
    highs: ArrayLike,
    reference: float | None = 0.0,
    color: str = FIT,
) -> None:
    """One row per name, top down: a dot on a bar. Leave room with `panels(left=...)`."""
    same_length(names=names, means=means, lows=lows, highs=highs)
    rows = np.arange(len(names))
    if reference is not None:
        axes.axvline(reference, color=BASELINE, linewidth=1)
    axes.hlines(rows, lows, highs, color=color)
    axes.plot(means, rows, "o", color=color)
    axes.set_yticks(rows, names, parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)
