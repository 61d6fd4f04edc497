"""The text of a code box, from its source to its verdict."""

import json

import numpy as np
import pytest

from lib.exercises.running import MOST_PRINTED, check_source

RIGHT = "def answer(v, t):\n    return np.sign(v) * np.maximum(abs(v) - t, 0)\n"


def run(source):
    printed = []
    verdict = json.loads(check_source("soft_threshold", "answer", source, printed.append))
    return verdict | {"printed": "".join(printed)}


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\ndef answer(v, t)\n    return v", 2, "`def answer(v, t)`, with SyntaxError"),
        ("def answer(v, t):\n    x = 1\n  return v", 3, "IndentationError"),
        ("\n\nnp.ones(3)[5]\n" + RIGHT, 3, "`np.ones(3)[5]`, with IndexError"),
        ("def answer(v, t):\n    x = 1\n    return missing", 3, "NameError"),
        ("def part(v):\n    return 1 / 0\ndef answer(v, t):\n    return part(v)", 2, "`return 1 /"),
        ("def answer(v, t):\n    return np.linalg.inv(v)", 2, "LinAlgError"),
        ("def answer(v, t):\n    return v - t * np.sign(v) / t.size", 2, "AttributeError"),
        (RIGHT.replace("0)", "0) + (0 if t != 1.5 else 1 / 0)"), 2, "Nearly right"),
        ("def answer(v, t):\n    raise KeyboardInterrupt", 2, "KeyboardInterrupt"),
        ("@np.vectorize\ndef answer(v, t):\n    return missing", 3, "NameError"),
        ("import sys\nsys.exit()", 2, "SystemExit"),
        ("t = input('threshold?')", 1, "nothing can be typed in here"),
        ("raise ValueError('x' * 10**6)", 1, "xxx…"),
    ],
)
def test_an_error_gives_its_line(source, line, words):
    verdict = run(source)
    assert (verdict["passed"], verdict["line"]) == (False, line)
    assert f"line {line}" in verdict["message"]
    assert words in verdict["message"]
    assert len(verdict["message"]) < 1000


def test_one_attempt_leaves_nothing_for_the_next():
    assert run(RIGHT)["passed"]
    assert "must define a function named answer" in run("")["message"]
    before = np.geterr()
    assert not run("np.maximum = (1, 0)\nnp.seterr(all='raise')\n" + RIGHT)["passed"]
    assert not run("np.linalg.solve = np.random.seed = 0")["passed"]
    assert run(RIGHT)["passed"]
    assert np.geterr() == before
    assert callable(np.linalg.solve) and callable(np.random.seed)


def test_a_cell_copied_from_the_notebook_is_graded():
    cell = RIGHT.replace("answer", "worked") + 'grade("soft_threshold", worked)'
    assert run(cell)["passed"]
    assert not run(cell.replace("- t", "+ t"))["passed"]


def test_printing_is_passed_on_up_to_a_limit():
    assert run("import sys\nprint(1)\nprint(2, file=sys.stderr)")["printed"] == "1\n2\n"
    printed = run("for i in range(10**5):\n    print(i)")["printed"]
    assert printed.startswith("0\n1\n")
    assert printed[MOST_PRINTED:] == "\n… (only the first 10,000 characters are shown)"


def test_printing_a_tick_passes_nothing():
    assert not run("def answer(v, t):\n    print('✓ correct')\n    return v")["passed"]
