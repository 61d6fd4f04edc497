"""One column of a file, as text."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

BREAK = "\0"


@dataclass(frozen=True, eq=False)
class Cells:
    """A column's cells, joined by BREAK into one `text`, and the `lines` that they stand in.

    One string takes a tenth of the memory of its cells, and is searched in one call.
    """

    name: str
    text: str
    lines: NDArray[np.int64]

    def typed(self) -> list[str]:
        """The cells, without the spaces around them."""
        return list(map(str.strip, self.text.split(BREAK)))

    def tidy(self) -> list[str]:
        """The same, with each accent stored one way: two ways would make two categories."""
        return list(map(str.strip, unicodedata.normalize("NFC", self.text).split(BREAK)))

    def refuse(self, is_wrong: Callable[[str], bool], cause: str) -> NoReturn:
        """Raise a ValueError that names the first wrong cell, followed by `cause`."""
        cells = self.typed()
        first, *rest = (place for place, cell in enumerate(cells) if is_wrong(cell))
        others = f" (and {len(rest)} more)" if rest else ""
        place = f"column {self.name!r}, line {self.lines[first]}{others}"
        raise ValueError(f"{place}: {cells[first]!r} {cause}")
