"""Which Chinese characters a page or a catalogue has."""

import re
from collections import Counter
from pathlib import Path

from book._translation.catalogue import Catalogue
from book._translation.messages import HAN

CHINESE = re.compile(f"[\u3000-\u303f{HAN}\uff00-\uffef]+")
# What the styles set in bold. Anything missed here is still drawn, but costs a large file.
IN_BOLD = re.compile(
    r"<(strong|b|h[1-6]|th|dt|summary|legend)\b.*?</\1>"
    r'|<(p|a|button) [^>]*?class="[^"]*(?:title|caption|current|primary)\b.*?</\2>'
    r"|<figcaption>\s*<p><a .*?</a>",
    re.DOTALL,
)


def chinese_in(text: str) -> set[str]:
    return set("".join(CHINESE.findall(text)))


def chinese_in_bold(page: str) -> set[str]:
    markup = "".join(found[0] for found in IN_BOLD.finditer(page))
    return chinese_in(re.sub("<[^>]*>", "", markup))


def chinese_in_catalogue(root: Path, name: str) -> set[str]:
    return chinese_in("".join(entry.msgstr for entry in Catalogue(root, name).entries.values()))


def on_most(pages: dict[Path, set[str]]) -> set[str]:
    counts = Counter(character for characters in pages.values() for character in characters)
    return {character for character, count in counts.items() if count > len(pages) / 2}
