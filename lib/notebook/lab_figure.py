"""A figure for Jupyter: what a run shows, and the text that a stored chapter keeps of it."""

import html
import re

from matplotlib.figure import Figure

from lib.notebook import lab_markup
from lib.notebook.captions import Caption
from lib.notebook.output import Forms, publish_unstored, publish_widget
from lib.notebook.sliders import Control, Picture, settings_text, start_notes
from lib.notebook.summary import summarize
from lib.notebook.widget_figure import live_widget


def publish_still(figure: Figure, alt: str, caption: Caption | None) -> None:
    """The picture as a PNG. It needs no kernel to be enlarged or saved."""
    stored = _stored("Figure", alt, caption, summarize(figure), [])
    png = lab_markup.encoded(figure, "png")
    markup = (
        f'{lab_markup.STYLE}<div class="book-lab-figure">'
        f"{lab_markup.captioned(lab_markup.image_markup(figure, png, alt), caption)}"
        f"{lab_markup.ENLARGE}{lab_markup.save_links(figure, png, caption)}</div>"
    )
    publish_unstored({"text/html": markup, "image/png": png}, stored)


def publish_live(
    picture: Picture, controls: list[Control], alt: str, caption: Caption | None
) -> None:
    """The widgets, and the starting picture for when their kernel has gone."""
    start = [control.start for control in controls]
    figure = picture(start)
    summary = [f"at {settings_text(controls, start)}", *summarize(figure)]
    for end in ([0] * len(controls), [-1] * len(controls)):
        summary += [f"at {settings_text(controls, end)}", *summarize(picture(end), by_series=False)]
    image = lab_markup.image_markup(figure, lab_markup.encoded(figure, "png"), alt)
    stand_in = (
        '<div class="book-lab-figure"><p><em class="mathjax_ignore">Shown at '
        f"{html.escape(settings_text(controls, start))}. Run the cells up to this one again to "
        f"use the controls.</em></p>{lab_markup.captioned(image, caption, anchored=False)}</div>"
    )
    stored = _stored("Live figure", alt, caption, summary, start_notes(controls))
    publish_widget(live_widget(picture, controls, alt, caption), stand_in, stored)


def _stored(
    kind: str, alt: str, caption: Caption | None, summary: list[str], notes: list[str]
) -> Forms:
    """Markdown, which a reader sees before the cell is run, and plain text for nbval to compare."""
    request = f"{kind} (run the cell to draw it):"
    plain = [f"{request} {alt}", *summary, *notes]
    paragraphs = [f"*{request}* {_as_typed(alt)}", *map(_as_typed, notes)]
    if caption:
        plain.append(str(caption))
        paragraphs.append(f"**{caption.label}.** {caption.text}")
    return {"text/markdown": "\n\n".join(paragraphs), "text/plain": "\n".join(plain)}


def _as_typed(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<$&]", r"\\\g<0>", " ".join(text.split()))
