"""R's glmnet: the book's objective, except that its Gaussian family rescales y."""

import math

import numpy as np

from lib.conventions.entry import Convention, Facts, Keywords, Penalty
from lib.conventions.settings import (
    Restriction,
    Settings,
    Vocabulary,
    all_equal,
    is_off,
    is_on,
    is_uniform,
    read,
    unset_or,
)
from lib.validation import fraction

_FAMILIES = {"squared": "gaussian", "log": "binomial"}

# These choose the path, the algorithm or cv.glmnet's folds. None moves the minimum at a given λ.
_FREE = """
    x y family alpha lambda standardize nlambda lambda.min.ratio dfmax pmax thresh maxit control
    trace.it type.gaussian type.logistic type.multinomial standardize.response
    type.measure nfolds foldid alignment grouped keep parallel gamma
""".split()  # noqa: SIM905
_RESTRICTED = {
    "intercept": Restriction("constrains the fit", is_on),
    # glmnet rescales both of these to a fixed sum.
    "penalty.factor": Restriction("penalizes the weights unequally", unset_or(is_uniform)),
    "weights": Restriction("counts the rows unequally", unset_or(is_uniform)),
    "offset": Restriction("adds to the predictions", is_off),
    "lower.limits": Restriction("bounds the weights", all_equal(-math.inf)),
    "upper.limits": Restriction("bounds the weights", all_equal(math.inf)),
    "exclude": Restriction(
        "leaves features out", lambda kept_out: kept_out is None or not np.size(kept_out)
    ),
    "relax": Restriction("refits without the penalty", is_off),
}


def to_glmnet(lam: float, facts: Facts) -> Keywords:
    """Match both terms: lambda·alpha = λρ and lambda·(1 − alpha)/s = λ(1 − ρ)."""
    family, l1_ratio = _FAMILIES[facts["loss"]], facts["l1_ratio"]
    stretch = l1_ratio + (1 - l1_ratio) * _l2_divisor(family, l1_ratio, facts)
    return {
        "family": family,
        "alpha": l1_ratio / stretch,
        "lambda": lam * stretch,
        "standardize": False,
    }


def from_glmnet(settings: Settings, facts: Facts) -> Penalty:
    """Solve the same two equations for λ and ρ."""
    family = _family(settings["family"]) if "family" in settings else _FAMILIES[facts["loss"]]
    if "loss" in facts.known and family != _FAMILIES[facts["loss"]]:
        raise ValueError(f"loss={facts['loss']!r} contradicts family={family!r}")
    alpha = read(settings, "alpha", fraction)
    stretch = alpha + (1 - alpha) / _l2_divisor(family, alpha, facts)
    if "lambda" in settings and "lambda_" in settings:
        raise ValueError("settings has both 'lambda' and 'lambda_'; give one")
    lam = read(settings, "lambda_" if "lambda_" in settings else "lambda")
    return Penalty(lam * stretch, alpha / stretch)


def _family(given: object) -> str:
    """The family's whole name, which R lets its caller cut short."""
    for family in _FAMILIES.values():
        if isinstance(given, str) and given and family.startswith(given):
            return family
    raise ValueError(f"family must be 'gaussian' or 'binomial', not {given!r}")


def _spellings(name: str) -> tuple[str, str]:
    """A name as R writes it, and as a Python keyword argument has to."""
    return name, "lambda_" if name == "lambda" else name.replace(".", "_")


def _l2_divisor(family: str, l1_share: float, facts: Facts) -> float:
    # glmnet fits y/s with lambda/s. Scaling back cancels s in the L1 term but not in the L2 term.
    return facts["sd_y"] if family == "gaussian" and l1_share < 1 else 1.0


GLMNET = Convention(
    name="glmnet",
    objective="(1/n) Σ loss + lambda [alpha ‖w‖₁ + (1 − alpha)/(2s) ‖w‖₂²]",
    rule="lambda = λ (ρ + s(1 − ρ)), alpha = ρ / (ρ + s(1 − ρ))",
    assumes=(
        "the loss is ½(y − ŷ)² and s = sd(y), dividing by n, for family='gaussian'; it is log loss "
        "and s = 1 for 'binomial'; the intercept is free; standardize means what it does in "
        "lib.linear, and is turned off so that X is penalized as given"
    ),
    needs="loss, l1_ratio; sd_y for squared loss with l1_ratio below 1",
    forward=to_glmnet,
    back=from_glmnet,
    vocabulary=Vocabulary(
        [key for name in _FREE for key in _spellings(name)],
        {key: rule for name, rule in _RESTRICTED.items() for key in _spellings(name)},
    ),
)
