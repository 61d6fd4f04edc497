"""Where the ink of each label of a page's figures lies, at every position, without a browser."""

import json
import re
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox

NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
FULL_WIDTH = re.compile("[“”…—\u3000-\uffef]")
# In em, from the baseline. Noto's characters stay within these.
TOP, BOTTOM = -0.85, 0.09
SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


@dataclass(frozen=True)
class Label:
    """`box` is left, top, right and bottom, in points. A label in outlines has no `words`."""

    box: tuple
    words: str
    anchor: str
    upright: bool


def panels(page):
    """For each panel at each position: the figure's name, the panel's box and its labels."""
    for name, figure in re.findall(
        r'<figure class="book-f[^>]*?(?:id="(.*?)")?>(.*?)</figure>', page, re.S
    ):
        svgs = [
            ElementTree.fromstring(svg) for svg in re.findall("<svg viewBox.*?</svg>", figure, re.S)
        ]
        shapes = {shape.get("id"): shape for shape in svgs[0].find("defs")}
        corners = cache(lambda reference, shapes=shapes: _outline_corners(shapes[reference[1:]]))
        shown = [[_labels(piece, corners) for piece in svg.find("g")] for svg in svgs]
        stored = re.search('<script type="application/json">(.*?)</script>', figure, re.S)
        for frame in _frames(figure, json.loads(stored[1]), shown, corners) if stored else [shown]:
            for svg, pieces in zip(svgs, frame, strict=True):
                x, y, width, height = _numbers(svg.get("viewBox"))
                labels = tuple(label for piece in pieces for label in piece)
                yield name, (x, y, x + width, y + height), labels


def _frames(figure, stored, shown, corners):
    starts = re.findall(r'type="range"[^>]* value="(\d+)"|value="(\d+)"[^>]* checked', figure)
    sizes = [len(texts) for texts in stored["texts"]]
    start = stored["frames"][np.ravel_multi_index([int(a or b) for a, b in starts], sizes)]
    pieces = {
        number: _labels(ElementTree.fromstring(markup), corners) if 'class="text"' in markup else []
        for number, markup in enumerate(stored["fragments"])
        if markup
    }
    for numbers, labels in zip(start, shown, strict=True):
        pieces |= zip(numbers, labels, strict=True)
    return [[[pieces[n] for n in panel] for panel in frame] for frame in stored["frames"]]


def _labels(piece, corners):
    return [_label(group, corners) for group in piece.iter("g") if group.get("class") == "text"]


def _label(group, corners):
    points = [np.empty((0, 2))]
    for line in group:
        if line.tag == "text":
            points.append(_placed(line, _text_corners(line)))
        elif letters := [_placed(use, corners(use.get("href"))) for use in line.iter("use")]:
            points.append(_placed(line, np.vstack(letters)))
    ink = np.vstack(points)
    box = (*ink.min(axis=0), *ink.max(axis=0)) if len(ink) else (np.nan,) * 4
    upright = not any("rotate" in line.get("transform", "") for line in group)
    return Label(
        tuple(map(float, box)), "".join(group.itertext()), group.get("data-anchor"), upright
    )


def _outline_corners(path):
    points = np.reshape(_numbers(path.get("d", "")), (-1, 2))
    return (
        _placed(path, np.array([points.min(axis=0), points.max(axis=0)])) if len(points) else points
    )


def _text_corners(text):
    size, x, y = (float(text.get(name)) for name in ("font-size", "x", "y"))
    width = size * _width(text.text)
    left = x - width * SHARE_BEFORE[text.get("text-anchor")]
    return Bbox([[left, y + size * TOP], [left + width, y + size * BOTTOM]]).corners()


@cache
def _width(line):
    """In em. Bars around a run of letters make its spaces count."""

    def measured(letters):
        font = FontProperties(family="DejaVu Sans", size=100)
        return text_to_path.get_text_width_height_descent(f"|{letters}|", font, False)[0] / 100

    runs = FULL_WIDTH.split(line)
    return len(runs) - 1 + sum(measured(run) - measured("") for run in runs if run)


def _placed(element, points):
    matrix = _matrix(element.get("transform", ""))
    return points @ matrix[:2, :2].T + matrix[:2, 2]


@cache
def _matrix(transform):
    whole = Affine2D()
    for step, arguments in reversed(re.findall(r"(\w+)\((.*?)\)", transform)):
        getattr(whole, step.replace("rotate", "rotate_deg"))(*_numbers(arguments))
    return whole.get_matrix()


def _numbers(text):
    return [float(number) for number in NUMBER.findall(text)]
