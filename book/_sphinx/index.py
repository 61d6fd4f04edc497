"""Make the index from the list of terms."""

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from book._sphinx.chinese_terms import SOURCES
from book._sphinx.terms import GLOSSARY, TERMS, placed_terms


def watch_terms(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == GLOSSARY:
        for path in [TERMS, *SOURCES]:
            if (app.srcdir / path).exists():
                app.env.note_dependency(str(app.srcdir / path))


def fill_index(app: Sphinx, env: BuildEnvironment) -> None:
    entries = env.get_domain("index").entries
    entries.clear()
    for term, target in placed_terms(env):
        entries.setdefault(term.docname, []).append(("single", term.name, target, "", None))


def setup(app: Sphinx) -> None:
    app.setup_extension("book._sphinx.chinese_index")
    app.connect("source-read", watch_terms)
    app.connect("env-updated", fill_index)
