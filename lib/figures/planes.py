"""Pictures of a plane: of two features, of two weights, or of pixels."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lib.figures.style import BASELINE, DATA, FIT, PAPER
from lib.rows import same_order
from lib.validation import Array, as_floats, as_matrix, as_vector, same_length


def two_classes(axes: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """Rows with two features: filled triangles for the class that sorts last, else open circles.

    Parameters
    ----------
    axes
        Where to draw.
    X : shape (n, 2)
        The points.
    y : shape (n,)
        Their classes, as numbers or words.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.two_classes(axes, [[0, 0], [1, 2]], ["no", "yes"])
    >>> axes.lines[0].get_xydata()  # the triangles
    array([[1., 2.]])
    """
    same_order(X=X, y=y)
    X, labels = as_matrix(X), np.asarray(y)
    same_length(X=X, y=labels)
    positive = labels == np.unique(labels)[-1]
    marker: dict[str, Any] = {"color": DATA, "markersize": 4, "markeredgewidth": 0.7}
    axes.plot(*X[positive].T, "^", **marker)
    axes.plot(*X[~positive].T, "o", markerfacecolor=PAPER, **marker)


def decision_boundary(axes: Axes, score: Callable[[Array], Array], resolution: int = 60) -> None:
    """Shade where `score` of a point is positive, within the limits that `axes` already has.

    Parameters
    ----------
    axes
        Where to draw. Set its limits first.
    score
        A function from points, shape (m, 2), to their scores, shape (m,).
    resolution
        The number of points scored along each axis.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.decision_boundary(axes, lambda points: points[:, 0] - 0.3)
    >>> axes.collections[-1].get_paths()[0].vertices[:2, 0].round(3)  # the boundary's x
    array([0.3, 0.3])
    """
    across, up = np.meshgrid(
        np.linspace(*axes.get_xlim(), resolution), np.linspace(*axes.get_ylim(), resolution)
    )
    scores = score(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    axes.contourf(across, up, scores, levels=[0, np.inf], colors=[FIT], alpha=0.18)
    if scores.min() < 0 < scores.max():
        axes.contour(across, up, scores, levels=[0], colors=[FIT], linewidths=1.6)


def weight_plane(axes: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    """Axes for two weights, on equal scales, with lines through the origin.

    Parameters
    ----------
    axes
        Where to draw.
    xlim, ylim
        The range (low, high) of w₁ and of w₂.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.weight_plane(axes, (-1, 3), (-1, 2))
    >>> axes.get_xlabel(), axes.get_aspect()
    ('w₁', 1.0)
    """
    axes.set(xlim=xlim, ylim=ylim, xlabel="w₁", ylabel="w₂", aspect="equal")
    axes.axhline(0, color=BASELINE, linewidth=0.6)
    axes.axvline(0, color=BASELINE, linewidth=0.6)


def quadratic_contours(
    axes: Axes, hessian: ArrayLike, centre: ArrayLike, levels: ArrayLike, **style: Any
) -> None:
    """The ellipses on which ½ (w − centre)ᵀ hessian (w − centre) equals each of `levels`.

    Parameters
    ----------
    axes
        Where to draw.
    hessian : shape (2, 2)
        Symmetric and positive definite.
    centre : shape (2,)
        The minimum.
    levels : a number, or shape (k,)
        The heights above the minimum.
    **style
        Keyword arguments of `Axes.plot`, such as `color`.

    Raises
    ------
    ValueError
        When `hessian` is not positive definite.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.quadratic_contours(axes, [[4, 0], [0, 1]], centre=[0, 0], levels=[2])
    >>> axes.lines[0].get_xydata().max(axis=0).round(3)  # narrow where it is steep
    array([1., 2.])
    """
    curvatures, directions = np.linalg.eigh(as_matrix(hessian, "hessian"))
    if curvatures[0] <= 0:
        raise ValueError("hessian is not positive definite, so its contours are not ellipses")
    # The symmetric root, so that the picture does not depend on the eigenvectors' signs.
    stretch = directions / np.sqrt(curvatures) @ directions.T
    angles = np.linspace(0, 2 * np.pi, 73)
    ellipse = np.column_stack([np.cos(angles), np.sin(angles)]) @ stretch
    for level in np.atleast_1d(levels):
        points = as_vector(centre, "centre") + np.sqrt(2 * level) * ellipse
        axes.plot(*points.T, **{"color": BASELINE, "linewidth": 0.9, **style})


def named_point(
    axes: Axes,
    point: ArrayLike,
    name: str,
    color: str = DATA,
    offset: tuple[float, float] = (5, 5),
) -> None:
    """A dot with its name `offset` points away.

    Parameters
    ----------
    axes
        Where to draw.
    point : shape (2,)
        In the units of the axes.
    name
        The text beside it.
    color
        That of both.
    offset
        Right and up from the dot, in points of 1/72 inch.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.named_point(axes, (1, 2), "w*")
    >>> axes.texts[0].get_text()
    'w*'
    """
    x, y = as_vector(point, "point")
    axes.plot(x, y, "o", color=color, markersize=6, zorder=5)
    side = "left" if offset[0] >= 0 else "right"
    axes.annotate(name, (x, y), offset, textcoords="offset points", color=color, ha=side)


def arrow(axes: Axes, start: ArrayLike, end: ArrayLike, color: str = DATA) -> None:
    """An arrow between two points.

    Parameters
    ----------
    axes
        Where to draw.
    start, end : shape (2,)
        The tail and the head, in the units of the axes.
    color
        Any matplotlib colour.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.arrow(axes, (0, 0), (0.5, 1))
    >>> [float(x) for x in axes.texts[0].xy]  # the head
    [0.5, 1.0]
    """
    (x0, y0), (x1, y1) = as_vector(start, "start"), as_vector(end, "end")
    look = {"arrowstyle": "-|>", "color": color, "linewidth": 1.5, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (x1, y1), (x0, y0), arrowprops=look)


def image_grid(axes: Axes, images: ArrayLike, columns: int) -> None:
    """Images (count, height, width), or with a last axis for RGB, tiled as one; values 0 to 1.

    Parameters
    ----------
    axes
        Where to draw.
    images : shape (count, height, width) or (count, height, width, 3)
        From 0 to 1. Without colour, 0 is paper and 1 is ink.
    columns
        The number of images in each row.

    Examples
    --------
    >>> from lib import data, figures
    >>> figure, axes = figures.panels(bare=[0])
    >>> figures.image_grid(axes, data.digits()[0][:6].reshape(6, 8, 8), columns=3)
    >>> axes.images[0].get_size()  # two rows of three, a pixel apart
    (19, 28)
    """
    images = as_floats(images, "images")
    count, height, width, *channels = images.shape
    rows = -(-count // columns)
    blank = 1.0 if channels else 0.0
    sheet = np.full((rows * (height + 1) + 1, columns * (width + 1) + 1, *channels), blank)
    for index, image in enumerate(np.clip(images, 0, 1)):
        top, left = 1 + index // columns * (height + 1), 1 + index % columns * (width + 1)
        sheet[top : top + height, left : left + width] = image
    axes.imshow(sheet, cmap="gray_r", vmin=0, vmax=1)
    axes.set_axis_off()
