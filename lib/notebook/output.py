"""Where a cell's output is going: to the static site, to Jupyter, or to a script's terminal."""

import os
from collections.abc import Mapping

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# An output by MIME type: text, or a record such as the one that names a widget.
Forms = Mapping[str, str | Mapping[str, object]]


def on_static_site() -> bool:
    """Whether this kernel was started by the site build."""
    return os.environ.get("BOOK_STATIC_SITE") == "1"


def in_kernel() -> bool:
    """Whether output goes to a page, as it does in Jupyter and in the site build."""
    return hasattr(get_ipython(), "kernel")


def publish(forms: Forms, metadata: Mapping[str, Mapping[str, object]] | None = None) -> None:
    """One output, in each of the given MIME types. A script gets the plain text alone."""
    if in_kernel():
        display(forms, metadata=metadata, raw=True)
    elif "text/plain" in forms:
        print(forms["text/plain"])


def widget_view(widget: Widget) -> Forms:
    """A widget's picture without its text form, which changes from run to run."""
    return {WIDGET_VIEW: widget._repr_mimebundle_()[WIDGET_VIEW]}
