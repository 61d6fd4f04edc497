import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lib import linear
from lib.linear._solvers import log_loss_paths

LINE = np.arange(4.0)[:, None]


@pytest.mark.parametrize(("columns", "lam"), [(30, 1e-4), (30, 1.0), (2, 0.0)])
def test_l2_matches_scikit_learn(cancer, columns, lam):
    X, y = cancer[0][:, :columns], cancer[1]
    C = 1 / (len(y) * lam) if lam else 1e300
    peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    fit = linear.logistic(X, y, lam)
    assert_allclose(fit.coef, peer.coef_[0], rtol=1e-7)
    assert_allclose(fit.probability(X), peer.predict_proba(X)[:, 1], atol=1e-8)
    assert_allclose(fit.loss(X, y), log_loss(y, peer.predict_proba(X)))


@pytest.mark.parametrize("l1_ratio", [0.5, 1.0])
def test_l1_matches_scikit_learn(diabetes, l1_ratio):
    X, y = diabetes[0], diabetes[1] > 140
    peer = LogisticRegression(
        C=1 / (len(y) * 0.05), l1_ratio=l1_ratio, solver="saga", tol=1e-11, random_state=0
    ).fit(X, y)
    fit = linear.logistic(X, y, 0.05, l1_ratio)
    assert_allclose(fit.coef, peer.coef_[0], atol=1e-7)
    assert_array_equal(fit.coef == 0, peer.coef_[0] == 0)


@pytest.mark.parametrize("l1_ratio", [0.0, 1.0])
@pytest.mark.parametrize("lam", [1e9, 1e308])
def test_the_intercept_is_not_penalized(l1_ratio, lam):
    assert_allclose(linear.logistic(LINE, [1, 0, 1, 1], lam, l1_ratio).intercept, np.log(3))


def test_the_sparse_path_starts_at_lam_max(cancer):
    path = linear.logistic_path(*cancer, l1_ratio=1.0)
    assert_allclose(path.lams[0], linear.lam_max(*cancer))
    assert not path.coefs[0].any()
    assert path.coefs[1].any()


@pytest.mark.parametrize("l1_ratio", [0.0, 1.0])
def test_separable_classes_need_a_penalty(cancer, l1_ratio):
    quasi = [[0], [1], [1], [2]], [0, 0, 1, 1]
    slanted = [[0, 2], [0, 2], [2, 0], [2, 0], [0.5, 0.5], [1.5, 1.5]], [0, 1, 0, 1, 0, 1]
    for X, y in [cancer, ([[-1], [1]], [0, 1]), quasi, slanted]:
        with pytest.raises(linear.NoOptimumError, match=r"are separable.*positive lam"):
            linear.logistic(X, y, 0.0, l1_ratio)


def test_a_far_away_example_is_not_separation():
    near = linear.logistic(LINE, [0, 1, 0, 1], 0.0)
    assert_allclose(linear.logistic([*LINE, [500]], [0, 1, 0, 1, 1], 0.0).coef, near.coef)


@pytest.mark.parametrize("lam", [1e-8, 1e-40])
def test_separable_classes_converge_under_a_tiny_penalty(cancer, lam):
    X, y = cancer
    fit, signs = linear.logistic(X, y, lam), 2 * y - 1
    assert_allclose((signs * expit(-signs * fit.score(X))) @ X / len(y), lam * fit.coef, rtol=1e-4)
    assert_array_equal(fit.predict(X), y)


@pytest.mark.parametrize(
    "y",
    [
        ["no", "no", "yes", "yes"],
        [False, False, True, True],
        [-1, -1, 7, 7],
        [0, 0, "sick", "sick"],
        pd.Series(["a", "a", "b", "b"]),
        pd.Categorical(["a", "a", "b", "b"], categories=["unused", "b", "a"]),
        pd.array([False, False, True, True], dtype="boolean"),
    ],
)
def test_labels_of_any_type(y):
    fit = linear.logistic(LINE, y, 0.1)
    assert list(fit.predict(LINE)) == list(y)
    assert_allclose(fit.coef, linear.logistic(LINE, [0, 0, 1, 1], 0.1).coef)
    assert_allclose(fit.loss(LINE[2:], y[2:]), -np.log(fit.probability(LINE[2:])).mean())


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 1, 1, 1], "exactly two classes, but has 1"),
        ([0, 1, 2, 1], "exactly two classes, but has 3"),
        ([0, 1, np.nan, 1], "missing label at position 2"),
        (["a", np.nan, "a", np.nan], "missing label at position 1"),
        (pd.Categorical(["a", "b", None, "a"]), "missing label"),
        ([0, 0, np.inf, np.inf], "infinite"),
        ([0, 1, 1], "differ in length"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        linear.logistic(LINE, y, 0.1)


def test_loss_refuses_an_unseen_label():
    with pytest.raises(ValueError, match="label 'c'"):
        linear.logistic(LINE, list("aabb"), 0.1).loss(LINE, list("aabc"))


@pytest.mark.parametrize("rows", [110, 400])
@pytest.mark.parametrize("l1_ratio", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("lams", [np.logspace(1, -6, 22), [1e-4], [1e-3, 1, 1e-3, 0.9, 1e-2]])
def test_many_dependent_columns_meet_the_optimality_conditions(categories, rows, l1_ratio, lams):
    X, y = categories[0][:rows], categories[1][:rows] > np.median(categories[1])
    path = linear.logistic_path(X, y, lams, l1_ratio, standardize=False)
    assert_array_equal(path.lams, lams)
    for fit in path:
        residual, w = y - fit.probability(X), fit.coef
        slope = (residual @ X / rows) / fit.lam - (1 - l1_ratio) * w
        assert abs(residual.mean()) < 1e-10
        assert_allclose(slope[w != 0], l1_ratio * np.sign(w[w != 0]), atol=1e-7)
        assert (np.abs(slope[w == 0]) <= l1_ratio + 1e-7).all()
        assert w[-1] == 0


def test_plain_separation_needs_no_linear_program(categories, cancer, monkeypatch):
    monkeypatch.delattr(log_loss_paths, "separable")
    for X, y in [cancer, (categories[0], categories[1] > np.median(categories[1]))]:
        with pytest.raises(linear.NoOptimumError, match="are separable"):
            linear.logistic(X, y, 0.0)


def test_a_sparse_path_through_near_copies_whose_weights_cancel():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(130, 1)) + 1e-6 * rng.normal(size=(130, 60))
    y = X[:, 0] + 3 * rng.normal(size=130) > 0
    losses = linear.logistic_path(X, y, np.logspace(-4, -11, 18), 1.0).loss(X, y)
    assert (np.diff(losses) < 0).all()
