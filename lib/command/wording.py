"""`lib` speaks of its Python arguments. These become flags, and the user's own names stay."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

FLAGS = {
    "target": "--target",
    "categorical": "--categorical",
    "drop": "--drop",
    "keep": "--keep",
    "groups": "--groups",
    "ordered": "--time-order",
    "ids": "--id",
    "keep_totals": "--keep-totals",
    "seed": "--seed",
}
# An argument is in backticks, or else it is the first word of a refusal.
_ANYWHERE = {f"`{name}`": flag for name, flag in FLAGS.items()} | {
    "X column": "the column",
    "X": "the table",
    "y": "the target",
    "`compare`": "regularize",
    "compare": "regularize",
}
_FIRST = FLAGS | {
    "path": "the file",
    "feature": "the feature",
    "table column": "the column",
    "table": "the file",
}
_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.|(?<=\w)'(?=\w))*'|"(?:[^"\\]|\\.)*")(?!\w)|“[^”]*”"""


def rewording(names: Iterable[str]) -> Callable[[str], str]:
    """A function that rewords a message. `names` are the user's, and may hold quotation marks."""
    awkward = sorted((f"'{name}'" for name in names if "'" in name or "\\" in name), key=len)
    quoted = "|".join([*map(re.escape, reversed(awkward)), _QUOTED])
    first, anywhere = ("|".join(words) for words in (_FIRST, _ANYWHERE))
    pattern = re.compile(rf"{quoted}|^(?P<first>{first})\b|(?<!\w)(?P<word>{anywhere})(?!\w)")

    def replacement(found: re.Match[str]) -> str:
        return _FIRST.get(found["first"]) or _ANYWHERE.get(found["word"]) or found[0]

    return lambda message: pattern.sub(replacement, message)


@contextmanager
def about(path: Path, names: Iterable[str] = ()) -> Iterator[None]:
    """Say which file a refusal concerns, and put it in the command's terms."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {rewording(names)(str(error))}") from None
