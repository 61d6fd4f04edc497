import pytest

from lib.notebook import Option, ask
from lib.notebook.questions import QUESTION

OPTIONS = [Option("One", "Too few."), Option("Two", "$1 + 1$.", right=True), Option("Six", "No.")]


def test_the_site_gets_the_question_as_data_without_its_indentation(on_site):
    ask("sum", "Add:\n\n    1. one\n    2. one", *OPTIONS)
    [record] = (forms[QUESTION] for forms in on_site)
    assert record["question"] == "Add:\n\n1. one\n2. one"
    assert record["options"][1] == {"text": "Two", "why": "$1 + 1$.", "right": True}


def test_jupyter_shows_the_options_and_keeps_the_explanations_back(published):
    ask("sum", "How many?", *OPTIONS)
    assert "**B.** Two" in published[0]["text/markdown"]
    assert "Too few" not in str(published)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("A sum", "How many?", *OPTIONS), "lower-case"),
        (("sum", " ", *OPTIONS), "must have a text"),
        (("sum", "How many?", OPTIONS), "one after the other"),
        (("sum", "How many?", *OPTIONS[:2]), "three to five options, not 2"),
        (("sum", "How many?", *OPTIONS, OPTIONS[1]), "right=True, not 2"),
        (("sum", "How many?", *[OPTIONS[0]] * 3), "right=True, not 0"),
        (("sum", "How many?", *OPTIONS, Option("Ten", "")), "must have a text"),
        (("sum", "What is $\beta$?", *OPTIONS), "backslash"),
    ],
)
def test_a_faulty_question_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ask(*arguments)
