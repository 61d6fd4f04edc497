"""Write what book/_scripts/search reads: every section's text, and the terms that it teaches.

Sphinx's own search knows which page holds a word, but not which section. The result is a script,
and not JSON, since a page that was opened from disk may not fetch a file.
"""

import json
import re
from collections.abc import Iterator
from itertools import count

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from book._sphinx.numbering import number_text
from book._sphinx.passages import Passage, passages, plain_maths
from book._sphinx.terms import GLOSSARY, placed_terms


def sections(app: Sphinx) -> Iterator[dict[str, str]]:
    for docname in sorted(app.env.found_docs):
        exercises = count(1)
        for passage in [*passages(app.env.get_doctree(docname), Passage("", ""))]:
            if passage.title.startswith("Exercise:"):
                number = number_text(docname, next(exercises))
                passage.title = passage.title.replace(":", f" {number}:", 1)
            # A glossary entry is found through the section that teaches it.
            if docname == GLOSSARY and passage.id:
                continue
            yield {
                "page": app.builder.get_target_uri(docname),
                "id": passage.id,
                "chapter": app.env.titles[docname].astext(),
                "title": passage.title,
                "text": " ".join(passage.text.split()),
                "code": " ".join(dict.fromkeys(re.findall(r"[A-Za-z]\w{2,}", passage.code))),
            }


def plain(markdown: str) -> str:
    text = re.sub(r"\$([^$]+)\$", lambda formula: plain_maths(formula[1]), markdown)
    return re.sub(r"\[([^\]]+)\]\([^)]+\)|</?span[^>]*>|`", r"\1", text)


def terms(app: Sphinx) -> Iterator[dict[str, str | list[str]]]:
    for term, target in placed_terms(app.env):
        yield {
            "name": term.name,
            "chinese": term.chinese,
            "also": term.also,
            "definition": plain(term.definition),
            "address": f"{app.builder.get_target_uri(term.docname)}#{target}",
        }


def write(app: Sphinx) -> list[tuple[str, dict[str, str], str]]:
    contents = json.dumps({"sections": [*sections(app)], "terms": [*terms(app)]})
    script = f"{SearchEnglish.js_stemmer_code}\nvar bookContents = {contents};\n"
    (app.outdir / "search-contents.js").write_text(script, encoding="utf-8")
    return [("search", {}, "search.html")]


def turn_off_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", turn_off_sphinx_search)
    app.connect("html-collect-pages", write)
