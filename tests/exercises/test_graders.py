"""Every grader accepts right answers, names mistakes, and survives whatever it is given."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler

from lib.exercises.grading import NAMES
from lib.notebook import grade
from tests.exercises.listed import LISTED, entries, written


@pytest.fixture
def verdict(capsys):
    def graded(name, function):
        result = grade(name, function)
        printed = capsys.readouterr()
        assert (result.exercise, f"{result.message}\n") == (name, printed.out)
        assert bool(result) is result.passed is printed.out.startswith("✓")
        assert result.answered is not printed.out.startswith("Not answered")
        assert (printed.out.count("\n"), printed.err) == (1, "")
        return printed.out

    return graded


@pytest.mark.parametrize("name", NAMES)
def test_a_grader_has_three_right_answers_and_six_mistakes_listed(name):
    assert len({entry["code"] for entry in LISTED[name]["right"]}) >= 3
    assert len({entry["hint"] for entry in LISTED[name]["wrong"]}) >= 6


@pytest.mark.parametrize(("name", "entry"), entries("right"))
def test_a_right_answer_is_accepted(verdict, name, entry):
    assert verdict(name, written(name, **entry)) == f"✓ {name}: correct on every input tried\n"


@pytest.mark.parametrize("stream", range(20))
def test_dropout_is_accepted_whichever_numbers_it_draws(verdict, stream):
    solution = written("dropout", {"rng):": f"rng):\n    rng = rng.spawn(20)[{stream}]"})
    assert verdict("dropout", solution).startswith("✓")


@pytest.mark.parametrize(("name", "entry"), entries("wrong"))
def test_a_mistake_is_named_alone(verdict, name, entry):
    line = verdict(name, written(name, **entry))
    assert line.startswith(f"✗ {name}: ")
    assert entry["hint"] in line
    assert "Two things" not in line


def test_scaling_first_is_named_with_a_library_fit_too(verdict):
    def answer(X, y, lam, folds):
        model, Z = Ridge(alpha=lam * len(folds[0][0])), StandardScaler().fit_transform(X)
        return -cross_val_score(model, Z, y, cv=folds, scoring="neg_mean_squared_error").mean()

    assert "before the split" in verdict("cross_validation", answer)


def test_two_mistakes_at_once_are_both_named(verdict):
    [edits] = (e["edits"] for e in LISTED["ridge"]["wrong"] if "penalize the" in e["hint"])
    line = verdict("ridge", written("ridge", edits | {"n * lam": "lam"}))
    assert "1/n" in line
    assert "penalize the intercept" in line


def test_a_skeleton_with_gaps_is_not_answered_yet(verdict):
    skeleton = written("ridge", {"np.linalg.solve(": "... #"})
    assert verdict("ridge", skeleton).startswith("Not answered yet")


def not_implemented(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "blank",
    [lambda *_: None, lambda *_: ..., lambda *_: (..., ...), lambda *_: 2 * ..., not_implemented],
)
def test_a_blank_is_not_answered_yet(verdict, name, blank):
    assert verdict(name, blank).startswith("Not answered yet")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "junk", ["text", {}, [], [[1], [1, 2]], 1j, np.nan, (1, 2), (1, 2, 3), np.ones((2, 2)), object]
)
def test_no_result_stops_the_notebook(verdict, name, junk):
    assert verdict(name, lambda *_: junk).startswith("✗")


def centres_in_place(X, y, lam):
    X -= X.mean(axis=0)
    return written("ridge")(X, y, lam)


def divides_by_zero(X, y, lam):
    return 1 / 0


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (centres_in_place, "changes the caller's `X`"),
        (divides_by_zero, ", at `return 1 / 0`, with ZeroDivisionError"),
        (lambda X, y: 0, "must take the arguments (X, y, lam)"),
        (np.ones(3), "Pass the function itself"),
        (lambda X, y, lam: X[0], "Return 2 things"),
        (lambda *given: written("ridge")(*given)[::-1], "order should be coef, intercept"),
        (
            written("ridge", {"n w,": "n w[:, None],"}),
            "shape (3,), but is an array of shape (3, 1)",
        ),
        (written("ridge", {"n w,": "n w / 0,"}), "NaN or infinity"),
        (written("ridge", {"n * lam": "3.3 * lam"}), "Wrong on 4 of 5 inputs"),
    ],
)
def test_other_faults_get_a_useful_line(verdict, answer, expected):
    assert expected in verdict("ridge", answer)


@pytest.mark.parametrize(("imaginary", "opening"), [("1e-17j", "✓"), ("0.5j", "✗")])
def test_an_imaginary_part_counts_unless_it_is_round_off(verdict, imaginary, opening):
    answer = written("effective_dof", {"return": f"return {imaginary} +"})
    assert verdict("effective_dof", answer).startswith(opening)


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match="'soft_threshold'"):
        grade("lasso", print)
