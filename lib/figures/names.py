"""Names from a reader's table as labels: whole, as typed, and never as empty boxes."""

import textwrap
import unicodedata
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from lib.validation import Array

FONT_SIZE = 9
LINE_HEIGHT = 0.16  # inches
ROW_GAP = 0.6  # lines


def can_draw(name: str) -> bool:
    """Whether the figures' font has every character of `name`, and it reads from left to right.

    Parameters
    ----------
    name
        Any text.

    Returns
    -------
    bool
        False if the figure would show empty boxes, or letters in the wrong order.

    Examples
    --------
    >>> from lib import figures
    >>> figures.can_draw("Größe"), figures.can_draw("面积")
    (True, False)
    """
    font = get_font(findfont(FontProperties()))
    return all(
        font.get_char_index(ord(letter)) and unicodedata.bidirectional(letter) not in ("R", "AL")
        for letter in " ".join(name.split())
    )


def name_labels(names: Sequence[str], width: float) -> list[str]:
    """Each name, broken into lines no wider than `width` inches.

    A name that cannot be drawn, such as one in Chinese, becomes its place in `names`: "no. 3 in
    the table". Show the names in a table beside the figure, where the browser finds a font.

    Parameters
    ----------
    names
        In the order of the table.
    width
        The room for a label, in inches.

    Returns
    -------
    list of str
        One label for each name, for `label_rows`.

    Examples
    --------
    >>> from lib import figures
    >>> figures.name_labels(["age", "面积"], width=2)
    ['age', 'no. 2 in the table']
    """
    return [
        _wrapped(name if can_draw(name) else f"no. {place} in the table", width)
        for place, name in enumerate(names, start=1)
    ]


def rows_height(labels: Sequence[str]) -> float:
    """The height in inches of a panel with room for `label_rows`.

    Parameters
    ----------
    labels
        From `name_labels`; each may have several lines.

    Returns
    -------
    float
        The `height` to give to `panels`.

    Examples
    --------
    >>> from lib import figures
    >>> round(figures.rows_height(["age", "bmi"]), 2)
    1.41
    """
    return 0.9 + LINE_HEIGHT * float(_lines(labels).sum())


def label_rows(axes: Axes, labels: Sequence[str]) -> Array:
    """Put `labels` down the y axis, each with room for its lines, and return their positions.

    Parameters
    ----------
    axes
        Where to draw.
    labels
        From `name_labels`, top down.

    Returns
    -------
    shape (len(labels),)
        The y at which to draw each row.

    Examples
    --------
    >>> from lib import figures
    >>> figure, axes = figures.panels()
    >>> figures.label_rows(axes, ["age", "bmi"]).round(1)
    array([0.8, 2.4])
    """
    lines = _lines(labels)
    positions = np.cumsum(lines) - lines / 2
    axes.set_yticks(positions, labels, parse_math=False, fontsize=FONT_SIZE)
    axes.set_ylim(lines.sum(), 0)
    return positions


def _lines(labels: Sequence[str]) -> Array:
    return np.array([label.count("\n") + 1 + ROW_GAP for label in labels])


def _wrapped(name: str, width: float) -> str:
    font = FontProperties(size=FONT_SIZE)

    def fits(line: str) -> bool:
        return text_to_path.get_text_width_height_descent(line, font, False)[0] <= 72 * width

    letters = max(1, round(18 * width))
    while letters > 1 and not all(map(fits, textwrap.wrap(name, letters))):
        letters -= 1
    return textwrap.fill(name, letters)
