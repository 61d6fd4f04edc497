"""A verdict holds the mistake as data, which can be counted over a class."""

import dataclasses
import subprocess
import sys

import pytest

from lib.notebook import Verdict, grade
from tests.exercises.listed import LISTED, entries, written

# The grader can only describe what these do.
UNKNOWN = {"by 1.2 on average", "you drop 40%"}


@pytest.mark.parametrize(("name", "entry"), entries("wrong"))
def test_a_listed_mistake_is_recognized(name, entry):
    verdict = grade(name, written(name, **entry))
    if entry["hint"] in UNKNOWN:
        assert verdict.mistakes == ()
    else:
        [mistake] = verdict.mistakes
        assert entry["hint"] in mistake or mistake.startswith("The shape of")


def test_two_mistakes_are_counted_as_each_is_alone():
    [one] = (e["edits"] for e in LISTED["ridge"]["wrong"] if "penalize the" in e["hint"])
    other = {"n * lam": "lam"}
    both, *alone = (grade("ridge", written("ridge", edits)) for edits in (one | other, other, one))
    assert both.mistakes == alone[0].mistakes + alone[1].mistakes
    assert len(both.mistakes) == 2


@pytest.mark.parametrize(
    "sources",
    [
        [f"answer = lambda v, t: np.round(v - np.clip(v, -t, t), {digits})" for digits in (4, 5)],
        ["def answer(v): return v", "def other(a, b, c): return a\nanswer = other"],
        ["answer = lambda v, t: v[:1]", "answer = lambda v, t: v[:, None]"],
        ["answer = lambda v, t: max(v, t)", "\nanswer = lambda v, t: v if v > t else 0"],
    ],
)
def test_the_same_mistake_has_the_same_words_whatever_the_message(sources):
    one, other = (grade("soft_threshold", written("soft_threshold", code=s)) for s in sources)
    assert one.mistakes == other.mistakes != ()


@pytest.mark.parametrize("answer", [lambda v, t: 3.3 * v, lambda v, t: 1 / 0, lambda v, t: v / 0])
def test_an_unknown_error_names_no_mistake(answer):
    verdict = grade("soft_threshold", answer)
    assert (bool(verdict), verdict.answered, verdict.mistakes) == (False, True, ())


def test_a_verdict_is_frozen():
    verdict = grade("ridge", lambda X, y, lam: None)
    assert isinstance(verdict, Verdict)
    with pytest.raises(dataclasses.FrozenInstanceError):
        verdict.passed = True


def test_ipython_shows_the_message_alone():
    cell = "from lib.notebook import grade\ngrade('ridge', lambda X, y, lam: None)"
    code = f"import IPython; IPython.InteractiveShell.instance().run_cell({cell!r})"
    shown = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "Not answered yet" in shown
    assert "Verdict" not in shown
