"""The rules for questions and graded exercises, and the promise made to saved answers."""

import json
from collections import Counter

import pytest

from lib.exercises.grading import NAMES
from lib.exercises.running import check_source
from tests.course import CHAPTERS, calls_in, graded_in, questions_in
from tests.toolchain.miniature import ROOT

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=[path.stem for path in CHAPTERS])
QUESTIONS = [question for path in CHAPTERS for question in questions_in(path)]


@each_chapter
def test_a_chapter_has_three_to_five_questions_each_in_a_cell_of_its_own(path):
    assert 3 <= len(questions_in(path)) == len(calls_in(path, "ask")) <= 5


@each_chapter
def test_a_chapter_has_a_code_box_whose_solution_needs_only_numpy(path):
    starters, solutions = graded_in(path, worked=False), graded_in(path, worked=True)
    assert starters
    assert [starter.name for starter in starters] == [solution.name for solution in solutions]
    for cells, opening in [(starters, "Not answered yet"), (solutions, "✓")]:
        for cell in cells:
            verdict = json.loads(check_source(cell.name, cell.function, cell.code, print))
            assert verdict["message"].startswith(opening)


def test_every_grader_has_one_code_box():
    used = [starter.name for path in CHAPTERS for starter in graded_in(path, worked=False)]
    assert sorted(used) == sorted(NAMES)


def test_guessing_by_letter_or_by_length_gains_little():
    """Chance is about a quarter."""
    letters = Counter(question.right for question in QUESTIONS)
    lengths = [([len(option.text) for option in q.options], q.right) for q in QUESTIONS]
    longest = sum((size[right] == max(size)) / size.count(max(size)) for size, right in lengths)
    shortest = sum((size[right] == min(size)) / size.count(min(size)) for size, right in lengths)
    assert max(*letters.values(), longest, shortest) < len(QUESTIONS) / 3


@pytest.mark.parametrize("sample", sorted(ROOT.glob("tests/stored/answers-*.json")))
def test_saved_answers_still_mean_what_they_did(sample):
    """A reader's answer is a name and a position. A question that changes needs a new name."""
    right = {question.name: question.right for question in QUESTIONS}
    for key, text in json.loads(sample.read_bytes()).items():
        _, kind, name = key.split(":")
        answer = json.loads(text)
        if kind == "question":
            assert (answer["choice"] == right[name]) == answer["solved"], name
        else:
            assert name in NAMES
