"""Matplotlib figures as SVG that can stand inside a page and follow its theme."""

import html
import io
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import matplotlib
from matplotlib.figure import Figure
from matplotlib.text import Text

from lib.figures import style

_THEMED = {
    style.DATA: "currentColor",
    "#000000": "currentColor",
    style.PAPER: "var(--figure-paper,var(--jp-layout-color0,#fff))",
    style.FIT: f"var(--figure-fit,{style.FIT})",
    style.TEST: f"var(--figure-test,{style.TEST})",
}
_CONTAINER = re.compile(r"(sub)?figure_\d+|axes_\d+")
_REFERENCE = re.compile(r'(?<=href="#)[^"]+|(?<=url\(#)[^)]+')
_DECIMAL = re.compile(r"-?\d+\.\d{2,}")
_WORD = re.compile(r"[A-Za-z]{2}")
_ANCHORS = {"left": "start", "bottom": "start", "right": "end", "top": "end"}


@dataclass(frozen=True)
class Panel:
    """One panel of a picture: its box in points, and the markup of each thing drawn in it."""

    box: tuple[float, float, float, float]
    fragments: list[str]


class Drawing:
    """Converts figures to panels. Letters, markers and clip paths are kept once for all of them.

    Letters are drawn as outlines. With `spelt_out`, each label that has a word also carries its
    text and its alignment, as `data-text` and `data-anchor`, so that it can be translated.
    """

    def __init__(self, spelt_out: bool = False) -> None:
        self._spelt_out = spelt_out
        # Two figures on one page must not share an id.
        self._prefix = f"f{uuid.uuid4().hex[:6]}-"
        self._definitions: dict[str, str] = {}

    def panels(self, figure: Figure) -> list[Panel]:
        """One panel for each subfigure, or one in all."""
        root = _parse_spelt_out(figure) if self._spelt_out else _parse(figure)
        ids = self._take_definitions(root)
        groups = [g for g in root.iter("g") if g.get("id", "").startswith("subfigure_")]
        width, height = figure.get_size_inches() * 72
        if figure.subfigs and len(groups) == len(figure.subfigs) and not figure.texts:
            shares = [panel.bbox_relative.bounds for panel in figure.subfigs]
        else:
            groups, shares = [root], [(0, 0, 1, 1)]
        return [
            Panel(
                (left * width, (1 - bottom - up) * height, across * width, up * height),
                [_markup(artist, ids) for artist in list(_artists(group))],
            )
            for group, (left, bottom, across, up) in zip(groups, shares, strict=True)
        ]

    def markup(self, panels: list[Panel], alt: str) -> str:
        """The panels in a row that wraps on a narrow screen."""
        definitions = "".join(
            shape.replace(" ", f' id="{name}" ', 1) for shape, name in self._definitions.items()
        )
        # No more panels to a row than the figure has, so that four stay two by two.
        share = 99 // len({round(panel.box[0]) for panel in panels})
        pictures: list[str] = []
        for panel in panels:
            width = panel.box[2]
            pictures.append(
                f'<svg viewBox="{" ".join(f"{side:.1f}" for side in panel.box)}" '
                'aria-hidden="true" fill="currentColor" stroke-linejoin="round" '
                f'style="flex:1 1 max({1.05 * width:.0f}px,{share}%);min-width:0;'
                f'max-width:{1.5 * width:.0f}px">'
                f"<defs>{'' if pictures else definitions}</defs>"
                f'<g class="frame">{"".join(panel.fragments)}</g></svg>'
            )
        return (
            f'<div class="panels mathjax_ignore" role="img" aria-label="{html.escape(alt)}" '
            'style="display:flex;flex-wrap:wrap;justify-content:center;align-items:flex-start;'
            f'margin:auto;max-width:{1.5 * max(p.box[0] + p.box[2] for p in panels):.0f}px">'
            f"{''.join(pictures)}</div>"
        )

    def _take_definitions(self, root: Element) -> dict[str, str]:
        """Move every definition out of the tree, and return its new id by its old one."""
        ids = {}
        for parent in list(root.iter()):
            for definitions in parent.findall("defs"):
                parent.remove(definitions)
                for shape in definitions:
                    if old := shape.attrib.pop("id", None):
                        # The mark keeps a space in the opening tag, for the id to go in.
                        shape.set("class", "shared")
                        fresh = f"{self._prefix}{len(self._definitions)}"
                        ids[old] = self._definitions.setdefault(_markup(shape, {}, 2), fresh)
        return ids


def _parse(figure: Figure) -> Element:
    text = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "path", "savefig.bbox": None}):
        figure.savefig(text, format="svg", transparent=True, metadata={"Date": None})
    # Inline SVG needs no namespaces.
    root = ElementTree.fromstring(text.getvalue().replace(" xlink:href=", " href="))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.tail = None
    return root


def _parse_spelt_out(figure: Figure) -> Element:
    labels = {f"text_label{number}": label for number, label in enumerate(figure.findobj(Text))}
    for name, label in labels.items():
        label.set_gid(name)
    root = _parse(figure)  # Only now do the ticks have their texts.
    for group in root.iter("g"):
        if (drawn := labels.get(group.get("id", ""))) and _WORD.search(drawn.get_text()):
            group.attrib |= {"data-text": drawn.get_text(), "data-anchor": _anchor(drawn)}
    return root


def _anchor(label: Text) -> str:
    """Which point along the label stays in place if its length changes, in SVG's words."""
    turned_first = label.get_rotation() == 90 and label.get_rotation_mode() != "anchor"
    side = label.get_verticalalignment() if turned_first else label.get_horizontalalignment()
    return _ANCHORS.get(side, "middle")


def _artists(group: Element) -> Iterator[Element]:
    for child in group:
        if _CONTAINER.fullmatch(child.get("id", "")):
            yield from _artists(child)
        elif child.tag != "metadata":
            yield child


def _markup(artist: Element, ids: dict[str, str], decimals: int = 1) -> str:
    """Short markup, the same for the same picture whatever else is in the figure."""

    def rounded(number: re.Match[str]) -> str:
        return f"{float(number[0]):.{decimals}f}"

    for element in artist.iter():
        if element.attrib.pop("id", "").startswith("text_"):
            element.set("class", "text")
        for name in ("d", "x", "y"):
            if value := element.get(name):
                element.set(name, " ".join(_DECIMAL.sub(rounded, value).split()))
        if look := element.get("style"):
            element.set("style", re.sub(r"#[0-9a-f]{6}\b", lambda c: _THEMED.get(c[0], c[0]), look))
    markup = ElementTree.tostring(artist, encoding="unicode")
    return _REFERENCE.sub(lambda reference: ids[reference[0]], markup)
