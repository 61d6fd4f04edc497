"""Where a cell's output is going: to the static site, to Jupyter, or to a script's terminal."""

import os
from collections.abc import Mapping

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import DOMWidget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The key of an output's metadata under which `make refresh` finds the forms to store.
STORED = "stored"
# An output by MIME type: text, or a record such as the one that names a widget.
Forms = Mapping[str, str | Mapping[str, object]]

# A stand-in shows unless the next output holds a working widget, and hides that output, which is
# then a dead widget or "model not found". It waits a moment, since a new widget may be on its way.
_STAND_IN_STYLE = """<style>
.book-stand-in { display: none }
.jp-OutputArea-child:not(:has(+ * .book-widget:not(.jupyter-widgets-disconnected)))
  .book-stand-in { display: block; animation: book-wait 0.5s }
.jp-OutputArea-child:has(.book-stand-in)
  + :not(:has(.book-widget:not(.jupyter-widgets-disconnected))) { display: none }
@keyframes book-wait { from, to { opacity: 0 } }
</style>"""


def on_static_site() -> bool:
    """Whether this kernel was started by the site build."""
    return os.environ.get("BOOK_STATIC_SITE") == "1"


def in_kernel() -> bool:
    """Whether output goes to a page, as it does in Jupyter and in the site build."""
    return hasattr(get_ipython(), "kernel")


def publish(forms: Forms) -> None:
    """One output, in each of the given MIME types. A script gets the plain text alone."""
    if in_kernel():
        display(forms, raw=True)
    elif "text/plain" in forms:
        print(forms["text/plain"])


def publish_unstored(forms: Forms, stored: Forms) -> None:
    """One output, which a reader sees as `forms` and which nbval and git see as `stored`.

    nbval compares an output as it was first sent, and takes no notice of updates to it.
    """
    if not in_kernel():
        publish(stored)
        return
    handle = display(stored, raw=True, display_id=True)
    plain = {"text/plain": stored["text/plain"]} if "text/plain" in stored else {}
    handle.update({**forms, **plain}, metadata={STORED: stored}, raw=True)


def publish_widget(widget: DOMWidget, stand_in: str, stored: Forms) -> None:
    """A widget, and HTML that takes its place after a restart or in a reopened notebook."""
    widget.add_class("book-widget")
    markup = f'{_STAND_IN_STYLE}<div class="book-stand-in">{stand_in}</div>'
    publish_unstored({"text/html": markup}, stored)
    # Without the widget's text form, which changes from run to run.
    publish({WIDGET_VIEW: widget._repr_mimebundle_()[WIDGET_VIEW]})
