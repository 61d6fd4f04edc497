"""What a translation must share with its original: formulas, numbers, code, links and markup."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from book._translation.messages import CODE, NUMBER, PLACEHOLDER, SHARED, TAG, Message

# Such as L1 or CIFAR10. Chinese may repeat one where English says "it".
NAME_WITH_DIGIT = re.compile(r"(?<![A-Za-z0-9_])[A-Za-z]+[0-9]\w*", re.ASCII)
# Outside Markdown, a dollar sign is money.
SHARED_IN_PLAIN_TEXT = re.compile(f"(?P<code>{CODE})|(?P<links>{TAG})")
# Chinese counts in ten thousands, so 69 million is 6900 万.
SCALES = {"million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}
SCALED = re.compile(rf"([0-9]+(?:\.[0-9]+)?) ({'|'.join(SCALES)})")
_MARKDOWN = MarkdownIt()


def without_shared(text: str, context: str | None, mark: str = " ") -> str:
    """The text, with `mark` for each formula, piece of code or placeholder, and no addresses."""
    shared = SHARED_IN_PLAIN_TEXT if context else SHARED
    text = shared.sub(lambda part: "" if part.lastgroup == "links" else mark, text)
    return PLACEHOLDER.sub(mark, text)


def _shared_parts(text: str, context: str | None) -> dict[str, Counter[str]]:
    shared = SHARED_IN_PLAIN_TEXT if context else SHARED
    parts = {kind: Counter[str]() for kind in ("formulas", "code", "links")}
    for part in shared.finditer(text):
        parts[part.lastgroup][part[0]] += 1
    rest = without_shared(text, context).replace("]", " ")
    rest = SCALED.sub(lambda found: f"{float(found[1]) * SCALES[found[2]]:.0f}", rest)
    return parts | {
        "placeholders": Counter(PLACEHOLDER.findall(shared.sub(" ", text))),
        "numbers": Counter(NUMBER.findall(rest)),
        "names": Counter({*NAME_WITH_DIGIT.findall(rest)}),
    }


def _marks(markdown: str) -> Counter[str]:
    """How often each kind of markup takes effect, and each special character is left over."""
    simplified = SHARED.sub(lambda part: part[0] if part.lastgroup == "links" else "`x`", markdown)
    markup = _MARKDOWN.renderInline(simplified.replace(r"\$", ""))  # Chinese spells out dollars.
    return Counter(re.findall(r"<(?:strong|em)>|<a |[*|$]", markup))


def differences(message: Message, translation: str) -> Iterator[str]:
    """Each way in which `translation` fails to share what it must, in words."""
    ours, theirs = (_shared_parts(text, message.context) for text in (message.text, translation))
    for kind in ours:
        lost, added = ours[kind] - theirs[kind], theirs[kind] - ours[kind]
        if lost or added:
            yield f"its {kind} differ: it lacks {[*lost.elements()]} and adds {[*added.elements()]}"
    if translation.count("\n") > message.text.count("\n"):
        yield "it has more lines than the English"
    if message.context is None and _marks(message.text) != _marks(translation):
        yield (
            "its emphasis, links or bars differ (Markdown needs punctuation to stand outside "
            "the asterisks, as in **正则化**（regularization）)"
        )
