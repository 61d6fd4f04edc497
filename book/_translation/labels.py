"""Translate the labels in a figure's SVG, so that no figure is drawn a second time.

lib/report/svg.py draws each line of a label as a group of outlines, and notes the label's text and
alignment. A translated line becomes a <text> with the same anchor.
"""

import html
import re
from functools import cache

from book._translation.messages import Translate, translated_output

LABEL = re.compile(
    r'(?P<opening><g data-text="(?P<text>[^"]*)" data-anchor="(?P<anchor>\w+)" class="text">'
    r"(?:<g><path [^>]*></g>)?)"  # A box behind the label.
    r"(?P<lines>(?:<g [^>]*>(?:<use [^>]*>)*</g>)+)"
)
LINE = re.compile(r'<g (style="[^"]*" )?transform="([^"]*)scale\(([0-9.]+) [^)]*\)">')
OUTLINE = re.compile(r'<path id="([^"]+)"[^>]*>')
SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
# In em. Chinese stands higher than Latin letters do, and would rise out of the room made for them.
LOWERED = 0.08


@cache
def _width(line: str) -> float:
    """In the outlines' font, as a multiple of its size."""
    # Slow to import, and the English edition has no use for them.
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    return text_to_path.get_text_width_height_descent(line, FontProperties(size=1), False)[0]


def translate_labels(svg: str, place: str, translate: Translate) -> str:
    """A label that has no translation keeps its outlines, and gets the attribute data-waiting."""

    def replace(label: re.Match[str]) -> str:
        english = html.unescape(label["text"])
        translation = translated_output(english, place, translate)
        if translation is None:
            return label[0].replace("<g ", '<g data-waiting="" ', 1)
        if translation == english:
            return label[0]
        drawn = [*zip(filter(None, english.split("\n")), LINE.findall(label["lines"]), strict=True)]
        lines = translation.split("\n")
        # Fewer lines than the English has stand in the middle of its room.
        drop = LOWERED + 0.6 * (len(drawn) - len(lines))
        texts = (
            _text(line, *model, label["anchor"], drop)
            for line, model in zip(lines, drawn, strict=False)
        )
        return label["opening"] + "".join(texts)

    return LABEL.sub(replace, svg)


def without_unused_outlines(figure: str) -> str:
    """Those of the English letters are a tenth of a page's weight."""
    used = set(re.findall(r"#([\w-]+)", figure))
    return OUTLINE.sub(lambda outline: outline[0] if outline[1] in used else "", figure)


def _text(line: str, english: str, look: tuple[str, str, str], anchor: str, drop: float) -> str:
    style, transform, scale = look
    size = 100 * float(scale)
    x = size * _width(english) * SHARE_BEFORE_ANCHOR[anchor]
    return (
        f'<text {style}transform="{transform.strip()}" x="{x:.1f}" y="{size * drop:.1f}" '
        f'font-size="{size:g}" text-anchor="{anchor}">{html.escape(line)}</text>'
    )
