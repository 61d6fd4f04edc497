import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from lib import selection

ROWS = np.arange(80)


def compare(X, y, **options):
    return selection.compare(X, y, folds=2, resamples=2, **options)


def test_untidy_labels_give_the_clean_result(homes):
    X, y = homes[0][["area"]], homes[1]
    clean = np.where(y > y.median(), "yes", "no").astype(object)
    spellings = [str.title, str.upper, " {} ".format, str]
    untidy = [spellings[row % 4](label) for row, label in enumerate(clean)]
    clean[:2], untidy[:2] = None, ["", " "]
    expected, found = compare(X, clean), compare(X, untidy, keep=None)
    assert found.classes.tolist() == ["no", "yes"]
    assert found.rows_without_target == 2
    assert_array_equal(found.probability(X), expected.probability(X))
    assert "Merged spellings" in found.notes[1]


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        ({"ZIP": 10_001 + ROWS % 5}, "'ZIP' holds numbers as labels"),
        ({"wall": ["Stone", "STONE", "brick", "brick"] * 20}, "Merged 1 other spelling in 'wall'"),
        ({"rate": ["1,5", "2,5"] * 40}, "'rate' holds numbers as labels"),
    ],
)
def test_how_a_doubtful_column_was_read_is_said(homes, columns, note):
    X, y = homes
    (said,) = compare(X[["area"]].assign(**columns), y).notes
    assert said.startswith(note)


@pytest.mark.parametrize("kind", selection.FindingKind)
def test_every_kind_of_finding_has_a_sentence(kind):
    sentence = selection.describe_finding(selection.Finding(kind, "{a}", 2, (0, 4), (7, 8)))
    assert sentence.endswith(".")
    assert "{" not in sentence.replace("'{a}'", "")


def test_numbered_classes_are_not_silently_a_quantity(homes):
    (said,) = compare(homes[0][["area"]], ROWS % 3).notes
    assert "only 3 different values" in said


@pytest.mark.parametrize("name", ["a\\b", 'it\'s "x"', "net\u00a0area"])
def test_names_appear_as_typed(homes, name):
    X, y = homes
    columns = {f"{name}1": 1, f"{name}2": X.age, f"{name}3": y + X.noise, f"{name} zip": ROWS % 5}
    notes = compare(pd.DataFrame(columns), y).notes
    assert [sum(f"'{column}'" in note for note in notes) for column in columns] == [1] * 4
