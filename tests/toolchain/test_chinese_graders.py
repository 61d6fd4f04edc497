"""With their catalogue the graders judge as they do in English, and say it all in Chinese."""

import json
import re
import shutil
import sys
from importlib import import_module

import pytest

from book._translation.catalogue import FOLDER
from book._translation.graders import grader_translations
from book._translation.messages import HAN, WAITING_LABEL
from lib.exercises.diagnosis import Exercise
from lib.exercises.grading import NAMES
from lib.exercises.running import check_source
from tests.exercises.listed import LISTED, source_of
from tests.toolchain.miniature import ROOT

TRANSLATIONS = grader_translations(ROOT)
# Those that Chinese leaves in Latin letters, beside the arguments' names.
LATIN_NAMES = r"Lasso|Keras|glmnet|XGBoost|NumPy|Python|R?MSE|SGD|ReLU|NaN|sigmoid|lambda|alpha"
CODE = r"`[^`]+`|np\.\w+|\w+_\w+|exp|dtype|sd|nJ|XX|\(train, test\)|theta\[0\]"
PYTHONS_ERROR = r"\w+(Error|Exit)\b[^。\n：]*(?=[。：])"
SHARED = re.compile(f"{PYTHONS_ERROR}|{CODE}|{LATIN_NAMES}", re.ASCII)
# Answers to `ridge` that draw the sentences which all the graders share.
SLIPS = [
    "",
    "answer = 3",
    "x = (",
    "\0",
    "input()",
    "import missing_package",
    "print('.' * 20_000)",
    "def answer(X): pass",
    "def answer(X, y, lam): pass",
    "def answer(X, y, lam): X *= 2",
    "def answer(X, y, lam): max(y, 0)",
    "answer = np.linalg.matrix_rank",
    "answer = eval('lambda X, y, lam: 1 / 0')",
    *(
        f"def answer(X, y, lam): return {result}"
        for result in ["1", "1, 1", "'a', 1", "1j, 1", "X[0], 1", "X[0] / 0, 1", "lam or None"]
    ),
    "def answer(X, y, lam): return (X[0], 1) if lam else None",
    source_of("ridge", {"edits": {"return w, ": "return ", "@ w\n": "@ w, w\n"}}),
    source_of("ridge", {"edits": {"n * lam": "lam", " - X.mean(axis=0) @ w": ""}}),
    source_of("ridge", {"edits": {"return": "if lam != 0.4: return"}}),
]


def arguments_of(name):
    signature = import_module(f"lib.exercises.graders.{name}").__doc__.split(")")[0]
    return {*re.findall(r"\w+", signature), "answer"}


def assert_chinese(name, text):
    if WAITING_LABEL in text:
        return
    words = re.findall(r"[A-Za-z]{2,}[0-9]?", SHARED.sub(" ", text))
    assert set(words) <= arguments_of(name), text
    assert not re.search(f"[{HAN}。？，] [{HAN}]|[。？，] ", text), text


def assert_same_verdict(name, source):
    printed = []
    english = json.loads(check_source(name, "answer", source, lambda _: None))
    chinese = json.loads(check_source(name, "answer", source, printed.append, TRANSLATIONS))
    assert chinese["message"] != english["message"]
    assert chinese | {"message": english["message"]} == english
    assert_chinese(name, chinese["message"] + "".join(printed))


@pytest.mark.parametrize("name", NAMES)
def test_each_listed_answer_gets_the_same_verdict_in_chinese(name):
    for entry in LISTED[name]["right"] + LISTED[name]["wrong"]:
        assert_same_verdict(name, source_of(name, entry))


@pytest.mark.parametrize("source", SLIPS)
def test_other_slips_get_the_same_verdict_in_chinese(source, monkeypatch):
    if "import" in source:
        monkeypatch.setattr(sys, "platform", "emscripten")
    assert_same_verdict("ridge", source)


def test_the_cases_and_hints_that_no_listed_answer_meets_are_in_chinese_too():
    judges = {name: import_module(f"lib.exercises.graders.{name}").judge for name in NAMES}
    for name, judge in judges.items():
        if isinstance(judge, Exercise):
            cases = [*judge.cases(), *(untidy.case for untidy in judge.untidy())]
            hints = [each.hint for each in (*judge.mistakes, *judge.untidy())]
            for phrase in [*judge.parts, *hints, *(case.description for case in cases)]:
                assert phrase.english in TRANSLATIONS
                assert_chinese(name, phrase.translated(TRANSLATIONS))


def test_a_reworded_hint_is_shown_in_english_with_a_label(tmp_path):
    (tmp_path / FOLDER).mkdir(parents=True)
    shutil.copy(ROOT / FOLDER / "graders.po", tmp_path / FOLDER)
    (package := tmp_path / "lib" / "exercises").mkdir(parents=True)
    (package / "new.py").write_text('_("the gain")\nMistake("Nearly " "so.", by="other")')
    assert grader_translations(tmp_path) == {
        "the gain": TRANSLATIONS["the gain"],
        "Nearly so.": f"Nearly so.{WAITING_LABEL}",
    }
