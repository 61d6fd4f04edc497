"""In the Chinese edition, say how it was made, and say and mark what stays in English."""

from docutils import nodes
from sphinx.application import Sphinx

from book._sphinx.translation import is_chinese

# Below their openings, these pages are in English.
IN_ENGLISH = {"book/reference/lib": "lib", "book/reference/bibliography": "bibliography"}
NOTICES = {"book/intro": "front", "book/teachers": "kit", **IN_ENGLISH}


def mark_english(app: Sphinx, doctree: nodes.document) -> None:
    if is_chinese(app) and app.env.docname in IN_ENGLISH:
        _whole_page, *sections = doctree.findall(nodes.section)
        _title, *listed = app.env.tocs[app.env.docname].findall(nodes.reference)
        for node in [*sections, *listed]:
            node["classes"].append("language-en")  # Docutils writes this as lang="en".


def add_notice(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if is_chinese(app) and docname in NOTICES:
        repository = app.config.html_theme_options["repository_url"]
        context = {"about": NOTICES[docname], "issues": repository and issues(repository)}
        markup = app.builder.templates.render("edition-notice.html", context)
        doctree.next_node(nodes.section).insert(1, nodes.raw("", markup, format="html"))


def issues(repository: str) -> str:
    return repository + ("/-/issues" if repository.startswith("https://gitlab.com/") else "/issues")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_english, priority=600)  # After the page's contents are listed.
    app.connect("doctree-resolved", add_notice)
