import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline

from lib import linear


@pytest.mark.parametrize("name", ["diabetes", "wide"])
@pytest.mark.parametrize("lam", [1e-4, 0.3, 1e6])
def test_ridge_matches_scikit_learn(name, lam, request):
    X, y = request.getfixturevalue(name)
    X = X * np.linspace(1, 9, X.shape[1]) + 3
    fit, peer = linear.ridge(X, y, lam, standardize=False), Ridge(len(y) * lam).fit(X, y)
    assert_allclose(fit.coef, peer.coef_, rtol=1e-7)
    assert_allclose(fit.intercept, peer.intercept_, rtol=1e-7)


def test_least_squares_matches_scikit_learn(diabetes):
    assert_allclose(linear.least_squares(*diabetes).coef, LinearRegression().fit(*diabetes).coef_)


def test_wide_least_squares_has_minimum_norm(wide):
    X, y = wide
    assert_allclose(linear.least_squares(X, y).coef, np.linalg.pinv(X, 1e-10) @ y)
    fit = linear.least_squares([[1, 0, 0], [0, 1, 0]], [1, 3])
    assert_allclose([fit.intercept, *fit.coef], [2, -1, 1, 0], atol=1e-12)


def test_minimum_norm_is_measured_on_the_scale_that_is_penalized():
    x = np.array([0.0, 1, 3])
    X = np.column_stack([x, 2 * x])
    assert_allclose(linear.least_squares(X, 10 * x).coef, [5, 2.5])
    assert_allclose(linear.least_squares(X, 10 * x, standardize=False).coef, [2, 4])


def test_a_shifted_copy_is_not_a_new_feature():
    celsius = np.array([20.1, 20.7, 20.3, 20.9, 20.2])
    y = [1, 3, 2, 5, 1]
    both = linear.least_squares(np.column_stack([celsius, celsius + 273.15]), y)
    assert_allclose(both.coef, [np.polyfit(celsius, y, 1)[0] / 2] * 2)


def test_a_column_constant_up_to_round_off_gets_no_weight():
    fit = linear.ridge([[1, 0.3], [2, 0.1 + 0.2], [3, 0.3]], [1, 2, 3], 1.0)
    assert fit.coef[1] == 0
    assert_allclose(fit.predict([[3, 7.0]]), [2.5])


def test_a_small_spread_around_a_large_mean_is_kept():
    assert_allclose(linear.least_squares(1e12 + np.arange(4.0)[:, None], [0, 2, 4, 6]).coef, [2])


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_whose_squares_leave_float64(unit):
    X = unit * np.array([[1.0], [2], [4]])
    assert_allclose(linear.least_squares(X, [1, 2, 4]).coef, [1 / unit])
    with pytest.raises(ValueError, match="X varies on a scale"):
        linear.least_squares(X, [1, 2, 4], standardize=False)


@pytest.mark.parametrize("standardize", [True, False])
def test_raw_powers_fit_as_well_as_an_orthogonal_basis(standardize):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(500, 3500, 30), rng.normal(size=30)
    X = x[:, None] ** np.arange(1, 13)
    fit = linear.least_squares(X, y, standardize=standardize)
    assert_allclose(fit.predict(X), np.polynomial.Legendre.fit(x, y, 12)(x), atol=1e-4)


def test_a_tiny_column_survives_beside_huge_duplicates():
    a, b = np.random.default_rng(0).normal(size=(2, 12))
    fit = linear.least_squares(
        np.column_stack([1e8 * a, 1e8 * a, 1e-8 * b]), a + b, standardize=False
    )
    assert_allclose(fit.coef, [0.5e-8, 0.5e-8, 1e8])


@pytest.mark.parametrize("k", [1, 4, 10])
def test_pcr_matches_scikit_learn(diabetes, k):
    X, y = diabetes
    peer = make_pipeline(PCA(k), LinearRegression()).fit(X, y)
    assert_allclose(linear.pcr(X, y, k).predict(X), peer.predict(X))


def test_pcr_at_its_limits(wide):
    X, y = wide
    assert_allclose(linear.pcr(X, y, 0).predict(X), y.mean())
    assert_allclose(linear.pcr(X, y, 100).coef, linear.least_squares(X, y).coef)
    with pytest.raises(ValueError, match="k is 151"):
        linear.pcr(X, y, 151)


@pytest.mark.parametrize("smallest", [1e-3, 2e-6])
def test_a_fair_penalty_on_dependent_columns_needs_no_svd(categories, smallest, monkeypatch):
    lams = np.geomspace(1e3, smallest, 20)
    by_svd = linear.ridge_path(*categories, [*lams, 0], standardize=False).coefs[:-1]
    monkeypatch.delitem(linear.ridge_path.__globals__, "decompose")
    coefs = linear.ridge_path(*categories, lams, standardize=False).coefs
    assert (np.abs(coefs - by_svd).max(axis=1) < 1e-11 * np.abs(by_svd).max(axis=1)).all()
    assert not coefs[:, -1].any()
