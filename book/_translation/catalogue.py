"""A gettext catalogue: one for each page, and one for each group of the site's own words."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import polib

from book._translation.fidelity import differences
from book._translation.messages import Message

LANGUAGE = "zh_CN"
FOLDER = f"book/_locale/{LANGUAGE}"
# A translator's comment, which every tool keeps, where some would drop a flag of our own.
WAITING = "waiting"
HEADER = {
    "Project-Id-Version": "Regularization, Checked",
    "Last-Translator": "model-translated",
    "Language-Team": "none",
    "Language": LANGUAGE,
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=1; plural=0;",
}


def page_catalogue(root: Path, page: Path) -> str:
    """The name of a page's catalogue, such as "06-l2-eigen-shrinkage" or "reference/myths"."""
    return page.relative_to(root / "book").with_suffix("").as_posix()


def notes(entry: polib.POEntry) -> list[str]:
    """The translator's comments."""
    return [line.strip() for line in (entry.tcomment or "").splitlines()]


def is_waiting(entry: polib.POEntry) -> bool:
    return WAITING in notes(entry)


def is_current(entry: polib.POEntry) -> bool:
    return bool(entry.msgstr.strip()) and not entry.fuzzy


class Catalogue:
    def __init__(self, root: Path, name: str) -> None:
        self.name, self.path = name, root / FOLDER / f"{name}.po"
        found = polib.pofile(str(self.path), encoding="utf-8") if self.path.exists() else []
        self.entries: dict[Message, polib.POEntry] = {
            Message(entry.msgid, entry.msgctxt): entry for entry in found if not entry.obsolete
        }
        self._shown: dict[Message, str | None] = {}

    def translate(self, message: Message) -> str | None:
        """The translation, unless it is missing, outdated, unfaithful or marked as waiting."""
        if message not in self._shown:
            entry = self.entries.get(message)
            usable = entry is not None and is_current(entry) and not is_waiting(entry)
            faithful = usable and not any(differences(message, entry.msgstr))
            self._shown[message] = entry.msgstr if faithful else None
        return self._shown[message]

    def merge(self, messages: Iterable[Message]) -> None:
        """Hold exactly `messages`. One that was reworded keeps its old translation, as fuzzy."""
        places: dict[Message, dict[str, None]] = {}
        for message in messages:
            places.setdefault(message, {})[message.place] = None
        gone = {old.text: entry for old, entry in self.entries.items() if old not in places}
        self.entries = {
            message: self.entries[message] if message in self.entries else _heir(message, gone)
            for message in places
        }
        for message, entry in self.entries.items():
            example = [f"as in: {' '.join(message.example.split())}"] * bool(message.example)
            entry.comment = "\n".join(["; ".join([*places[message]][:3]), *example]).strip()

    def save(self) -> None:
        # Unwrapped, so that a passage can be searched for, and a diff shows it whole.
        file = polib.POFile(wrapwidth=0)
        file.metadata = HEADER
        file.extend(self.entries.values())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(str(file), encoding="utf-8", newline="\n")


def _heir(message: Message, gone: dict[str, polib.POEntry]) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.text, msgctxt=message.context)
    words = {tuple(text.split()): old for text, old in gone.items() if old.msgstr}
    for nearest in get_close_matches(tuple(message.text.split()), words, n=1, cutoff=0.5):
        old = words[nearest]
        entry.msgstr, entry.flags = old.msgstr, ["fuzzy"]
        entry.previous_msgid = old.previous_msgid if old.fuzzy else old.msgid
        entry.tcomment = "\n".join(note for note in notes(old) if note != WAITING)
    return entry
