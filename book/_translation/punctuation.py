"""The spacing and punctuation of Chinese that is mixed with Latin letters, numbers and maths."""

import re
from collections.abc import Iterator

from book._translation.fidelity import without_shared
from book._translation.messages import HAN

LATIN = "A-Za-z0-9\u0370-\u03ff"
FULL_WIDTH = "，。、；：？！（）《》"
RULES = {
    "use full-width punctuation": rf"[{HAN}][,.;:?!()\"']|[,;:?!()\"][{HAN}]",
    "put a space between Chinese and a letter, a number or a formula": (
        rf"[{HAN}][{LATIN}]|[{LATIN}%][{HAN}]"
    ),
    "put no space between Chinese characters": rf"[{HAN}] [{HAN}]",
    "put no space beside full-width punctuation": rf". [{FULL_WIDTH}]|[{FULL_WIDTH}] .",
}


def slips(translation: str, context: str | None) -> Iterator[str]:
    shown = without_shared(translation, context, mark="x")
    if context is None:
        shown = re.sub(r"[][*]", "", shown)
    for rule, pattern in RULES.items():
        if found := re.search(pattern, shown):
            yield f"{rule}, at “{shown[max(0, found.start() - 4) : found.end() + 4]}”"
