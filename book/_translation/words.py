"""The site's own words, such as those on buttons. `_("…")` marks one for the catalogue `site`."""

from book._translation.messages import WAITING_LABEL, WORDS, Message, Translate

# A process builds one edition.
_translate: Translate | None = None


def use(translate: Translate | None) -> None:
    global _translate
    _translate = translate


def _(english: str) -> str:
    if _translate is None:
        return english
    return _translate(Message(english, WORDS)) or english + WAITING_LABEL
