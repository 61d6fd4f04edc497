from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lib import linear
from lib.linear._solvers import branch_and_bound


def error(X, y, columns):
    A = np.column_stack([np.ones(len(y)), X[:, list(columns)]])
    return np.mean((y - A @ np.linalg.lstsq(A, y)[0]) ** 2)


@pytest.mark.parametrize("k", range(11))
def test_best_subset_matches_enumeration(diabetes, k):
    best = min(combinations(range(10), k), key=lambda columns: error(*diabetes, columns))
    fit = linear.best_subset(*diabetes, k)
    assert fit.features == best == tuple(np.flatnonzero(fit.coef))
    assert_allclose(fit.loss(*diabetes), error(*diabetes, best))


def test_best_subset_of_25_finds_the_largest_of_nearly_equal_weights():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 25))
    X = np.linalg.qr(X - X.mean(axis=0))[0]
    w = 1 + 0.01 * rng.permutation(25)
    assert set(linear.best_subset(X, X @ w, 7).features) == set(np.argsort(w)[-7:])


def test_a_search_split_into_batches_beats_the_greedy_choice(diabetes, monkeypatch):
    whole = linear.best_subset(*diabetes, 5)
    monkeypatch.setattr(branch_and_bound, "BATCH_FLOATS", 10)
    assert linear.best_subset(*diabetes, 5).features == whole.features
    assert whole.loss(*diabetes) < linear.forward_selection(*diabetes, 5).loss(*diabetes)


def test_forward_selection_adds_the_most_useful_feature_each_time(diabetes):
    chosen = []
    for _ in range(10):
        others = set(range(10)) - set(chosen)
        chosen.append(min(others, key=lambda j: error(*diabetes, [*chosen, j])))
    assert linear.forward_selection(*diabetes, 10).features == tuple(chosen)


def test_forward_selection_stops_at_the_rank(wide):
    fit = linear.forward_selection(*wide, 50)
    assert len(fit.features) == 19
    assert_allclose(fit.predict(wide[0]), wide[1])


@pytest.mark.parametrize(
    ("k", "cause"), [(10, "past the limit"), (151, "only 150"), (1.5, "whole")]
)
def test_best_subset_refuses(wide, k, cause):
    with pytest.raises(ValueError, match=cause):
        linear.best_subset(*wide, k)


def timestamps(n, gap):
    """When n events start and end, beside two other columns. y follows their duration."""
    rng = np.random.default_rng(0)
    start = 1.7e9 + rng.uniform(0, 3e7, n)
    end = start + rng.exponential(gap, n)
    X = np.column_stack([start, end, rng.normal(size=(n, 2))])
    return X, (end - start) / gap + 0.1 * X[:, 2] + 0.1 * rng.normal(size=n)


@pytest.mark.parametrize(("n", "gap"), [(1_000, 1e-5), (100_000, 1e-4), (400_000, 1e-3)])
def test_close_columns_stay_distinct_however_many_the_rows(n, gap):
    X, y = timestamps(n, gap)
    assert linear.best_subset(X, y, 2).features == (0, 1)
    assert linear.best_subset(X, y, 3).features == (0, 1, 2)
    for fit in (linear.forward_selection(X, y, 4), linear.lasso(X, y, 1e-10 * gap)):
        assert fit.loss(X, y) < 0.02 * y.var()


def test_a_coarse_column_does_not_blur_the_others():
    X, y = timestamps(200, 1.0)
    X[:, 3] += 1e12
    assert linear.best_subset(X, y, 2).features == (0, 1)


@pytest.mark.parametrize("seed", range(10))
def test_best_subset_never_fits_the_round_off_of_a_dependent_column(seed):
    rng = np.random.default_rng(seed)
    a, b, c, d, e, y = rng.normal(size=(6, 30))
    X = np.column_stack([a, a + 273.15, a + 1e-6 * b, b, c, d, 0.1 * c - 0.7 * d, e])
    for k in (2, 3, 4):
        fit = linear.best_subset(X, y, k)
        for dependent in ({0, 1}, {0, 2, 3}, {1, 2, 3}, {4, 5, 6}):
            assert not dependent <= set(fit.features)
