"""A piece of English that a reader sees, and the parts of it that both editions share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

# The contexts of a message. Markdown has none.
OUTPUT, WORDS = "output", "words"
# Follows English that stands in for a translation.
WAITING_LABEL = "［待译］"

WORD = re.compile(r"[A-Za-z]{2}")
HAN = "\u3400-\u9fff"
_POWER = "[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]"
NUMBER = re.compile(
    rf"(?<![A-Za-z0-9_.])[−+-]?[0-9]+(?:[.,][0-9]+)*(?:e[−+-]?[0-9]+)?"
    rf"(?: ?× ?10(?={_POWER}))?{_POWER}*%?"
)
PLACEHOLDER = re.compile(r"\{\w+\}")
CODE = r"(?:\{\w+\})?`[^`]+`"
FORMULA = r"(?<!\\)\$(?:\\.|[^$\\])+\$"
LINK_TARGET = r"(?<=\])\([^()\s]+\)|<https?:[^>]+>"
TAG = r"</?[a-z][^>]*>"
SHARED = re.compile(f"(?P<code>{CODE})|(?P<formulas>{FORMULA})|(?P<links>{LINK_TARGET}|{TAG})")


@dataclass(frozen=True)
class Message:
    """A gettext message. `place` and `example` are notes for the translator."""

    text: str
    context: str | None = None
    place: str = field(default="", compare=False)
    example: str = field(default="", compare=False)


# Gives None for a message that has no current translation.
Translate = Callable[[Message], str | None]


def translated_output(text: str, place: str, translate: Translate) -> str | None:
    """Text that code produced. Its numbers are lifted out, and put back into the translation."""
    if not WORD.search(text):
        return text
    numbers: dict[str, str] = {}

    def lift(number: re.Match[str]) -> str:
        placeholder = f"{{{len(numbers)}}}"
        numbers[placeholder] = number[0]
        return placeholder

    pattern = NUMBER.sub(lift, text)
    translation = translate(Message(pattern, OUTPUT, place, text if numbers else ""))
    return translation and PLACEHOLDER.sub(
        lambda found: numbers.get(found[0], found[0]), translation
    )


def output_or_english(text: str, place: str, translate: Translate) -> str:
    translation = translated_output(text, place, translate)
    return text + WAITING_LABEL if translation is None else translation
