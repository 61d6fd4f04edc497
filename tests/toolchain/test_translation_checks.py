"""Each check on a translation passes a sound one, and catches the fault that it is there for."""

import polib
import pytest

from book._translation.catalogue import Catalogue
from book._translation.faults import report, unsound, untranslated
from book._translation.fidelity import differences
from book._translation.messages import OUTPUT, Message, translated_output
from tests.toolchain.miniature import ROOT

ENGLISH = (
    "With **L2** and $\\lambda > 0$, `fit` loses 2.5% on 1,000 rows, by {eq}`loss` of "
    "[chapter 6](06-l2.ipynb#bowl). It costs \\$30 or −4."
)
CHINESE = (
    "由[第 6 章](06-l2.ipynb#bowl)的式 {eq}`loss`，用 **L2** 且 $\\lambda > 0$ 时，"
    "`fit` 在 1,000 个样本上损失 2.5%。它要花 30 美元或 −4。"
)


def test_a_faithful_translation_may_change_the_order():
    assert [*differences(Message(ENGLISH), CHINESE)] == []


@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("> 0$", "< 0$", "formulas"),
        ("且 $\\lambda > 0$ ", "", "formulas"),
        ("2.5%", "2.6%", "numbers"),
        ("2.5%", "2.5", "numbers"),
        ("1,000", "100", "numbers"),
        ("−4", "4", "numbers"),
        ("第 6 章", "第 7 章", "numbers"),
        ("`fit`", "`fits`", "code"),
        ("{eq}`loss`", "`loss`", "code"),
        ("#bowl", "#碗", "links"),
        ("L2", "L1", "names"),
        ("**L2** 且", "**L2，**且", "emphasis"),
        ("时，", "时|", "emphasis"),
        ("时，", "时<script>", "links"),
        ("时，", "时，\n", "lines"),
    ],
)
def test_an_unfaithful_one_is_caught(right, wrong, kind):
    assert right in CHINESE
    assert any(
        kind in cause for cause in differences(Message(ENGLISH), CHINESE.replace(right, wrong))
    )


def test_millions_may_be_counted_in_ten_thousands():
    assert not any(differences(Message("69 million steps"), "6900 万步"))
    assert any(differences(Message("69 million steps"), "69 万步"))


def test_an_outputs_numbers_are_shared_whatever_they_are():
    def translate(message):
        assert message == Message("L2 gains {0} at λ = {1}", OUTPUT)
        return "λ = {1} 时 L2 的增益为 {0}"

    for gain, lam in [("−1.5%", "3×10⁻⁵"), ("1,200", "1e-08")]:
        shown = translated_output(f"L2 gains {gain} at λ = {lam}", "", translate)
        assert shown == f"λ = {lam} 时 L2 的增益为 {gain}"


def catalogue_of(tmp_path, english, chinese, note="", name="reference/myths"):
    catalogue = Catalogue(tmp_path, name)
    entry = polib.POEntry(msgid=english, msgstr=chinese, comment="paragraph", tcomment=note)
    catalogue.entries[Message(english)] = entry
    return catalogue


@pytest.mark.parametrize(
    ("english", "sound", "faulty", "cause"),
    [
        ("Use weight decay.", "使用权重衰减。", "使用权重衰退。", "should be 权重衰减"),
        ("Dropout helps.", "暂退法有用。", "暂退法即丢弃法。", "not 丢弃法"),
        ("It is so.", "确实如此。", "It is so.", "still in English"),
        ("Yes, it is.", "是，的确。", "是,的确。", "full-width"),
        ("Take $x$.", "取 $x$。", "取$x$。", "put a space"),
        ("Take $x$.", "取 $x$。", "取 $x$ 。", "no space beside"),
    ],
)
def test_a_departure_from_the_books_usage_is_caught(tmp_path, english, sound, faulty, cause):
    assert report(unsound(ROOT, [catalogue_of(tmp_path, english, sound)])) == ""
    assert cause in report(unsound(ROOT, [catalogue_of(tmp_path, english, faulty)]))


def test_a_word_can_be_excused_in_another_sense(tmp_path):
    passage = tmp_path, "A wide margin.", "很宽的页边。"
    assert "should be 间隔" in report(unsound(ROOT, [catalogue_of(*passage)]))
    assert report(unsound(ROOT, [catalogue_of(*passage, note="other sense: margin")])) == ""


def test_the_english_is_due_at_a_first_use_and_in_the_chapter_that_teaches_it(tmp_path):
    names = ["01-overfitting", "02-weight-decay", "12-early-stopping"]

    def due(chinese):
        pages = [catalogue_of(tmp_path, "Try early stopping.", chinese, name=n) for n in names]
        return [fault.catalogue for fault in unsound(ROOT, pages)]

    assert due("试试早停。") == ["01-overfitting", "12-early-stopping"]
    assert due("试试早停（early stopping）。") == []


def test_a_reworded_passage_is_named_with_the_command_and_keeps_its_old_words_as_fuzzy(tmp_path):
    catalogue = catalogue_of(tmp_path, "It is always the best.", "它总是最好的。")
    reworded = Message("It is not always the best.")
    told = report(untranslated(catalogue, [reworded]))
    assert reworded.text in told and "make translations" in told

    catalogue.merge([reworded])
    catalogue.save()
    saved = Catalogue(tmp_path, catalogue.name)
    [entry] = saved.entries.values()
    assert (entry.msgstr, entry.previous_msgid) == ("它总是最好的。", "It is always the best.")
    assert saved.translate(reworded) is None
    assert "outdated" in report(untranslated(saved, [reworded]))


def test_an_unfaithful_translation_is_never_shown(tmp_path):
    message = Message("Take 3.")
    assert catalogue_of(tmp_path, message.text, "取 3。").translate(message) == "取 3。"
    assert catalogue_of(tmp_path, message.text, "取 4。").translate(message) is None
