"""A progress bar that leaves nothing behind."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from tqdm.notebook import tqdm

from lib.notebook.output import on_static_site, publish_widget

Item = TypeVar("Item")


def progress(items: Iterable[Item], **options: Any) -> Iterator[Item]:
    """Iterate with a tqdm bar in Jupyter, and silently anywhere else.

    Wrap a loop in it, or pass it to a function as `progress=progress`.

    Parameters
    ----------
    items
        What to loop over.
    **options
        Keyword arguments of tqdm, such as `desc` or `total`.

    Returns
    -------
    iterator
        The same items, in order.

    Examples
    --------
    >>> from lib.notebook import progress
    >>> [n**2 for n in progress(range(4))]
    [0, 1, 4, 9]
    """
    if on_static_site() or not hasattr(get_ipython(), "kernel"):
        yield from items
        return
    bar = tqdm(items, display=False, leave=False, **options)
    bar.displayed = True
    publish_widget(bar.container, stand_in="", stored={})
    yield from bar
