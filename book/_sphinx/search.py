"""Write what book/_scripts/search reads: every section's text, and the terms that it teaches.

Sphinx's own search knows which page holds a word, but not which section. The result is a script,
and not JSON, since a page that was opened from disk may not fetch a file.
"""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from book._sphinx.chinese_terms import Wording, chinese_definitions, chinese_names, read_wording
from book._sphinx.numbering import number_text
from book._sphinx.passages import Passage, passages, plain_maths, with_colon
from book._sphinx.terms import GLOSSARY, placed_terms
from book._sphinx.traditional import simplifications
from book._sphinx.translation import is_chinese
from book._translation.messages import WAITING_LABEL

SPACE_AFTER_CHINESE_STOP = re.compile("(?<=[。：；？！，]) ")


def number_equations(app: Sphinx, doctree: nodes.document) -> None:
    """Put its number for each reference to an equation, since the label is in English."""
    equations = app.env.get_domain("math").equations
    for link in doctree.findall(pending_xref):
        if link["reftype"] == "eq" and link["reftarget"] in equations:
            link[:] = [nodes.Text(f"({equations[link['reftarget']][1]})")]


def sections(app: Sphinx) -> Iterator[dict[str, str]]:
    for docname in sorted(app.env.found_docs):
        doctree, exercises = app.env.get_doctree(docname), count(1)
        if is_chinese(app):
            number_equations(app, doctree)
        for passage in [*passages(doctree, Passage("", ""))]:
            if passage.kind:
                number = number_text(docname, next(exercises))
                passage.title = with_colon(f"{passage.kind} {number}") + passage.title
            # A glossary entry is found through the section that teaches it.
            if docname == GLOSSARY and passage.id:
                continue
            yield {
                "page": app.builder.get_target_uri(docname),
                "id": passage.id,
                "chapter": app.env.titles[docname].astext(),
                "title": passage.title,
                "text": SPACE_AFTER_CHINESE_STOP.sub("", " ".join(passage.text.split())),
                "code": " ".join(sorted({*re.findall(r"[A-Za-z]\w{2,}", passage.code)})),
            }


def plain(markdown: str) -> str:
    text = re.sub(r"\$([^$]+)\$", lambda formula: plain_maths(formula[1]), markdown)
    return re.sub(r"\[([^\]]+)\]\([^)]+\)|</?span[^>]*>|`", r"\1", text)


def terms(app: Sphinx, wording: Wording) -> Iterator[dict[str, str | list[str]]]:
    placed = [*placed_terms(app.env)]
    names = chinese_names(app.srcdir) if placed else {}
    definitions = chinese_definitions(app.srcdir)
    for term, target in placed:
        definition = term.definition
        if definition and is_chinese(app):
            definition = definitions.get(definition, definition + WAITING_LABEL)
        yield {
            "name": term.name,
            "chinese": names.get(term.name, ""),
            "also": [*term.also, *wording.also.get(term.name, [])],
            "definition": plain(definition),
            "address": f"{app.builder.get_target_uri(term.docname)}#{target}",
        }


def compact(contents: dict[str, Any]) -> str:
    return json.dumps(contents, ensure_ascii=False, separators=(",", ":"))


def write(app: Sphinx) -> list[tuple[str, dict[str, str], str]]:
    wording = read_wording(app.srcdir)
    contents = {
        "isChinese": is_chinese(app),
        "sections": [*sections(app)],
        "terms": [*terms(app, wording)],
        "wording": {"fillers": wording.fillers, "whole": wording.whole, "same": wording.same},
    }
    table = simplifications(compact(contents))
    contents["characters"] = {"traditional": "".join(table), "simplified": "".join(table.values())}
    script = f"{SearchEnglish.js_stemmer_code}\nvar bookContents = {compact(contents)};\n"
    (app.outdir / "search-contents.js").write_text(script, encoding="utf-8")
    return [("search", {}, "search.html")]


def turn_off_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", turn_off_sphinx_search)
    app.connect("html-collect-pages", write)
