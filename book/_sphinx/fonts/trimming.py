"""Cut a style sheet that has a class for each symbol, and its fonts, to the symbols in use."""

import re
from dataclasses import dataclass
from pathlib import Path

from book._sphinx.fonts.files import FontFolder, address, digest

STRING = r'"(?:\\.|[^"\\])*"'
PLAIN_RULE = re.compile(rf'(?<=\}})(?P<selectors>[\w\s.,:>-]+)\{{(?:{STRING}|[^{{}}"])*\}}')
# Of the formats in which a font is offered, the last is the quickest to read.
SOURCES = re.compile(r'src: ?(?:url\("?(?P<file>[^")]+)"?\) format\("\w+"\),?)+')
CONTENT = re.compile(rf"content: ?({STRING})")
ESCAPE = re.compile(r"\\([0-9a-fA-F]{1,6}) ?")
# In bytes. One such font, which sets the height of a formula's line, would be left empty.
SMALL = 4000
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


@dataclass(frozen=True)
class Symbols:
    """`users` are the files of _static that may name a symbol, as the pages do."""

    name: str
    sheet: str
    classes: str
    users: tuple[str, ...] = ()


ICONS = Symbols(
    "icons",
    "styles/pydata-sphinx-theme.css",
    r"fa-[a-z0-9-]+",
    ("*.css", "*.js", "styles/sphinx-book-theme.css", "scripts/*-theme.js"),
)
MATHS = Symbols("maths", "maths/typeset.css", r"mjx-c[0-9A-F]+")


def trim(
    symbols: Symbols, static: Path, pages: dict[Path, str], folder: FontFolder
) -> dict[Path, str]:
    """The pages, linked to a trimmed copy of the sheet."""
    whole = static / symbols.sheet
    users = [path.read_text("utf-8") for pattern in symbols.users for path in static.glob(pattern)]
    used = {
        name for text in [*pages.values(), *users] for name in re.findall(symbols.classes, text)
    }
    styles = _without_unused_rules(whole.read_text("utf-8"), symbols.classes, used)
    characters = set(_unescaped("".join(CONTENT.findall(styles))) + " ")
    characters |= set(PRIVATE_USE.findall(_unescaped("".join([styles, *users]))))

    def subset(sources: re.Match[str]) -> str:
        source = whole.parent / sources["file"]
        if source.stat().st_size < SMALL:
            return sources[0]
        font = folder.add_subset(symbols.name, source, characters)
        return f'src:url({address(font, whole)}) format("woff2")'

    trimmed = SOURCES.sub(subset, styles).encode()
    whole.with_suffix(".trimmed.css").write_bytes(trimmed)
    stem = symbols.sheet.removesuffix(".css")
    link = re.compile(rf'{stem}(?:\.trimmed)?\.css[^"]*')
    fresh = f"{stem}.trimmed.css?v={digest(trimmed)}"
    return {path: link.sub(fresh, page, count=1) for path, page in pages.items()}


def _without_unused_rules(styles: str, classes: str, used: set[str]) -> str:
    def if_used(rule: re.Match[str]) -> str:
        needs = (re.findall(rf"\.({classes})", each) for each in rule["selectors"].split(","))
        return rule[0] if any(map(used.issuperset, needs)) else ""

    return PLAIN_RULE.sub(if_used, styles)


def _unescaped(styles: str) -> str:
    return ESCAPE.sub(lambda escape: chr(min(int(escape[1], 16), 0x10FFFF)), styles)
