"""A verdict in the language that its caller asks for."""

import json

import pytest

from lib.exercises.grading import verdict_on
from lib.exercises.phrases import _, sentences
from lib.exercises.running import check_source


@pytest.mark.parametrize(
    ("value", "expected"),
    [(_("the gain"), "当增益为零"), ("λ", "当 λ 为零"), (_("test MSE"), "当测试 MSE 为零")],
)
def test_a_space_beside_a_placeholder_goes_only_between_chinese_characters(value, expected):
    translations = {"if {x} is zero": "当 {x} 为零", "the gain": "增益", "test MSE": "测试 MSE"}
    assert _("if {x} is zero", x=value).translated(translations) == expected


def test_sentences_are_joined_as_the_language_joins_them():
    both = sentences(_("Yes."), _("X is."))
    translations = {"{one} {other}": "{one}{other}", "Yes.": "对。", "X is.": "X 是。"}
    assert (str(both), both.translated(translations)) == ("Yes. X is.", "对。X 是。")


@pytest.mark.parametrize("text", ["{error} {0} {line!r} { %s \\1", "the result", "中 文"])
def test_the_code_and_its_error_stay_as_they_are(text):
    translations = {
        "✗ Your code failed on line {line}, at `{code}`, with {error}.": "{error}|{code}|{line}",
        "the result": "结果",
    }
    source = f"raise ValueError(r'{text}')"
    verdict = json.loads(check_source("ridge", "answer", source, print, translations))
    assert verdict["message"] == f"ValueError: {text}|{source}|1"


def test_a_language_lasts_for_one_call_and_mistakes_stay_in_english():
    def too_many(X, y, lam):
        return 1, 2, 3

    translations = {"coef": "权重", "intercept": "截距"}
    translated, english = verdict_on("ridge", too_many, translations), verdict_on("ridge", too_many)
    assert translated.message.endswith("权重, 截距.")
    assert english.message.endswith("coef, intercept.")
    assert translated.mistakes == english.mistakes != ()
