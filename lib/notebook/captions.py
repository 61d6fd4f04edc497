"""A figure's number, and the words beneath it."""

import re
from dataclasses import dataclass

_NUMBER = re.compile(r"([0-9]+\.)?[0-9]+")


@dataclass(frozen=True)
class Caption:
    """A figure's `number`, such as "8.2", and its `text`: one paragraph of Markdown and `$maths$`.

    Examples
    --------
    >>> from lib.notebook import Caption
    >>> print(Caption("8.2", "The lasso's weights against $λ$."))
    Figure 8.2. The lasso's weights against $λ$.
    """

    number: str
    text: str

    def __post_init__(self) -> None:
        require_figure_number(self.number)
        if not isinstance(self.text, str) or not self.text.strip():
            raise ValueError(f"the caption of figure {self.number} has no text")
        # A string that is indented with its code would be a code block to Markdown.
        object.__setattr__(self, "text", " ".join(self.text.split()))

    def __str__(self) -> str:
        return f"{self.label}. {self.text}"

    @property
    def label(self) -> str:
        """The figure's name in the text, such as "Figure 8.2"."""
        return f"Figure {self.number}"

    @property
    def anchor(self) -> str:
        """Its name in an address and for a saved file, such as "figure-8-2"."""
        return f"figure-{self.number.replace('.', '-')}"


def require_figure_number(number: str) -> None:
    """Refuse anything but text such as "8.2" or "3". As a float, 8.10 would be 8.1."""
    if not isinstance(number, str) or not _NUMBER.fullmatch(number):
        raise ValueError(f'a figure\'s number must be text such as "8.2", not {number!r}')


def number_after(number: str, steps: int) -> str:
    """The number of the figure that comes `steps` later in the same chapter."""
    chapter, dot, place = number.rpartition(".")
    return f"{chapter}{dot}{int(place) + steps}"
