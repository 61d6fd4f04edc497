import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.preprocessing import scale

from lib import linear
from lib.conventions import TARGETS, convert, convert_back, describe

TIGHT = {"tol": 1e-12, "max_iter": 100_000}


@pytest.fixture(scope="module")
def diabetes():
    X, y = load_diabetes(return_X_y=True)
    return scale(X), y


@pytest.fixture(scope="module")
def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return scale(X[:, [0, 1, 4, 8, 9, 11]]), y


def ours(fit):
    return np.append(fit.intercept, fit.coef)


def theirs(model):
    return np.append(model.intercept_, model.coef_)


def weight_gap(model, fit):
    return np.abs(model.coef_ - fit.coef).max() / np.abs(fit.coef).max()


@pytest.mark.parametrize("lam", [0, 0.01, 1, 100])
def test_ridge(diabetes, lam):
    X, y = diabetes
    model = Ridge(**convert(lam, to="sklearn.Ridge", n=len(y))).fit(X, y)
    assert_allclose(theirs(model), ours(linear.ridge(X, y, lam)), atol=1e-9)


def test_unscaled_columns_are_penalized_as_given(diabetes):
    X, y = diabetes[0] * np.arange(1, 11) + 5, diabetes[1]
    model = Ridge(**convert(1, to="sklearn.Ridge", n=len(y))).fit(X, y)
    assert_allclose(theirs(model), ours(linear.ridge(X, y, 1, standardize=False)), atol=1e-9)


@pytest.mark.filterwarnings("ignore:With alpha=0")
@pytest.mark.parametrize("lam", [0, 0.1, 5])
def test_lasso(diabetes, lam):
    X, y = diabetes
    model = Lasso(**convert(lam, to="sklearn.Lasso"), **TIGHT).fit(X, y)
    assert_allclose(theirs(model), ours(linear.lasso(X, y, lam)), atol=1e-6)


@pytest.mark.parametrize("l1_ratio", [0.2, 0.9, 1])
def test_elastic_net(diabetes, l1_ratio):
    X, y = diabetes
    model = ElasticNet(**convert(2, to="sklearn.ElasticNet", l1_ratio=l1_ratio), **TIGHT).fit(X, y)
    assert_allclose(theirs(model), ours(linear.elastic_net(X, y, 2, l1_ratio)), atol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lam", [0, 0.03])
@pytest.mark.parametrize("l1_ratio", [0, 0.4, 1])
def test_logistic(cancer, lam, l1_ratio):
    X, y = cancer
    settings = convert(lam, to="sklearn.LogisticRegression", n=len(y), l1_ratio=l1_ratio)
    model = LogisticRegression(**settings, **TIGHT, random_state=0).fit(X, y)
    assert_allclose(theirs(model), ours(linear.logistic(X, y, lam, l1_ratio)), atol=1e-5)


def test_logistic_has_the_default_penalty_of_linear_logistic(cancer):
    X, y = cancer
    model = LogisticRegression(**convert(0.03, to="sklearn.LogisticRegression", n=len(y)), **TIGHT)
    assert_allclose(theirs(model.fit(X, y)), ours(linear.logistic(X, y, 0.03)), atol=1e-5)


def test_unconverted_lam_gives_another_model(diabetes, cancer):
    assert weight_gap(Ridge(alpha=1).fit(*diabetes), linear.ridge(*diabetes, 1)) > 0.05
    for C in (0.03, 1 / 0.03):
        assert (
            weight_gap(LogisticRegression(C=C).fit(*cancer), linear.logistic(*cancer, 0.03)) > 0.05
        )


def test_liblinear_penalizes_the_intercept(cancer):
    X, y = cancer
    settings = convert(0.1, to="sklearn.LogisticRegression", n=len(y)) | {"solver": "liblinear"}
    model = LogisticRegression(**settings, **TIGHT).fit(X, y)
    assert model.intercept_[0] < 0.8 * linear.logistic(X, y, 0.1).intercept


def minimizer(objective, X):
    options = {"xtol": 1e-10, "ftol": 1e-15}
    return optimize.minimize(
        objective, np.zeros(X.shape[1] + 1), method="Powell", options=options
    ).x


@pytest.mark.parametrize(
    ("target", "prior", "l1_ratio"),
    [("prior.gaussian", stats.norm, 0), ("prior.laplace", stats.laplace, 1)],
)
class TestPosteriorMode:
    def test_squared_loss(self, diabetes, target, prior, l1_ratio):
        X, y = diabetes[0][:, :4], diabetes[1]
        belief = prior(**convert(2, to=target, n=len(y), noise_sd=54))

        def surprise(v):
            return -stats.norm.logpdf(y, v[0] + X @ v[1:], 54).sum() - belief.logpdf(v[1:]).sum()

        fit = linear.elastic_net(X, y, 2, l1_ratio)
        assert_allclose(minimizer(surprise, X), ours(fit), atol=1e-4)

    def test_log_loss(self, cancer, target, prior, l1_ratio):
        X, y = cancer[0][:, :3], cancer[1]
        belief = prior(**convert(0.03, to=target, n=len(y), loss="log"))

        def surprise(v):
            log_likelihood = special.log_expit((2 * y - 1) * (v[0] + X @ v[1:])).sum()
            return -log_likelihood - belief.logpdf(v[1:]).sum()

        fit = linear.logistic(X, y, 0.03, l1_ratio)
        assert_allclose(minimizer(surprise, X), ours(fit), atol=1e-4)


def test_ng_normal_equation(diabetes):
    X, y = diabetes
    design = np.column_stack([np.ones(len(y)), X])
    penalty = convert(0.5, to="ng", n=len(y))["lambda_"] * np.diag([0] + [1] * X.shape[1])
    theta = np.linalg.solve(design.T @ design + penalty, design.T @ y)
    assert_allclose(theta, ours(linear.ridge(X, y, 0.5)), atol=1e-9)


def test_ng_logistic_cost(cancer):
    X, y = cancer
    m = len(y)

    def cost(theta, lambda_):
        z = theta[0] + X @ theta[1:]
        return np.mean(np.logaddexp(0, z) - y * z) + lambda_ / (2 * m) * theta[1:] @ theta[1:]

    theta = minimizer(lambda theta: cost(theta, **convert(0.03, to="ng", n=m)), X)
    assert_allclose(theta, ours(linear.logistic(X, y, 0.03)), atol=1e-5)


@pytest.mark.parametrize("target", TARGETS)
@given(
    lam=st.just(0.0) | st.floats(1e-9, 1e9),
    l1_ratio=st.sampled_from([0.0, 1.0]) | st.floats(0.001, 0.999),
    loss=st.sampled_from(["squared", "log"]),
    n=st.integers(1, 10**7),
    sd=st.floats(1e-3, 1e5),
)
def test_there_and_back(target, lam, l1_ratio, loss, n, sd):
    entry = describe(target)
    l1_ratio = l1_ratio if entry.l1_ratio is None else entry.l1_ratio
    facts = {"n": n, "loss": entry.loss or loss, "sd_y": sd, "noise_sd": sd / 3}
    back = convert_back(convert(lam, target, l1_ratio=l1_ratio, **facts), target, **facts)
    assert back.lam == pytest.approx(lam, rel=1e-8, abs=0)
    assert lam == 0 or back.l1_ratio == pytest.approx(l1_ratio, rel=1e-8)


def test_back_from_an_estimators_parameters(diabetes, cancer):
    cases = [(model, diabetes, linear.elastic_net) for model in (Ridge, Lasso, ElasticNet)]
    for estimator, (X, y), solve in [*cases, (LogisticRegression, cancer, linear.logistic)]:
        model = estimator(**TIGHT).fit(X, y)
        penalty = convert_back(model.get_params(), f"sklearn.{estimator.__name__}", n=len(y))
        assert_allclose(ours(solve(X, y, *penalty)), theirs(model), atol=1e-5)


def test_no_penalty_is_an_infinite_setting():
    assert convert(0, to="sklearn.LogisticRegression", n=5)["C"] == math.inf
    assert convert(0, to="prior.gaussian", n=5, noise_sd=2) == {"scale": math.inf}
    assert convert(0, to="prior.laplace", n=5, loss="log") == {"scale": math.inf}


def test_glmnet_needs_no_sd_where_it_cancels():
    for facts in ({"loss": "squared", "l1_ratio": 1}, {"loss": "log", "l1_ratio": 0.5}):
        settings = convert(0.3, to="glmnet", **facts)
        assert (settings["lambda"], settings["alpha"]) == (0.3, facts["l1_ratio"])
        assert convert_back(settings, "glmnet") == (0.3, facts["l1_ratio"])


@pytest.mark.parametrize(
    ("target", "facts", "missing"),
    [
        ("sklearn.Ridge", {}, "n"),
        ("sklearn.ElasticNet", {"n": 9}, "l1_ratio"),
        ("sklearn.LogisticRegression", {}, "n"),
        ("glmnet", {"l1_ratio": 1}, "loss"),
        ("glmnet", {"loss": "log"}, "l1_ratio"),
        ("glmnet", {"loss": "squared", "l1_ratio": 0.5}, "sd_y"),
        ("pytorch", {}, "loss"),
        ("keras", {"loss": "log"}, "l1_ratio"),
        ("keras", {"l1_ratio": 0}, "loss"),
        ("prior.gaussian", {"n": 9}, "loss"),
        ("prior.gaussian", {"n": 9, "loss": "squared"}, "noise_sd"),
        ("prior.laplace", {"noise_sd": 1}, "n"),
        ("ng", {}, "n"),
    ],
)
def test_asks_instead_of_guessing(target, facts, missing):
    with pytest.raises(ValueError, match=f"{target} needs {missing}="):
        convert(0.1, to=target, **facts)
    assert missing in describe(target).needs


@pytest.mark.parametrize(
    ("target", "facts"),
    [
        ("sklearn.Ridge", {"l1_ratio": 0.5}),
        ("sklearn.Ridge", {"loss": "log"}),
        ("sklearn.Lasso", {"l1_ratio": 0}),
        ("sklearn.ElasticNet", {"loss": "log"}),
        ("sklearn.LogisticRegression", {"loss": "squared"}),
        ("pytorch", {"l1_ratio": 1}),
        ("prior.gaussian", {"l1_ratio": 1}),
        ("prior.laplace", {"l1_ratio": 0.5}),
        ("ng", {"l1_ratio": 0.1}),
    ],
)
def test_refuses_what_the_target_cannot_express(target, facts):
    with pytest.raises(ValueError, match=f"{target} cannot express {next(iter(facts))}="):
        convert(0.1, to=target, n=9, **facts)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("lam", -1),
        ("lam", math.nan),
        ("lam", [1, 2]),
        ("n", 0),
        ("n", 2.5),
        ("l1_ratio", 1.5),
        ("loss", "mse"),
        ("sd_y", 0),
        ("noise_sd", -1),
    ],
)
def test_bad_input_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        convert(**{"lam": 1, "to": "sklearn.Ridge", "n": 9, name: value})


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        ("sklearn.Ridge", 1.0, "must be a dict"),
        ("sklearn.Ridge", {"C": 1}, "no 'alpha'"),
        ("sklearn.Lasso", {"alpha": -1}, "alpha is negative"),
        ("sklearn.ElasticNet", {"alpha": 1}, "no 'l1_ratio'"),
        ("sklearn.LogisticRegression", {"C": 0}, "C must be positive"),
        ("sklearn.LogisticRegression", {"C": 1, "solver": "liblinear"}, "intercept"),
        ("sklearn.LogisticRegression", {"C": 1, "class_weight": "balanced"}, "class_weight"),
        ("sklearn.LogisticRegression", {"C": 1, "penalty": "l0"}, "penalty must be"),
        ("glmnet", {"lambda": 1, "alpha": 1}, "needs loss="),
        ("glmnet", {"lambda": 1, "alpha": 0, "family": "gaussian"}, "needs sd_y="),
        ("glmnet", {"lambda": 1, "alpha": 1, "family": "poisson"}, "family must be"),
        ("pytorch", {"weight_decay": 1, "decoupled_weight_decay": True}, "AdamW"),
        ("keras", {"weight_decay": 1}, "neither 'l1' nor 'l2'"),
    ],
)
def test_the_way_back_refuses(source, settings, message):
    with pytest.raises(ValueError, match=message):
        convert_back(settings, source, n=9)


def test_the_way_back_refuses_a_loss_that_contradicts_the_family():
    with pytest.raises(ValueError, match="contradicts"):
        convert_back({"lambda": 1, "alpha": 1, "family": "gaussian"}, "glmnet", loss="log")


def test_unknown_target_lists_the_known_ones():
    with pytest.raises(ValueError, match="unknown target 'xgboost'") as refusal:
        convert(1, to="xgboost")
    assert all(target in str(refusal.value) for target in TARGETS)


@pytest.mark.parametrize("target", TARGETS)
def test_each_entry_prints_its_objective_and_scaling(target):
    entry = describe(target)
    assert entry.objective in str(entry)
    assert "as given" in str(entry)


@pytest.mark.parametrize(
    ("settings", "source", "message"),
    [
        ({"alpha": 1, "fit_intercept": False}, "sklearn.Ridge", "fit_intercept=False"),
        ({"C": 1, "fit_intercept": False}, "sklearn.LogisticRegression", "fit_intercept=False"),
        ({"alpha": 1, "l1_ratio": 0.5, "positive": True}, "sklearn.ElasticNet", "positive=True"),
        ({"alpha": 1, "l1_ratio": 0.5}, "sklearn.Lasso", "sklearn.ElasticNet"),
    ],
)
def test_settings_of_another_problem_have_no_lam(settings, source, message):
    with pytest.raises(ValueError, match=message):
        convert_back(settings, source, n=10)
