"""Which of a library's settings `convert_back` refuses, and which it lets pass."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, svm

from lib import linear
from lib.conventions import TARGETS, convert, convert_back, describe

RIDGE, LASSO, NET, LOGISTIC = TARGETS[:4]


class Tensor:
    """Like PyTorch's: one number that is neither a float nor an array."""

    def __init__(self, number):
        self.number = number

    def __float__(self):
        return self.number


def back(source, changes):
    facts = {"n": 10, "loss": describe(source).loss or "squared", "sd_y": 2, "noise_sd": 3}
    settings = convert(0.5, source, l1_ratio=describe(source).l1_ratio or 0, **facts)
    return convert_back(settings | changes, source, **facts)


@pytest.mark.parametrize(
    ("source", "key", "harmless", "harmful"),
    [
        ("glmnet", "intercept", [True, np.True_, 1], [False, 0, "FALSE"]),
        ("glmnet", "penalty.factor", [[1, 1], np.full(3, 2.5)], [[0, 1], [0, 0], [np.inf] * 2]),
        ("glmnet", "penalty_factor", [[1, 1]], [[1, 2]]),
        ("glmnet", "weights", [None, [3, 3]], [[1, 2]]),
        ("glmnet", "offset", [None, [0, 0]], [[0, 1]]),
        ("glmnet", "lower.limits", [-np.inf, [-np.inf] * 2], [0, [-np.inf, -1]]),
        ("glmnet", "upper_limits", [np.inf], [5]),
        ("glmnet", "exclude", [None, []], [1, [2, 3], len]),
        ("glmnet", "relax", [False], [True]),
        ("glmnet", "family", ["gauss"], ["mgaussian", "cox", "", None]),
        ("glmnet", "lambda", [[1.0]], [[1.0, 0.5], None, "1"]),
        ("glmnet", "lambda_", [], [1.0]),
        ("glmnet", "type.gaussian", ["naive"], []),
        ("glmnet", "thresh", [1e-12], []),
        (RIDGE, "alpha", [np.array([5.0]), np.float32(5), [5, 5], np.array(5)], [[5, 6], []]),
        (RIDGE, "fit_intercept", [np.True_], [np.False_]),
        (RIDGE, "sample_weight", [None, [1, 1]], [[2, 2]]),
        (RIDGE, "l1_ratio", [], [0.5]),
        (LASSO, "sample_weight", [[2, 2]], [[1, 2]]),
        (NET, "positive", [False], [True]),
        (LOGISTIC, "class_weight", [None, {}, {"a": 1, "b": 1.0}], ["balanced", {0: 1, 1: 2}]),
        (LOGISTIC, "penalty", ["l2", "elasticnet"], ["ridge"]),
        (LOGISTIC, "l1_ratio", [None], [2]),
        ("pytorch", "lr", [Tensor(0.1)], []),
        ("pytorch", "weight_decay", [Tensor(1.0)], [Tensor(-1.0)]),
        ("pytorch", "maximize", [False], [True]),
        ("pytorch", "lambd", [0], [1e-4]),
        ("pytorch", "beta2_decay", [], [-0.8]),
        ("keras", "l1", [None], [-1]),
        ("keras", "weight_decay", [], [0.1]),
        ("prior.gaussian", "loc", [0, [0, 0]], [1]),
        ("prior.laplace", "loc", [0.0], [[0, 1]]),
        *((source, "misspelt", [], [1]) for source in TARGETS),
    ],
)
def test_a_setting_passes_only_with_values_that_leave_the_problem(source, key, harmless, harmful):
    for value in harmless:
        assert back(source, {key: value}) == pytest.approx((0.5, back(source, {}).l1_ratio))
    for value in harmful:
        with pytest.raises(ValueError, match=re.escape(key)):
            back(source, {key: value})


@pytest.mark.parametrize(
    ("estimator", "source", "message"),
    [
        (linear_model.Lasso, RIDGE, "'precompute'.*settings of sklearn.Lasso"),
        (linear_model.Ridge, LASSO, "'solver'.*settings of sklearn.Ridge"),
        (linear_model.RidgeClassifier, RIDGE, "'class_weight'"),
        (linear_model.HuberRegressor, RIDGE, "'epsilon'"),
        (linear_model.PoissonRegressor, RIDGE, "'warm_start'"),
        (linear_model.QuantileRegressor, LASSO, "'quantile'"),
        (linear_model.SGDRegressor, NET, "'loss'"),
        (svm.LinearSVC, LOGISTIC, "'loss'"),
    ],
)
def test_another_estimators_parameters_are_refused(estimator, source, message):
    with pytest.raises(ValueError, match=message):
        convert_back(estimator().get_params(), source, n=10)


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::UserWarning")
@pytest.mark.parametrize("penalty", ["l1", "l2", "elasticnet", None])
def test_penalty_overrules_l1_ratio_as_it_does_in_scikit_learn(penalty):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((60, 3))
    y = X[:, 0] + rng.standard_normal(60) > 0
    model = linear_model.LogisticRegression(
        penalty=penalty,
        C=0.3,
        l1_ratio=0.4,
        solver="saga",
        tol=1e-10,
        max_iter=9999,
        random_state=0,
    ).fit(X, y)
    found = convert_back(model.get_params(), LOGISTIC, n=60)
    assert_allclose(
        linear.logistic(X, y, *found, standardize=False).coef, model.coef_[0], atol=1e-6
    )


def test_a_whole_parameter_group_may_hold_keys_of_its_own():
    assert back("pytorch", {"params": [], "name": "weights"}).lam == 0.5


def test_no_decay_is_no_penalty_even_if_decoupled():
    assert back("pytorch", {"weight_decay": 0, "decoupled_weight_decay": True}).lam == 0
