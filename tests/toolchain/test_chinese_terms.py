"""The terms' Chinese names: which need a translation, and what happens without one."""

import pytest

from book._sphinx.chinese_index import with_english
from book._sphinx.chinese_terms import INDEX, WORDING, chinese_names, index_messages, read_wording
from book._sphinx.traditional import simplifications
from book._translation.catalogue import WAITING, Catalogue
from tests.toolchain.test_terms import read


def test_a_name_that_is_waiting_is_not_used(tmp_path):
    read(tmp_path, taught='path = ["Lasso; path of", "Knot; last"]')
    catalogue = Catalogue(tmp_path, INDEX)
    catalogue.merge(index_messages(tmp_path))
    entries = {message.text: entry for message, entry in catalogue.entries.items()}
    assert [*entries] == ["Lasso; path of", "Knot", "Knot; last"]
    entries["Knot"].msgstr = "折点"
    entries["Knot; last"].msgstr, entries["Knot; last"].tcomment = "最后的折点", WAITING
    catalogue.save()
    assert chinese_names(tmp_path) == {"Lasso": "套索", "Knot": "折点"}


def test_further_names_need_a_term(tmp_path):
    read(tmp_path)
    (tmp_path / WORDING).parent.mkdir(parents=True)
    (tmp_path / WORDING).write_text('[also]\nRidge = ["岭"]', encoding="utf-8")
    with pytest.raises(ValueError, match="'Ridge' has other names, but is not a term"):
        read_wording(tmp_path)


@pytest.mark.parametrize(
    ("chinese", "english", "entry"),
    [
        ("均方误差", "Mean squared error (MSE)", "均方误差（mean squared error, MSE）"),
        ("牛顿法", "Newton's method", "牛顿法（Newton's method）"),
        ("L 曲线", "L-curve", "L 曲线（L-curve）"),
        ("softmax", "Softmax", "softmax"),
    ],
)
def test_an_entry_gives_its_english(chinese, english, entry):
    assert with_english(chinese, english, ["Newton"]) == entry


def test_only_the_characters_in_use_are_simplified():
    table = simplifications("回归为")
    assert table.items() >= {("迴", "回"), ("歸", "归"), ("為", "为"), ("爲", "为")}
    assert set(table.values()) == set("回归为")
