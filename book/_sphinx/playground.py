"""Put the playground's controls into its page, and let any page link to a state of it.

The page's source is plain Markdown, so JupyterLab shows only its note on where the playground runs.
"""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

PAGE = "book/playground"
NOTE = '<div id="playground-absent">'


def link_to_states(app: Sphinx, doctree: nodes.document) -> None:
    """MyST would look for a heading named after the state in `playground.md#v=1&…&end`."""
    for link in list(doctree.findall(addnodes.pending_xref)):
        state = link.get("reftargetid") or ""
        if link["reftarget"] == PAGE and state.startswith("v="):
            page = app.builder.get_relative_uri(app.env.docname, PAGE)
            link.replace_self(nodes.reference("", "", *link.children, refuri=f"{page}#{state}"))


def add_controls(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    if page == PAGE:
        controls = app.builder.templates.render("playground.html", {})
        context["body"] = context["body"].replace(NOTE, controls + NOTE)
        # The theme's switch for the column "On this page", whose width the pictures need.
        context["meta"] = {**context["meta"], "html_theme.sidebar_secondary.remove": ""}
        app.add_css_file("playground.css")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_to_states)
    app.connect("html-page-context", add_controls, priority=400)
