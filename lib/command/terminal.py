"""What the command shows while it runs, and when it ends."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO, TypeVar

Item = TypeVar("Item")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_BAR = "{desc} {bar:20} {n_fmt}/{total_fmt}, {remaining} left"


def say(paragraphs: Iterable[str], stream: TextIO) -> None:
    """Print paragraphs: each on one line in a file, and broken at spaces on a terminal."""
    # A control character in a name would be a command to the terminal.
    texts = [_CONTROL.sub(lambda found: ascii(found[0])[1:-1], text) for text in paragraphs]
    if stream.isatty():
        texts = list(map(_wrapped, texts))
    stream.write("\n".join(texts) + "\n")
    stream.flush()


@contextmanager
def stages(*names: str) -> Iterator[Callable[[Iterable[Item]], Iterable[Item]]]:
    """Progress on stderr, under the next of `names` at each call: a bar, or else one line."""
    from tqdm import tqdm

    remaining = iter(names)

    def progress(items: Iterable[Item]) -> Iterable[Item]:
        if not sys.stderr.isatty():
            say([f"{next(remaining)}..."], sys.stderr)
            return items
        return bars.enter_context(tqdm(items, next(remaining), leave=False, bar_format=_BAR))

    # A bar that is cut short must be wiped before the reason is printed.
    with ExitStack() as bars:
        yield progress


def _wrapped(text: str) -> str:
    width, indent = min(shutil.get_terminal_size().columns, 100), "  " * text.startswith("- ")
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
