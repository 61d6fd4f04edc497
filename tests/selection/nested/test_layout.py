import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.model_selection import KFold, LeaveOneGroupOut, TimeSeriesSplit

from lib import selection
from lib.selection.nested.prepare import prepare
from lib.selection.nested.prepare.times import time_ranks

ROWS = np.arange(60)


def every_split(folds=5, groups=None, ordered=False, y=ROWS):
    """The outer splits, the inner ones of each, and those that choose the final λ."""
    problem = prepare(pd.DataFrame({"x": np.sin(ROWS)}), y, folds, groups, ordered)
    layout, outer = problem.layout, problem.outer
    splits = [*outer, *layout.inner(ROWS)]
    for train, _ in outer:
        inner = layout.inner(train)
        assert all(set(a) | set(b) <= set(train) for a, b in inner)
        splits += inner
    return splits


@given(st.integers(0), st.sampled_from([2, 5, LeaveOneGroupOut()]), st.booleans())
def test_no_split_divides_a_group(seed, folds, two_class):
    groups = np.random.default_rng(seed).permutation(ROWS % 6)
    splits = every_split(folds, groups, y=ROWS % 2 if two_class else ROWS)
    assert not any(set(groups[train]) & set(groups[test]) for train, test in splits)


@given(st.integers(0))
def test_no_split_trains_on_the_present_or_the_future(seed):
    times = np.random.default_rng(seed).permutation(ROWS // 3)
    assert all(times[train].max() < times[test].min() for train, test in every_split(ordered=times))


def test_a_time_series_splitter_orders_the_inner_folds_and_keeps_its_gap():
    splits = every_split(TimeSeriesSplit(3, gap=2))
    assert all(train.max() + 2 < test.min() for train, test in splits)


@pytest.mark.parametrize("two_class", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_uneven_groups_make_folds_as_even_as_they_can_be(two_class, seed):
    groups = np.repeat(np.arange(64), [100, 90, 80, 70] + [1, 2, 5] * 20)
    X = np.random.default_rng(seed).normal(size=(500, 2))
    y = X[:, 0] > 0 if two_class else X[:, 0]
    sizes = [len(test) for _, test in prepare(X[:, 1:], y, groups=groups, seed=seed).outer]
    assert max(sizes) <= 102


def test_an_ordered_categorical_gives_the_order():
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    times = pd.Series(pd.Categorical.from_codes(ROWS // 5, months, ordered=True))
    assert all(train.max() < test.min() for train, test in every_split(ordered=times))


def test_spellings_of_a_group_are_one_group():
    names = [f"P{i // 2}" if i % 2 else f"p{i // 2} " for i in ROWS]
    assert not any(set(a // 2) & set(b // 2) for a, b in every_split(groups=names))


def test_groups_and_order_together():
    for train, test in every_split(groups=ROWS // 4, ordered=True):
        assert train.max() // 4 < test.min() // 4


def test_grouped_noise_fools_shuffled_folds_but_not_grouped_ones():
    rng, patient = np.random.default_rng(0), ROWS // 4
    X = pd.DataFrame(rng.normal(size=(15, 20))[patient]).add_prefix("x").assign(patient=patient)
    y = rng.normal(size=15)[patient] + rng.normal(0, 0.1, 60)
    assert selection.compare(X, y, resamples=2).beats_baseline
    grouped = selection.compare(X, y, groups="patient", resamples=2)
    assert not grouped.beats_baseline
    assert grouped.level == 0.99
    assert grouped.left_out == {"patient": "it labels the groups"}


def test_the_bootstrap_draws_whole_groups():
    """Rows that are near copies add no information, so they must not steady the coefficients."""
    rng, copies = np.random.default_rng(0), np.arange(400) // 16
    x = rng.normal(size=(25, 1))
    y = 3 * x[:, 0] + rng.normal(size=25)
    y = y[copies] + rng.normal(0, 1e-3, 400)
    by_row = selection.compare(x[copies], y, 2).bootstrap
    by_group = selection.compare(x[copies], y, 2, copies).bootstrap
    assert (by_row.unit, by_group.unit) == ("rows", "groups")
    assert by_group.coefs.std() / by_row.coefs.std() == pytest.approx(np.sqrt(16), rel=0.35)


@pytest.mark.parametrize(
    "times",
    [
        ["10", "9", "100"],
        ["2024-02-01", "2023-12-31", "2024-10-01"],
        ["01/02/2024", "31/12/2023", "01/10/2024"],
        pd.to_datetime(["2024", "2023", "2025"]),
    ],
)
def test_times_are_ordered_by_meaning_and_not_by_spelling(times):
    assert_array_equal(time_ranks(times, 3), [1, 0, 2])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": "clinic"}, "groups is 'clinic', but X has only"),
        ({"groups": ROWS % 2, "folds": 2}, "too few groups"),
        ({"groups": ROWS % 6, "folds": KFold(3)}, "both sides"),
        ({"groups": ROWS % 3, "ordered": True}, "use `ordered` alone"),
        ({"ordered": True, "folds": KFold(3)}, "not earlier"),
        ({"ordered": "True"}, "give True, a column's name"),
        ({"ordered": 1}, "give True, a column's name"),
        ({"ordered": ["x", "x"]}, "combine several columns"),
        ({"ordered": np.ones((60, 2))}, "combine several columns"),
        ({"ordered": ROWS[:50]}, "differ in length"),
        ({"ordered": [*ROWS[:59], None]}, "missing value in row 60"),
        ({"ordered": [*ROWS[:59], "soon"]}, "mixes text such as 'soon'"),
        ({"ordered": pd.Series(ROWS, ROWS[::-1])}, "index"),
        ({"groups": pd.Series(ROWS // 6, ROWS[::-1])}, "index"),
        ({"ordered": ROWS // 20}, "3 distinct times"),
        ({"ordered": ["01/02/2024", "02/01/2024"] * 30}, "day-first or month-first"),
        ({"ordered": ["spring", "autumn"] * 30}, "cannot all be read"),
        ({"ordered": True, "y": ROWS > 54}, "both classes"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        every_split(**options)
