"""Offer to print a page that has solutions with them or without them."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from book._translation.words import _


def print_button(solutions: str, text: str) -> dict[str, str]:
    """The event goes to book/_scripts/reading/printing.js."""
    return {
        "type": "javascript",
        "javascript": f"window.dispatchEvent(new Event('print-{solutions}-solutions'))",
        "text": text,
        "icon": "fas fa-print",
    }


def add_choice(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree and any("solution" in node["classes"] for node in doctree.findall(nodes.Element)):
        context["header_buttons"].append(
            {
                "type": "group",
                "tooltip": _("Print this page"),
                "icon": "fas fa-print",
                "label": "print-buttons",
                "classes": "pst-js-only",
                "buttons": [
                    print_button("without", _("Print without solutions")),
                    print_button("with", _("Print with solutions")),
                ],
            }
        )


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_choice, priority=610)  # After the theme adds its buttons.
