"""Conventions met on paper: the width of a prior, and λ/2m."""

import math

from lib.conventions.entry import Convention, Facts, Penalty, reciprocal
from lib.conventions.settings import Restriction, Vocabulary, is_off, positive_or_infinite, read

_POSTERIOR = (
    "the fit is the posterior's mode; σ is the Gaussian noise's sd for squared loss and 1 for log "
    "loss; each weight of X as given has this prior, centred on 0; the intercept's prior is flat"
)
_NEEDS = "n; noise_sd, or loss='log'"
_PRIOR = Vocabulary(["scale"], {"loc": Restriction("moves the prior's centre from 0", is_off)})


def _data_weight(facts: Facts) -> float:
    """n/σ²: the negative log likelihood is this many times the book's mean loss."""
    # Only squared loss has a noise level, so giving one names the loss.
    loss = facts.known.get("loss", "squared") if "noise_sd" in facts.known else facts["loss"]
    return facts["n"] / facts["noise_sd"] ** 2 if loss == "squared" else facts["n"]


GAUSSIAN_PRIOR = Convention(
    name="prior.gaussian",
    objective="(1/σ²) Σ loss + ‖w‖₂² / (2 scale²)",
    rule="scale = σ/√(nλ)",
    assumes=f"scale is the prior's sd; {_POSTERIOR}",
    needs=_NEEDS,
    forward=lambda lam, facts: {"scale": reciprocal(math.sqrt(_data_weight(facts) * lam))},
    back=lambda settings, facts: Penalty(
        read(settings, "scale", positive_or_infinite) ** -2 / _data_weight(facts), 0.0
    ),
    l1_ratio=0.0,
    vocabulary=_PRIOR,
)

LAPLACE_PRIOR = Convention(
    name="prior.laplace",
    objective="(1/σ²) Σ loss + ‖w‖₁ / scale",
    rule="scale = σ²/(nλ)",
    assumes=f"the prior's density is exp(−|w|/scale)/(2 scale), with sd √2 scale; {_POSTERIOR}",
    needs=_NEEDS,
    forward=lambda lam, facts: {"scale": reciprocal(_data_weight(facts) * lam)},
    back=lambda settings, facts: Penalty(
        1 / read(settings, "scale", positive_or_infinite) / _data_weight(facts), 1.0
    ),
    l1_ratio=1.0,
    vocabulary=_PRIOR,
)

NG = Convention(
    name="ng",
    objective="(1/m) Σ loss + lambda_/(2m) ‖w‖₂²",
    rule="lambda_ = nλ",
    assumes=(
        "Andrew Ng's course, whose m is the book's n; the loss is ½(y − ŷ)² or log loss; "
        "θ₀ is free; X is penalized as given"
    ),
    needs="n",
    forward=lambda lam, facts: {"lambda_": facts["n"] * lam},
    back=lambda settings, facts: Penalty(read(settings, "lambda_") / facts["n"], 0.0),
    l1_ratio=0.0,
    vocabulary=Vocabulary(["lambda_"]),
)
