"""What the graders say, kept in pieces until it is known which language is wanted.

`_("…")` marks a message for translation, as in gettext. So do `Mistake("…")` and `Recognized("…")`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from unicodedata import east_asian_width

# From a message's English to its translation, which has the same placeholders.
Translations = Mapping[str, str]
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Phrase:
    """A message, and the `values` of its placeholders. `str` gives it in English.

    A value that is itself a Phrase is translated too. A float is written as by `:g`, and any other
    value, such as a line of the reader's code, as by `str`.
    """

    english: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.translated({})

    def translated(self, translations: Translations) -> str:
        """In English wherever `translations` has nothing."""
        pieces = PLACEHOLDER.split(translations.get(self.english, self.english))
        pieces[1::2] = [_written(self.values[name], translations) for name in pieces[1::2]]
        return reduce(_joined, pieces)


def _(english: str, /, **values: object) -> Phrase:
    return Phrase(english, values)


def as_phrase(message: Phrase | str) -> Phrase:
    return Phrase(message) if isinstance(message, str) else message


def sentences(*phrases: Phrase) -> Phrase:
    # Translators: two whole sentences
    return reduce(lambda one, other: _("{one} {other}", one=one, other=other), phrases)


def with_commas(phrases: Iterable[Phrase]) -> Phrase:
    # Translators: items of a list
    return reduce(lambda one, other: _("{one}, {other}", one=one, other=other), phrases)


def with_and(phrases: Iterable[Phrase]) -> Phrase:
    # Translators: items of a list
    return reduce(lambda one, other: _("{one} and {other}", one=one, other=other), phrases)


def _written(value: object, translations: Translations) -> str:
    if isinstance(value, Phrase):
        return value.translated(translations)
    return f"{value:g}" if isinstance(value, float) else str(value)


def _joined(left: str, right: str) -> str:
    """Chinese has a space beside a placeholder only if it is filled by a letter or a number."""
    before, after = left.removesuffix(" "), right.removeprefix(" ")
    is_chinese = before and after and {*map(east_asian_width, before[-1] + after[0])} <= {"W", "F"}
    return before + after if is_chinese else left + right
