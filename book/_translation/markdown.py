"""Translate MyST Markdown passage by passage, and leave its structure as it is.

A passage is a paragraph, a heading, a table's cell or a box's title. Sphinx's gettext builder cuts
in the same places, but it needs a whole build, and gives a translated heading a new anchor.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from book._translation.messages import SHARED, WAITING_LABEL, WORD, Message, Translate

# What book/_sphinx/translation.py puts in the place of the heading above it.
HEADING_DIRECTIVE = "translated-heading"
BOX = re.compile(r"\{(?P<kind>admonition|exercise|solution|note|warning)\} *(?P<title>.*)")
BOX_OPTIONS = re.compile(r"(:[\w-]+:.*\n)*")
HARD_BREAK = "\\\n"
KINDS = {"heading_open": "heading", "th_open": "table", "td_open": "table", "dt_open": "term"}
# A glossary's headword has both names already.
HEADWORD = re.compile(r'(.+) · <span lang="zh-Hans">(.+)</span>')

# From where to where in the source, and what to put there.
Edit = tuple[int, int, str]


@cache
def _block_parser() -> MarkdownIt:
    config = MdParserConfig(enable_extensions={"amsmath", "colon_fence", "deflist", "dollarmath"})
    parser = create_md_parser(config, RendererHTML)
    parser.core.ruler.enableOnly(["normalize", "block"])
    return parser


def translate_markdown(source: str, translate: Translate, place: str = "") -> str:
    for start, end, text in reversed([*_edits(source, translate, place)]):
        source = source[:start] + text + source[end:]
    return source


def _edits(source: str, translate: Translate, place: str) -> Iterator[Edit]:
    line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    done = 0
    for opening, token in pairwise([None, *_block_parser().parse(source)]):
        if token.type == "inline" and token.content:
            kind = KINDS.get(opening.type, "paragraph")
            done = max(done, line_starts[token.map[0]])
            for words in map(str.split, token.content.split(HARD_BREAK)):
                # The parser has taken the backslash from a bar in a table.
                pattern = r"\s[\s>]*".join(map(re.escape, words)).replace(r"\|", r"\\?\|")
                start, done = re.compile(pattern).search(source, done).span()
                english = source[start:done] if kind == "table" else " ".join(words)
                yield start, done, _passage(english, kind, translate, place)
        elif token.type in ("fence", "colon_fence") and (box := BOX.fullmatch(token.info)):
            first, last = token.map
            if box["title"] and box["kind"] != "solution":  # A solution's is its exercise's label.
                start = source.index(
                    box["title"], line_starts[first] + len(token.markup + box["kind"])
                )
                yield (
                    start,
                    start + len(box["title"]),
                    _passage(box["title"], "title", translate, box["kind"]),
                )
            start, done = (
                BOX_OPTIONS.match(source, line_starts[first + 1]).end(),
                line_starts[last - 1],
            )
            yield start, done, translate_markdown(source[start:done], translate, box["kind"])


def _passage(english: str, kind: str, translate: Translate, place: str) -> str:
    if kind == "term" and (names := HEADWORD.fullmatch(english)):
        return f'<span lang="en">{names[1]}</span> · {names[2]}'
    if not WORD.search(SHARED.sub(" ", english)):
        return english
    translation = translate(Message(english, place=f"{place}, {kind}" if place else kind))
    if kind == "heading":  # The English is kept, to give the section its anchor.
        title = translation or english + WAITING_LABEL
        return f"{english}\n\n~~~{{{HEADING_DIRECTIVE}}}\n{title}\n~~~"
    if kind == "title":
        return translation or english + WAITING_LABEL
    return translation or f'<span lang="en" class="waiting">{english}</span>{WAITING_LABEL}'
