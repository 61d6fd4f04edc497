"""Figures made of equal panels, which a narrow screen can stack."""

import math
from collections.abc import Collection, Sequence
from typing import Literal, TypedDict, Unpack, overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, LogFormatterSciNotation

from lib.figures.numbers import is_everyday, number_label, power_notation
from lib.figures.styling import in_style
from lib.validation import as_count

PAGE_WIDTH = 7.5


class _Layout(TypedDict, total=False):
    width: float | None
    height: float
    left: float
    right: float
    bottom: float
    bare: Collection[int]
    three_d: Collection[int]


@overload
def panels(count: Literal[1] = 1, **layout: Unpack[_Layout]) -> tuple[Figure, Axes]: ...  # type: ignore[overload-overlap]
@overload
def panels(count: int, **layout: Unpack[_Layout]) -> tuple[Figure, list[Axes]]: ...
def panels(
    count: int = 1,
    *,
    width: float | None = None,
    height: float = 3.1,
    left: float = 0.68,
    right: float = 0.2,
    bottom: float = 0.52,
    bare: Collection[int] = (),
    three_d: Collection[int] = (),
) -> tuple[Figure, Axes | list[Axes]]:
    """A figure in the book's style and its axes: one, or a list of `count`.

    The style holds for whatever is later drawn through the figure or its axes, and when it is
    saved. Other figures, and matplotlib's `rcParams`, are left alone.

    Parameters
    ----------
    count
        The number of panels. They wrap into rows no wider than the page.
    width, height
        Inches per panel. The default width is 4.5 for one panel, and 3.7 for several.
    left, right, bottom
        Each panel's margins in inches. They are fixed so that nothing moves with a slider;
        widen them to make room for long labels.
    bare
        The indices of panels with no axis lines or ticks, which suits images.
    three_d
        The indices of panels with three axes.

    Returns
    -------
    figure
        For `show`, or for its own `savefig`.
    axes
        One Axes if `count` is 1, and otherwise a list.

    Examples
    --------
    >>> from lib import figures
    >>> figure, (left, right) = figures.panels(2)
    >>> figure.get_size_inches()
    array([7.4, 3.1])
    """
    count = as_count(count, "count")
    width = width or (4.5 if count == 1 else 3.7)
    columns = max(1, min(count, int(PAGE_WIDTH / width)))
    rows = math.ceil(count / columns)
    figure = _blank_figure(columns * width, rows * height)
    grid = figure.add_gridspec(rows, columns, wspace=0, hspace=0)

    def inside(left: float, bottom: float, right: float) -> tuple[float, float, float, float]:
        top = 0.32
        across, up = width - left - right, height - bottom - top
        return left / width, bottom / height, across / width, up / height

    all_axes = []
    for index in range(count):
        panel = figure.add_subfigure(grid[index])
        if index in three_d:
            axes = panel.add_axes(inside(0.1, 0.3, 0.3), projection="3d", computed_zorder=False)
        elif index in bare:
            axes = panel.add_axes(inside(0.06, 0.06, 0.06))
            axes.set_axis_off()
        else:
            axes = panel.add_axes(inside(left, bottom, right))
        all_axes.append(axes)
    return figure, all_axes[0] if count == 1 else all_axes


@in_style
def _blank_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height))


class _LogLabels(Formatter):
    """All written out, or all as powers of ten."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return number_label(x)

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        assert self.axis is not None
        low, high = sorted(self.axis.get_view_interval())
        if all(is_everyday(value) for value in values if low <= value <= high):
            return [number_label(value) for value in values]
        return [power_notation(value) for value in values]


def simplify_log_axes(figure: Figure) -> None:
    """Drop minor ticks and typeset labels, which take half the drawing time of a log axis."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if axis.get_scale() != "log":
                continue
            axis.minorticks_off()
            if isinstance(axis.get_major_formatter(), LogFormatterSciNotation):
                axis.set_major_formatter(_LogLabels())
                low, high = sorted(axis.get_view_interval())
                if high < 50 * low:
                    axis.get_major_locator().set_params(subs=(1, 2, 5))  # type: ignore[call-arg]
