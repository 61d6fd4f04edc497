import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet

from lib import linear
from lib.linear._solvers import active_set, homotopy


@pytest.mark.parametrize("name", ["diabetes", "wide"])
@pytest.mark.parametrize("l1_ratio", [0.02, 0.5, 1.0])
def test_paths_match_scikit_learn(name, l1_ratio, request):
    X, y = request.getfixturevalue(name)
    lams = linear.lam_max(X, y, l1_ratio) * np.array([0.1, 0.7, 0.02])
    for fit in linear.elastic_net_path(X, y, lams, l1_ratio):
        peer = ElasticNet(fit.lam, l1_ratio=l1_ratio, tol=1e-13, max_iter=10**6).fit(X, y)
        assert_allclose(fit.coef, peer.coef_, atol=1e-7)
        assert_array_equal(fit.coef == 0, peer.coef_ == 0)


def test_tied_orthogonal_features_are_soft_thresholded():
    X, y = [[1, 0], [-1, 0], [0, 1], [0, -1]], [1, -1, 1, -1]
    assert_allclose(linear.lasso(X, y, 0.25, standardize=False).coef, [0.5, 0.5])
    assert_allclose(linear.lasso_knots(X, y, standardize=False).lams, [0.5, 0.5, 0])


def test_knots_reproduce_efron_and_others(diabetes):
    X, y = diabetes
    knots = linear.lasso_knots(X, y)
    steps = [(event.feature + 1) * (1 if event.enters else -1) for event in knots.events]
    assert steps == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert_allclose(np.abs(knots.coefs[-1]).sum() * np.sqrt(len(y)), 3460.0, atol=0.05)


def test_a_feature_is_exactly_zero_at_its_knot(diabetes):
    knots = linear.lasso_knots(*diabetes)
    again = linear.lasso_path(*diabetes, knots.lams)
    assert_allclose(again.coefs, knots.coefs, atol=1e-9)
    for i, event in enumerate(knots.events):
        assert knots.coefs[i, event.feature] == again.coefs[i, event.feature] == 0


@pytest.mark.parametrize("l1_ratio", [0.3, 1.0])
def test_lam_max_is_the_smallest_that_zeroes_everything(diabetes, l1_ratio):
    top = linear.lam_max(*diabetes, l1_ratio)
    path = linear.elastic_net_path(*diabetes, [top, top * (1 - 1e-6)], l1_ratio)
    assert np.count_nonzero(path.coefs, axis=1).tolist() == [0, 1]


def test_lam_max_needs_an_l1_part(diabetes):
    with pytest.raises(ValueError, match="l1_ratio is 0"):
        linear.lam_max(*diabetes, 0.0)


def test_duplicates_are_picked_by_the_lasso_and_shared_by_the_elastic_net(diabetes):
    X, y = diabetes[0][:, [2, 2, 8]], diabetes[1]
    assert np.count_nonzero(linear.lasso(X, y, 1.0).coef[:2]) == 1
    shared = linear.elastic_net(X, y, 1.0).coef
    assert shared[0] == pytest.approx(shared[1])
    assert shared[0] > 0


@pytest.mark.parametrize("l1_ratio", [0.0, 0.5, 1.0])
def test_no_penalty_is_least_squares(wide, l1_ratio):
    assert_allclose(linear.elastic_net(*wide, 0, l1_ratio).coef, linear.least_squares(*wide).coef)


@pytest.mark.parametrize("l1_ratio", [0.01, 0.5, 1.0])
def test_a_vanishing_penalty_still_chooses_among_exact_fits(wide, l1_ratio):
    small, tiny = (linear.elastic_net(*wide, lam, l1_ratio).coef for lam in [1e-9, 1e-30])
    assert_allclose(tiny, small, atol=1e-7)


def test_degree_15_error_falls_all_the_way_to_least_squares():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 1, 30)
    X, y = x[:, None] ** np.arange(1, 16), np.sin(6 * x) + 0.3 * rng.normal(size=30)
    errors = linear.lasso_path(X, y, 10.0 ** -np.arange(17)).loss(X, y)
    best = np.mean((y - np.polynomial.Legendre.fit(x, y, 15)(x)) ** 2)
    assert np.diff(errors).max() < 1e-4 * best
    assert_allclose(errors[-1], best, rtol=1e-4)


def test_the_default_grid_reaches_a_good_fit_when_y_is_in_large_units(diabetes):
    X, y = diabetes[0], 1e4 * diabetes[1]
    assert linear.elastic_net_path(X, y).loss(X, y)[-1] < 1.01 * linear.least_squares(X, y).loss(
        X, y
    )


def test_a_wrong_answer_is_repaired_or_refused(diabetes, monkeypatch):
    def slightly_off(loss, l1s):
        return exact(loss, l1s) * (1 + 1e-6)

    exact, right = homotopy.interpolate, linear.lasso(*diabetes, 1.0).coef
    monkeypatch.setattr(homotopy, "interpolate", slightly_off)
    assert_allclose(linear.lasso(*diabetes, 1.0).coef, right, rtol=1e-10)
    monkeypatch.setattr(active_set, "interpolate", slightly_off)
    with pytest.raises(ValueError, match="no optimum could be verified at lam=1"):
        linear.lasso(*diabetes, 1.0)


@pytest.mark.parametrize("l1_ratio", [0.0, 1e-4, 1.0])
def test_a_wide_problem_forms_no_square_matrix(l1_ratio):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(15, 3000)), rng.normal(size=15)
    tracemalloc.start()
    linear.elastic_net_path(X, y, [0.1, 1e-10], l1_ratio)
    linear.logistic(X, y > 0, 0.01, l1_ratio)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes
