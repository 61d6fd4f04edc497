"""The catalogue of what the graders say. Their source is read, and not run."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.extract import extract_from_file

from book._translation.catalogue import Catalogue
from book._translation.messages import WAITING_LABEL, WORDS, Message

GRADERS = "graders"
# Each takes a message as its first argument: see lib/exercises/phrases.py.
KEYWORDS = dict.fromkeys(["_", "Mistake", "Recognized"])
FOR_TRANSLATORS = ["Translators:"]


def grader_messages(root: Path) -> Iterator[Message]:
    """The shared messages first, and then each grader's."""
    package = root / "lib" / "exercises"
    for path in [*sorted(package.glob("*.py")), *sorted(package.glob("graders/*.py"))]:
        found = extract_from_file("python", path, KEYWORDS, FOR_TRANSLATORS, None, True)
        for _line, text, comments, _context in found:
            yield Message(text, WORDS, ": ".join([path.stem, *comments]))


def grader_translations(root: Path) -> dict[str, str]:
    """What `check_source` needs to answer in Chinese."""
    translate = Catalogue(root, GRADERS).translate
    return {
        message.text: translate(message) or message.text + WAITING_LABEL
        for message in grader_messages(root)
    }
