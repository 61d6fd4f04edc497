"""Lay a figure's panels out for a slide, as large as they can be."""

import copy
import re
from dataclasses import dataclass

from bs4 import Tag

# About the room that a slide leaves, in pixels: with its words above the figure, or beside it.
BELOW_WORDS, BESIDE_WORDS = (1168, 480), (800, 570)
CONTROLS_HEIGHT = 80
# See Drawing in lib/report/svg.py.
SHAPE_PREFIX = re.compile(r"\bf[0-9a-f]{6}-(?=\d)")


@dataclass(frozen=True)
class Picture:
    markup: str
    label: str
    beside: bool


@dataclass(frozen=True)
class Grid:
    """The widths of a row of panels, and the height of all the rows."""

    widths: list[float]
    height: float

    def scale_in(self, room: tuple[int, int], taken: int) -> float:
        return min(room[0] / sum(self.widths), (room[1] - taken) / self.height)


def picture(found: Tag, slide: int, *, may_go_beside: bool) -> Picture:
    figure = copy.copy(found)
    label = figure.figcaption.extract().a.get_text().removesuffix(".")
    panels = figure.select_one(".panels")
    rooms = [BELOW_WORDS, BESIDE_WORDS] if may_go_beside else [BELOW_WORDS]
    layouts = [(grid, room) for room in rooms for grid in _grids(panels)]
    taken = CONTROLS_HEIGHT if "live" in figure["class"] else 0
    grid, room = max(layouts, key=lambda layout: layout[0].scale_in(layout[1], taken))
    columns = " ".join(f"{width}fr" for width in grid.widths)
    panels["style"] = f"--columns: {columns}; --aspect: {sum(grid.widths) / grid.height:.3f}"
    for panel in panels.children:
        del panel["style"]
    panels.wrap(Tag(name="div", attrs={"class": "picture"}))

    # A figure may be on two slides, which must share no id and no group of buttons.
    del figure["id"]
    for button in figure.select("[type=radio]"):
        button["name"] += f"-{slide}"
    markup = SHAPE_PREFIX.sub(rf"\g<0>{slide}-", str(figure))
    return Picture(markup, label, beside=room == BESIDE_WORDS)


def _grids(panels: Tag) -> list[Grid]:
    """As in the book, and in one row."""
    boxes = [[float(side) for side in panel["viewbox"].split()] for panel in panels.children]
    lefts, _, widths, heights = zip(*boxes, strict=True)
    return [
        Grid(list(widths[:columns]), max(heights) * -(-len(boxes) // columns))
        for columns in (len(set(lefts)), len(boxes))
    ]
