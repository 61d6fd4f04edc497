"""Find the messages of the catalogue `site`: in `_("…")`, the settings, the parts and the theme."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.extract import extract_from_file
from sphinx_external_toc.parsing import parse_toc_yaml
from yaml import safe_load

from book._translation import theme
from book._translation.messages import WORDS, Message

SCRIPTS = "book/_scripts"
# Babel's extractor for the files of each folder.
SOURCES = {
    "book/_templates": ("*.html", "jinja2.ext:babel_extract"),
    "book/_sphinx": ("*.py", "python"),
    "book/_translation": ("*.py", "python"),
    SCRIPTS: ("*.js", "javascript"),
}
# Without these, Babel would pass over a call inside `${…}`, and a template that it cannot parse.
OPTIONS = {"parse_template_string": True, "silent": "false"}
# A comment that starts so, on the line above a call, goes into the catalogue.
FOR_TRANSLATOR = "Translator:"
# The settings of _config.yml that a reader sees, as Sphinx and its theme name them.
SETTINGS = ["html_title", "nb_code_prompt_show", "nb_code_prompt_hide"]
THEME_OPTIONS = ["extra_footer", "search_bar_text", "toc_title"]


def site_messages(root: Path) -> Iterator[Message]:
    yield from (Message(text, WORDS, "_config.yml") for text in _settings(root))
    for page in parse_toc_yaml(root / "_toc.yml").values():
        yield from (Message(part.caption, WORDS, "part") for part in page.subtrees if part.caption)
    yield from (
        Message(text, WORDS, place) for place, texts in theme.TEXTS.items() for text in texts
    )
    for folder in SOURCES:
        yield from marked(root, folder)


def marked(root: Path, folder: str) -> Iterator[Message]:
    """What is given to `_` in one folder of `SOURCES`."""
    pattern, method = SOURCES[folder]
    for path in sorted((root / folder).rglob(pattern)):
        if "node_modules" in path.parts or b"_(" not in path.read_bytes():
            continue
        calls = extract_from_file(method, path, {"_": None}, [FOR_TRANSLATOR], OPTIONS, True)
        for _line, text, comments, _context in calls:
            place = ": ".join([path.relative_to(root / "book").as_posix(), *comments])
            yield Message(text, WORDS, place)


def _settings(root: Path) -> list[str]:
    config = safe_load((root / "_config.yml").read_text(encoding="utf-8"))
    sphinx = config["sphinx"]["config"]
    values = (
        {"html_title": config["title"]} | config["html"] | sphinx | sphinx["html_theme_options"]
    )
    return [values[name] for name in SETTINGS + THEME_OPTIONS]
