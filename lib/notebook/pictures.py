"""Put a figure on the page, still or live."""

import base64
import io
from collections.abc import Callable, Collection, Sequence
from typing import Any

from matplotlib import pyplot
from matplotlib.figure import Figure

from lib.figures.layout import simplify_log_axes
from lib.notebook.captions import Caption
from lib.notebook.output import on_static_site, publish, widget_view
from lib.notebook.sliders import Control, Slider, make_controls, start_notes
from lib.notebook.snapshot import with_present_names
from lib.notebook.static_figure import Picture, live_markup
from lib.notebook.summary import summarize
from lib.notebook.widget_figure import live_widget
from lib.report.markup import still_markup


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
    figure = _finished(figure, "figure")
    if on_static_site():
        publish({"text/html": still_markup(figure, alt)})
        _publish_words(caption, [])
        return
    summary = "\n".join([f"Figure (run the cell to draw it): {alt}", *summarize(figure)])
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=200)
    details = {"image/png": {"width": round(100 * figure.get_figwidth()), "alt": alt}}
    publish(
        {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": summary}, details
    )
    _publish_words(caption, [])


def explore(
    draw: Callable[..., Figure],
    *,
    alt: str,
    caption: Caption | None = None,
    **sliders: Slider | Collection[Any],
) -> None:
    """Show `draw` with sliders for one or two parameters: `explore(draw, alt=…, lam=lams)`.

    A slider starts at the value nearest to the parameter's default in `draw`, or else in the
    middle. The play button runs the first slider. Jupyter calls `draw` at each move; the site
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

    if on_static_site():
        publish({"text/html": live_markup(picture, controls, alt)})
    else:
        view = widget_view(live_widget(picture, controls, alt))
        publish({**view, "text/plain": _live_summary(picture, controls, alt)})
    _publish_words(caption, start_notes(controls))


def _publish_words(caption: Caption | None, notes: list[str]) -> None:
    for words in [str(caption), *notes] if caption else notes:
        publish({"text/markdown": words, "text/plain": words})


def _require_caption(caption: Caption | None) -> None:
    if not isinstance(caption, Caption | None):
        raise ValueError(f'caption must be a Caption("8.2", "Its text."), not {caption!r}')


def _live_summary(picture: Picture, controls: list[Control], alt: str) -> str:
    """The starting picture in full, and the two ends of the sliders in brief."""
    lines = [f"Live figure (run the cell to draw it): {alt}"]
    start = [control.start for control in controls]
    for position in (start, [0] * len(controls), [-1] * len(controls)):
        settings = (f"{c.label} = {c.texts[i]}" for c, i in zip(controls, position, strict=True))
        lines += [f"at {', '.join(settings)}", *summarize(picture(position), position is start)]
    return "\n".join(lines)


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
