"""Hold translations to the glossary, and to giving a term's English where it is introduced."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polib

from book._sphinx.terms import GLOSSARY, glossary_terms
from book._translation.catalogue import FOLDER, notes
from book._translation.fidelity import without_shared

# A translator's comment, such as "other sense: level, margin".
OTHER_SENSE = "other sense:"


@dataclass(frozen=True)
class Name:
    """A term, the `chinese` forms that may stand for it, and the page that teaches it."""

    english: str
    pattern: re.Pattern[str]
    chinese: tuple[str, ...]
    taught_in: str | None = None


def _pattern(english: str) -> re.Pattern[str]:
    words = r"[ –-]".join(map(re.escape, re.split(r"[ –-]", english)))
    return re.compile(rf"(?<![A-Za-z0-9_]){words}(?:e?s)?(?![A-Za-z0-9_])", re.IGNORECASE)


class Usage:
    def __init__(self, root: Path) -> None:
        rules = tomllib.loads((root / FOLDER / "usage.toml").read_text(encoding="utf-8"))
        self.avoided: dict[str, str] = rules["avoid"]
        names = [Name(word, _pattern(word), (*forms,)) for word, forms in rules["words"].items()]
        for term in glossary_terms((root / f"{GLOSSARY}.md").read_text(encoding="utf-8")):
            pairs = term.name.split(" (")[0].split(", "), term.chinese.split("（")[0].split("、")
            for english, chinese in zip(*pairs, strict=True):
                forms = (chinese, *rules["short"].get(english, []))
                page = term.docname.removeprefix("book/")
                names.append(Name(english.lower(), _pattern(english), forms, page))
        self.names = sorted(names, key=lambda name: -len(name.english))

    def used_in(self, entry: polib.POEntry) -> Iterator[Name]:
        """A passage's terms. One within a longer term, as in "weight decay", is not counted."""
        text = without_shared(entry.msgid, entry.msgctxt)
        excused = {
            word.strip().lower()
            for note in notes(entry)
            if note.startswith(OTHER_SENSE)
            for word in note.removeprefix(OTHER_SENSE).split(",")
        }
        letters = text.lower()
        for name in self.names:
            if name.english[:3].split()[0].split("-")[0] in letters:  # A quick first look.
                text, count = name.pattern.subn("…", text)
                if count and name.english not in excused:
                    yield name

    def departures(self, entry: polib.POEntry) -> Iterator[str]:
        for name in self.used_in(entry):
            if not any(form in entry.msgstr for form in name.chinese):
                yield (
                    f"“{name.english}” should be {name.chinese[0]} (if it means something else "
                    f"here, add the comment `# {OTHER_SENSE} {name.english}`)"
                )
        for wrong, right in self.avoided.items():
            if wrong in entry.msgstr and wrong not in entry.msgid:
                yield f"the book says {right}, not {wrong}"

    def introduced(self, entry: polib.POEntry, page: str, seen: dict[str, set[str]]) -> list[Name]:
        """The terms whose English this passage must give. `seen` has the pages that gave each.

        The English is due at a term's first use in the chapters, at its first use in the chapter
        that teaches it, and wherever else a page first sets it in bold.
        """
        if entry.msgctxt or not page[0].isdigit() or entry.comment.split(";")[0] != "paragraph":
            return []
        bold = re.findall(r"\*\*(.+?)\*\*", entry.msgid)
        due = []
        for name in self.used_in(entry):
            pages = seen.setdefault(name.english, set())
            first = not pages or page == name.taught_in or any(map(name.pattern.fullmatch, bold))
            if name.taught_in and first and page not in pages:
                pages.add(page)
                due.append(name)
        return due
