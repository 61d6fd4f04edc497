"""Draw a live figure at any settings, from what lib/notebook/static_figure.py stored in it."""

import json

import numpy as np
from bs4 import Tag

from book._kit.pdf.markup import Verbatim, element, remove

# Each control's value by its label, both as the site shows them.
Settings = dict[str, str]


class Frames:
    """Takes the picture and the controls out of `figure`."""

    def __init__(self, figure: Tag) -> None:
        stored = json.loads(figure.script.string)
        self._recipes, self._fragments = stored["frames"], stored["fragments"]
        self._values: dict[str, list[str]] = {}
        self.start: Settings = {}
        for row, texts in zip(figure.select(".slider, .choice"), stored["texts"], strict=True):
            label = row.span.get_text()
            self._values[label] = texts
            self.start[label] = texts[int(row.select_one("[type=range], [checked]")["value"])]
        self._panels = figure.find(class_="panels").extract()
        self._groups = self._panels.find_all("g", class_="frame")
        remove(figure, ".controls, .position, .start-note, script")
        # The pieces of the starting picture are in the page, and nowhere else.
        for group, pieces in zip(self._groups, self._recipe(self.start), strict=True):
            for piece, drawn in zip(pieces, group.find_all(recursive=False), strict=True):
                self._fragments[piece] = str(drawn)

    def draw(self, settings: Settings) -> Tag:
        """Only the first picture drawn holds the letters and markers, which the others share."""
        for group, pieces in zip(self._groups, self._recipe(settings), strict=True):
            group.clear()
            group.append(Verbatim("".join(self._fragments[piece] for piece in pieces)))
        picture = element(str(self._panels))
        remove(self._panels, "defs")
        return picture

    def _recipe(self, settings: Settings) -> list[list[int]]:
        for label, value in settings.items():
            if label not in self._values:
                raise ValueError(f"there is no control {label!r}, only {list(self._values)}")
            if value not in self._values[label]:
                raise ValueError(f"{label} has no value {value!r}, only {self._values[label]}")
        position = [texts.index(settings[label]) for label, texts in self._values.items()]
        return self._recipes[np.ravel_multi_index(position, [*map(len, self._values.values())])]
