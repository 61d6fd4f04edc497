import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.model_selection import KFold

from lib import selection
from lib.selection.nested.prepare.copies import find_copies
from lib.selection.nested.prepare.layout import Layout
from lib.selection.nested.prepare.table import Cells
from lib.selection.nested.prepare.target import read_target


def copies(X, y):
    return find_copies(Cells(X.astype(float), np.zeros((len(X), 0), int)), y.astype(float))


@pytest.mark.parametrize("two_class", [False, True])
def test_noise_entered_three_times_does_not_beat_the_baseline(two_class):
    rng = np.random.default_rng(0)
    X, y, rows = rng.normal(size=(50, 40)), rng.normal(size=50), rng.permutation(150) % 50
    result = selection.compare(X[rows], (y > 0 if two_class else y)[rows], resamples=2)
    assert not result.beats_baseline
    assert not any(np.isin(rows[train], rows[test]).any() for train, test in result.splits)
    assert result.notes[0].startswith("Found 100 rows copying")
    assert result.bootstrap.unit == "rows with their copies"


@pytest.mark.parametrize(
    "options",
    [{"groups": np.arange(120) % 7}, {"ordered": True}, {"folds": KFold(4)}],
    ids=["groups", "times", "splitter"],
)
def test_other_kinds_of_fold_never_train_on_a_copy(options):
    rng = np.random.default_rng(0)
    X, y, rows = rng.normal(size=(90, 2)), rng.normal(size=90), rng.permutation(120) % 90
    result = selection.compare(X[rows], y[rows], resamples=2, **{"folds": 2} | options)
    assert not any(np.isin(rows[train], rows[test]).any() for train, test in result.splits)


def test_inner_folds_and_resamples_keep_copies_together():
    rows = np.arange(60) % 20
    layout = Layout(read_target(rows), None, None, 0, copies=rows)
    assert not any(np.isin(rows[a], rows[b]).any() for a, b in layout.inner(np.arange(5, 60)))
    assert_array_equal(layout.blocks()[1], np.arange(60).reshape(3, 20).T)


@pytest.mark.parametrize(("n", "p"), [(40, 1), (300, 4), (300, 8), (5_000, 12)])
def test_chance_repeats_are_not_copies_until_the_table_is_entered_again(n, p):
    rng = np.random.default_rng(0)
    X, y = rng.integers(2, size=(n, p)), rng.integers(2, size=n)
    assert copies(X, y) is None
    if p > 1:
        assert_array_equal(np.bincount(copies(np.tile(X, (3, 1)), np.tile(y, 3))), [3] * n)


def test_a_few_copies_are_found_among_gaps():
    rng = np.random.default_rng(0)
    X, y, rows = rng.normal(size=(50, 2)), rng.integers(2, size=50), np.r_[:50, 3, 3, 7]
    X[3, 0] = np.nan
    assert_array_equal(copies(X[rows], y[rows]), rows)


@pytest.mark.parametrize("seed", range(5))
def test_travellers_on_the_same_cheap_ticket_are_not_copies(seed):
    rng, n = np.random.default_rng(seed), 500
    cheap = rng.random(n) < 0.2
    age = np.where(cheap, np.nan, rng.integers(1, 80, n))
    fare = np.where(cheap, rng.integers(20, size=n), rng.uniform(30, 300, n))
    party, deck = (~cheap * rng.integers(5, size=n) for _ in range(2))
    X = np.column_stack([age, fare, party, deck, rng.integers(2, size=n)])
    assert len(np.unique(np.nan_to_num(X), axis=0)) < n
    assert copies(X, rng.integers(2, size=n)) is None


def test_a_table_of_one_category_draws_no_note(homes):
    X, y = homes
    assert selection.compare(pd.DataFrame(X.garden), y > y.median(), 2, resamples=2).notes == ()
