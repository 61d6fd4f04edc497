"""Everything that is wrong with the catalogues, as messages that say what to do."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polib

from book._translation.catalogue import FOLDER, Catalogue, is_current, is_waiting, notes
from book._translation.fidelity import differences, without_shared
from book._translation.messages import HAN, Message
from book._translation.punctuation import slips
from book._translation.usage import Usage

# A translator's comment on a passage that is rightly left in English, such as a book's title.
AS_IS = "as is"
ENGLISH_PHRASE = re.compile(r"\b[a-z]{2,} [a-z]{2,}\b")
ADVICE = (
    "Run `make translations` to update the catalogues, and then translate each passage in its .po "
    "file. If you do not write Chinese, run `make waiting`: the site will show the English there."
)


@dataclass(frozen=True)
class Fault:
    catalogue: str
    message: Message
    cause: str

    def __str__(self) -> str:
        passage = textwrap.shorten(self.message.text, 160, placeholder=" …")
        return f"{FOLDER}/{self.catalogue}.po: “{passage}”: {self.cause}"


def report(faults: Iterable[Fault]) -> str:
    """Empty if there is no fault."""
    lines = [*map(str, faults)]
    return "\n".join([*lines, ADVICE]) if lines else ""


def untranslated(catalogue: Catalogue, messages: Iterable[Message]) -> Iterator[Fault]:
    """The messages that have no current translation, and are not marked as waiting."""
    for message in dict.fromkeys(messages):
        entry = catalogue.entries.get(message)
        if entry is None:
            yield Fault(catalogue.name, message, "it is new or has changed")
        elif not (is_current(entry) or is_waiting(entry)):
            cause = "its translation is outdated" if entry.msgstr else "it has no translation"
            yield Fault(catalogue.name, message, cause)


def unsound(root: Path, catalogues: Iterable[Catalogue]) -> Iterator[Fault]:
    """The faults of the current translations. The chapters must come in order."""
    usage = Usage(root)
    seen: dict[str, set[str]] = {}
    for catalogue in catalogues:
        for message, entry in catalogue.entries.items():
            introduced = usage.introduced(entry, catalogue.name, seen)
            if is_current(entry) and not is_waiting(entry):
                causes = [*differences(message, entry.msgstr), *_style(entry, usage)]
                causes += [
                    f"give the English at this first use, as in {name.chinese[0]}（{name.english}）"
                    for name in introduced
                    if not name.pattern.search(without_shared(entry.msgstr, None))
                ]
                yield from (Fault(catalogue.name, message, cause) for cause in causes)


def _style(entry: polib.POEntry, usage: Usage) -> Iterator[str]:
    if AS_IS in notes(entry):
        return
    words = without_shared(entry.msgstr, entry.msgctxt)
    if ENGLISH_PHRASE.search(words) and not re.search(f"[{HAN}]", words):
        yield f"it is still in English (if it should be, add the comment `# {AS_IS}`)"
    yield from usage.departures(entry)
    yield from slips(entry.msgstr, entry.msgctxt)
