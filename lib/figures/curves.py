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
    """Training rows as dots, and over `grid` a model's prediction and, if known, the truth.

    Parameters
    ----------
    axes
        Where to draw.
    x, y : shape (n,)
        The training rows.
    grid : shape (m,)
        Rising values of x.
    prediction, truth : shape (m,)
        The curves over `grid`; `truth` may be None.
    label
        The prediction's name in a legend.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.fit_curve(axes, [0, 1], [0.1, 0.9], grid=[0, 1], prediction=[0, 1])
    >>> axes.get_legend_handles_labels()[1]
    ['training rows', 'fit']
    """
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
    """Training and held-out error against a setting, with a line at its `current` value.

    Parameters
    ----------
    axes
        Where to draw.
    settings : shape (k,)
        Values of λ, or of whatever was varied.
    training, test : shape (k,)
        The two errors at each setting.
    current
        Where to put a `cursor`, if anywhere.
    held_out
        The second curve's name in a legend.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.error_curves(axes, [1, 2], [0.5, 0.2], [0.6, 0.7], held_out="validation")
    >>> axes.get_legend_handles_labels()[1]
    ['training', 'validation']
    """
    axes.plot(settings, training, color=DATA, label="training")
    axes.plot(settings, test, color=TEST, label=held_out)
    if current is not None:
        cursor(axes, current)


def cursor(axes: Axes, position: float) -> None:
    """A vertical line that shows where a slider stands.

    Parameters
    ----------
    axes
        Where to draw.
    position
        In the units of the x axis.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.cursor(axes, 0.3)
    >>> axes.lines[0].get_xdata()
    [0.3, 0.3]
    """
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

    Parameters
    ----------
    axes
        Where to draw.
    positions : shape (k,)
        Values of λ, or of whatever the x axis shows.
    coefs : shape (k, p)
        The weights at each position.
    names
        One for each column, or None for no names.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels(right=0.8)
    >>> figures.coefficient_paths(axes, [0, 1], [[0, 0], [0.9, 0.2]], ["bmi", "age"])
    >>> [text.get_text() for text in axes.texts]
    ['bmi', 'age']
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
    """One row per name, top down: a dot on a bar. Leave room with `panels(left=...)`.

    Parameters
    ----------
    axes
        Where to draw.
    names
        One for each of k rows.
    means, lows, highs : shape (k,)
        Each dot, and the two ends of its bar.
    reference
        Where to put a vertical line, or None for none.
    color
        That of the dots and bars.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels(left=1.0)
    >>> figures.intervals(axes, ["ridge", "lasso"], [2, 3], lows=[1, 2], highs=[3, 4])
    >>> [label.get_text() for label in axes.get_yticklabels()]
    ['ridge', 'lasso']
    """
    same_length(names=names, means=means, lows=lows, highs=highs)
    rows = np.arange(len(names))
    if reference is not None:
        axes.axvline(reference, color=BASELINE, linewidth=1)
    axes.hlines(rows, lows, highs, color=color)
    axes.plot(means, rows, "o", color=color)
    axes.set_yticks(rows, names, parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)
