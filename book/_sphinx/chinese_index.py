"""In the Chinese edition, name the entries of the index in Chinese, and order them by pinyin."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from sphinx.application import Sphinx

from book._sphinx.chinese_terms import chinese_names, read_wording
from book._sphinx.terms import placed_terms
from book._sphinx.translation import is_chinese
from book._translation.messages import HAN, WAITING_LABEL

# A part for each character or Latin word, which starts with its first letter.
Order = list[tuple[str, ...]]


def pinyin_orders(names: Iterable[str], readings: dict[str, str]) -> dict[str, Order]:
    """As in a dictionary: by syllable, tone and character. Latin words go before syllables."""
    from pypinyin import Style, lazy_pinyin, load_phrases_dict  # Slow to import.

    load_phrases_dict({word: [[part] for part in said.split()] for word, said in readings.items()})

    def parts(name: str) -> Iterator[tuple[str, ...]]:
        for chinese, other in re.findall(rf"([{HAN}]+)|([^\W{HAN}]+)", name.lower()):
            if other:
                yield other[0], "", other
            syllables = lazy_pinyin(chinese, Style.TONE3, neutral_tone_with_five=True)
            for said, character in zip(syllables, chinese, strict=True):
                yield said[0], said[:-1], said[-1], character

    return {name: [*parts(name)] for name in names}


def with_english(chinese: str, english: str, proper_names: list[str]) -> str:
    """Such as 均方误差（mean squared error, MSE）."""
    if chinese.casefold() == english.casefold():
        return chinese
    first_word = re.match(r"\w*", english)[0]
    if re.fullmatch("[A-Z][a-z]+", first_word) and first_word not in proper_names:
        english = english[0].lower() + english[1:]
    return f"{chinese}（{english.replace(' (', ', ').removesuffix(')')}）"


def entries(app: Sphinx) -> list[tuple[str, list[Any]]]:
    """In the form of Sphinx's `genindexentries`."""
    places = {
        term.name: (term.main_entry, [("", f"{app.builder.get_target_uri(term.docname)}#{target}")])
        for term, target in placed_terms(app.env)
    }
    if not places:
        return []
    names = {name: text.split("（")[0] for name, text in chinese_names(app.srcdir).items()}
    wording = read_wording(app.srcdir)
    mains = {main for main, _links in places.values()}
    shown = {name: names.get(name, name) for name in {*places, *mains}}
    orders = pinyin_orders(shown.values(), wording.readings)
    order = {name: orders[text] for name, text in shown.items()}

    def label(name: str) -> str:
        if name not in names:
            return name + WAITING_LABEL
        if name not in mains:
            return names[name]
        return with_english(names[name], name, wording.proper_names)

    def entry(main: str) -> tuple[str, Any]:
        below = [name for name in places if places[name][0] == main and name != main]
        sub_entries = [(label(name), places[name][1]) for name in sorted(below, key=order.get)]
        return label(main), (places[main][1] if main in places else [], sub_entries, None)

    ordered = sorted(mains, key=lambda name: (order[name], name))
    letters = groupby(ordered, lambda name: order[name][0][0].upper())
    return [(letter, [*map(entry, group)]) for letter, group in letters]


def replace_entries(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if page == "genindex" and is_chinese(app):
        context["genindexentries"] = entries(app)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", replace_entries)
