"""Put a figure on the page, still or live."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from matplotlib import pyplot
from matplotlib.figure import Figure

from lib.figures.layout import simplify_log_axes
from lib.notebook import lab_figure, static_figure
from lib.notebook.captions import Caption
from lib.notebook.output import on_static_site
from lib.notebook.sliders import Slider, make_controls
from lib.notebook.snapshot import with_present_names


def show(figure: Figure, *, alt: str, caption: Caption | None = None) -> None:
    """Show a still figure. `alt` says in a sentence what a reader should see in it.

    Parameters
    ----------
    figure
        Usually from `figures.panels`.
    alt
        The description, for readers who cannot see the figure.
    caption
        The figure's number, and the words to print beneath it.

    Examples
    --------
    >>> from lib import figures
    >>> from lib.notebook import show
    >>> figure, axes = figures.panels()
    >>> lines = axes.plot([0, 1], [0, 1])
    >>> show(figure, alt="A rising line.")  # doctest: +ELLIPSIS
    Figure (run the cell to draw it): A rising line.
      panel: x from -0.05 to 1.05; ...
    """
    _require_words(alt)
    _require_caption(caption)
    medium = static_figure if on_static_site() else lab_figure
    medium.publish_still(_finished(figure, "figure"), alt, caption)


def explore(
    draw: Callable[..., Figure],
    *,
    alt: str,
    caption: Caption | None = None,
    **sliders: Slider | Collection[Any],
) -> None:
    """Show `draw` with sliders for one or two parameters: `explore(draw, alt=…, lam=lams)`.

    Numbers get a slider, and other values a row of buttons. Each starts at the parameter's default
    in `draw`, or else in the middle; if the default is not among the values, a note says where it
    started. Play runs the first slider from its start. Jupyter calls `draw` at each move; the site
    calls it for every position in advance, so there may be at most 150.

    Parameters
    ----------
    draw
        A function that takes the sliders' values by keyword and returns a Figure.
    alt
        A sentence that says what a reader should see as the sliders move.
    caption
        The figure's number, and the words to print beneath it.
    **sliders
        For each parameter of `draw` to vary, a list of two or more values, or a `Slider`.

    Raises
    ------
    ValueError
        When there are more than two sliders or 150 positions, or `draw` does not take them.

    Examples
    --------
    >>> from lib import figures
    >>> from lib.notebook import explore
    >>> def draw(lam=1.0):
    ...     figure, axes = figures.panels()
    ...     axes.bar(["kept"], [1 / (1 + lam)])
    ...     return figure
    >>> explore(draw, alt="Less is kept as λ grows.", lam=[0.1, 1, 10])  # doctest: +ELLIPSIS
    Live figure (run the cell to draw it): Less is kept as λ grows.
    at λ = 1
    ...
    """
    _require_words(alt)
    _require_caption(caption)
    controls = make_controls(draw, sliders)
    draw = with_present_names(draw)

    def picture(position: Sequence[int]) -> Figure:
        values = {c.name: c.values[index] for c, index in zip(controls, position, strict=True)}
        return _finished(draw(**values), "what draw returns")

    medium = static_figure if on_static_site() else lab_figure
    medium.publish_live(picture, controls, alt, caption)


def _require_caption(caption: Caption | None) -> None:
    if not isinstance(caption, Caption | None):
        raise ValueError(f'caption must be a Caption("8.2", "Its text."), not {caption!r}')


def _finished(figure: Figure, name: str) -> Figure:
    if not isinstance(figure, Figure):
        raise ValueError(f"{name} must be a matplotlib Figure, not {type(figure).__name__}")
    if figure.canvas.manager is not None:
        pyplot.close(figure)  # or Jupyter shows it a second time
    simplify_log_axes(figure)
    return figure


def _require_words(alt: str) -> None:
    if not isinstance(alt, str) or not alt.strip():
        raise ValueError("alt is empty: say what the figure shows, for readers who cannot see it")
