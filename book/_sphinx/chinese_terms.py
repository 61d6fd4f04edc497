"""The terms in Chinese: their names and definitions, and the other words that readers type."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from book._sphinx.terms import DEFINITION, read_terms
from book._translation.catalogue import FOLDER, Catalogue
from book._translation.messages import WORDS, Message

INDEX, DEFINITIONS = "index", "reference/glossary"
WORDING = f"{FOLDER}/search.toml"
SOURCES = [f"{FOLDER}/{INDEX}.po", f"{FOLDER}/{DEFINITIONS}.po", WORDING]
LAST_LINK = re.compile(r"(?:参?见)?\[[^\]]+\]\([^)]+\)。$")


@dataclass
class Wording:
    """What search.toml holds. Its comments explain each field."""

    proper_names: list[str] = field(default_factory=list)
    fillers: list[str] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)
    same: dict[str, list[str]] = field(default_factory=dict)
    also: dict[str, list[str]] = field(default_factory=dict)


def read_wording(root: Path) -> Wording:
    if not (root / WORDING).exists():
        return Wording()
    wording = Wording(**tomllib.loads((root / WORDING).read_text(encoding="utf-8")))
    if unknown := wording.also.keys() - {term.name for term in read_terms(root)}:
        raise ValueError(f"{WORDING}: {min(unknown)!r} has other names, but is not a term.")
    return wording


def index_messages(root: Path) -> Iterator[Message]:
    """The entries of the index that the glossary does not name."""
    terms = read_terms(root)
    in_glossary = {term.name for term in terms if term.chinese}
    for term in terms:
        page = term.docname.removeprefix("book/")
        for name in dict.fromkeys([term.main_entry, term.name]):
            kind = "entry" if name == term.main_entry else "sub-entry, to be named in full"
            if name not in in_glossary:
                yield Message(name, WORDS, f"{kind}, {page}")


def chinese_names(root: Path) -> dict[str, str]:
    """By the English name. An entry that awaits translation is left out."""
    translate = Catalogue(root, INDEX).translate
    names = {term.name: term.chinese for term in read_terms(root)}
    names |= {message.text: translate(message) for message in index_messages(root)}
    return {english: chinese for english, chinese in names.items() if chinese}


def chinese_definitions(root: Path) -> dict[str, str]:
    """By the English definition. One that awaits translation is left out."""
    catalogue = Catalogue(root, DEFINITIONS)
    return {
        english[1]: LAST_LINK.sub("", chinese)
        for message in catalogue.entries
        if (english := DEFINITION.fullmatch(message.text))
        and (chinese := catalogue.translate(message))
    }
