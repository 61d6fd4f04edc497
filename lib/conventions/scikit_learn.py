"""scikit-learn's linear models: `alpha` in two different scales, and `C`."""

from collections.abc import Mapping

from lib.conventions.entry import Convention, Facts, Keywords, Penalty, reciprocal
from lib.conventions.settings import (
    Restriction,
    Settings,
    Vocabulary,
    all_equal,
    is_off,
    is_on,
    is_uniform,
    positive_or_infinite,
    read,
    unset_or,
)
from lib.validation import fraction

_AS_GIVEN = "X is penalized as given, so scale it first; the intercept is free; no sample weights"

_SOLVING = ("max_iter", "tol", "random_state")
_LOGISTIC_SOLVING = (*_SOLVING, "dual", "intercept_scaling", "n_jobs", "verbose", "warm_start")
_INTERCEPT = {"fit_intercept": Restriction("constrains the fit", is_on)}
_CONSTRAINTS = _INTERCEPT | {"positive": Restriction("constrains the fit", is_off)}
# A summed loss grows with the rows' weights. The lasso's is a weighted mean, and does not.
_IN_A_SUM = {"sample_weight": Restriction("changes the loss", unset_or(all_equal(1)))}
_IN_A_MEAN = {"sample_weight": Restriction("changes the loss", unset_or(is_uniform))}
_COORDINATE_DESCENT = Vocabulary(
    ("alpha", "l1_ratio", "copy_X", "precompute", "selection", "warm_start", *_SOLVING),
    _CONSTRAINTS | _IN_A_MEAN,
)


def from_lasso(settings: Settings, facts: Facts) -> Penalty:
    """λ = alpha, unless the settings are an elastic net's."""
    if not all_equal(1)(settings.get("l1_ratio", 1)):
        raise ValueError("settings has an l1_ratio below 1, so its source is 'sklearn.ElasticNet'")
    return Penalty(read(settings, "alpha"), 1.0)


def to_logistic(lam: float, facts: Facts) -> Keywords:
    """Dividing C Σ loss + penalty by Cn leaves the mean loss and λ = 1/(Cn)."""
    # With no penalty there is nothing to mix, and scikit-learn warns about a mixture.
    l1_ratio = facts["l1_ratio"] if "l1_ratio" in facts.known and lam > 0 else 0.0
    # liblinear handles L1 too, but it penalizes the intercept.
    solver = "saga" if l1_ratio > 0 else "lbfgs"
    return {"C": reciprocal(facts["n"] * lam), "l1_ratio": l1_ratio, "solver": solver}


def from_logistic(settings: Settings, facts: Facts) -> Penalty:
    """λ = 1/(Cn). As in scikit-learn, `penalty` overrules `l1_ratio`, and if None, C as well."""
    penalty = settings.get("penalty", "deprecated")
    if penalty is None:
        return Penalty(0.0, 0.0)
    if penalty in ("l1", "l2"):
        l1_ratio = float(penalty == "l1")
    elif penalty == "deprecated" and settings.get("l1_ratio") is None:
        l1_ratio = 0.0
    elif penalty in ("deprecated", "elasticnet"):
        l1_ratio = read(settings, "l1_ratio", fraction)
    else:
        raise ValueError(f"penalty must be 'l1', 'l2', 'elasticnet' or None, not {penalty!r}")
    return Penalty(1 / (read(settings, "C", positive_or_infinite) * facts["n"]), l1_ratio)


def _counts_classes_once(weights: Mapping[object, float] | str | None) -> bool:
    if isinstance(weights, Mapping):
        return all(map(all_equal(1), weights.values()))
    return weights is None


RIDGE = Convention(
    name="sklearn.Ridge",
    objective="Σ (y − ŷ)² + alpha ‖w‖₂²",
    rule="alpha = nλ",
    assumes=f"squared errors are summed, with no ½; {_AS_GIVEN}",
    needs="n",
    forward=lambda lam, facts: {"alpha": facts["n"] * lam},
    back=lambda settings, facts: Penalty(read(settings, "alpha") / facts["n"], 0.0),
    loss="squared",
    l1_ratio=0.0,
    vocabulary=Vocabulary(("alpha", "copy_X", "solver", *_SOLVING), _CONSTRAINTS | _IN_A_SUM),
)

LASSO = Convention(
    name="sklearn.Lasso",
    objective="(1/2n) Σ (y − ŷ)² + alpha ‖w‖₁",
    rule="alpha = λ",
    assumes=f"the book's own objective; {_AS_GIVEN}",
    needs="nothing",
    forward=lambda lam, facts: {"alpha": lam},
    back=from_lasso,
    loss="squared",
    l1_ratio=1.0,
    vocabulary=_COORDINATE_DESCENT,
)

ELASTIC_NET = Convention(
    name="sklearn.ElasticNet",
    objective="(1/2n) Σ (y − ŷ)² + alpha [l1_ratio ‖w‖₁ + (1 − l1_ratio)/2 ‖w‖₂²]",
    rule="alpha = λ, l1_ratio = ρ",
    assumes=f"the book's own objective; {_AS_GIVEN}",
    needs="l1_ratio",
    forward=lambda lam, facts: {"alpha": lam, "l1_ratio": facts["l1_ratio"]},
    back=lambda settings, facts: Penalty(
        read(settings, "alpha"), read(settings, "l1_ratio", fraction)
    ),
    loss="squared",
    vocabulary=_COORDINATE_DESCENT,
)

LOGISTIC = Convention(
    name="sklearn.LogisticRegression",
    objective="C Σ log loss + l1_ratio ‖w‖₁ + (1 − l1_ratio)/2 ‖w‖₂²",
    rule="C = 1/(nλ), l1_ratio = ρ",
    assumes=(
        "log losses of two classes are summed; the solver is not liblinear, and runs to "
        f"convergence, for which saga often needs a larger max_iter; {_AS_GIVEN}"
    ),
    needs="n; l1_ratio unless it is 0, the default both there and in linear.logistic",
    forward=to_logistic,
    back=from_logistic,
    loss="log",
    vocabulary=Vocabulary(
        ("C", "l1_ratio", "penalty", *_LOGISTIC_SOLVING),
        {
            **_INTERCEPT,
            **_IN_A_SUM,
            "class_weight": Restriction("changes the loss", _counts_classes_once),
            "solver": Restriction(
                "penalizes the intercept, unlike 'lbfgs' and 'saga'",
                lambda solver: solver != "liblinear",
            ),
        },
    ),
)
