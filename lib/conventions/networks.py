"""PyTorch and Keras: mean losses, as in the book, but the halves sit elsewhere."""

from lib.conventions.entry import Convention, Facts, Keywords, Penalty
from lib.conventions.settings import Restriction, Settings, Vocabulary, is_off, read

# The library's loss over the book's: neither halves its mean squared error.
_LOSS_FACTOR = {"squared": 2.0, "log": 1.0}

# Settings by which to know Adafactor and Muon, whose decay always bypasses the gradient.
_ALWAYS_DECOUPLED = ("beta2_decay", "ns_steps")
# What optimizers and schedulers keep in a parameter group. They change the route, not the minimum.
_STEP_SETTINGS = """
    params param_names lr momentum dampening nesterov betas eps amsgrad alpha centered rho t0
    lr_decay momentum_decay initial_accumulator_value foreach fused capturable differentiable
    initial_lr max_lr min_lr base_momentum max_momentum swa_lr
""".split()  # noqa: SIM905


class _ParameterGroup(Vocabulary):
    def strangers(self, settings: Settings) -> list[str]:
        """In a whole group PyTorch keeps, and ignores, keys of the user's own, such as a name."""
        return [] if "params" in settings else super().strangers(settings)


def to_pytorch(lam: float, facts: Facts) -> Keywords:
    """The optimizer adds weight_decay · w to the gradient, so its penalty has the book's ½."""
    return {"weight_decay": _LOSS_FACTOR[facts["loss"]] * lam}


def from_pytorch(settings: Settings, facts: Facts) -> Penalty:
    """Undo the loss's factor, unless the decay bypasses the gradient."""
    decay = read(settings, "weight_decay")
    decoupling = [key for key in _ALWAYS_DECOUPLED if key in settings]
    if not is_off(settings.get("decoupled_weight_decay")):
        decoupling.append("decoupled_weight_decay")
    if decay and decoupling:
        raise ValueError(
            f"with {decoupling[0]} the decay is decoupled, as in AdamW: it is not a penalty in "
            "the loss, so no λ gives the same fit"
        )
    return Penalty(decay / _LOSS_FACTOR[facts["loss"]], 0.0)


def to_keras(lam: float, facts: Facts) -> Keywords:
    """L1L2 adds l1 ‖w‖₁ + l2 ‖w‖₂² to the loss, so the book's ½ goes into l2."""
    strength, l1_ratio = _LOSS_FACTOR[facts["loss"]] * lam, facts["l1_ratio"]
    return {"l1": strength * l1_ratio, "l2": strength * (1 - l1_ratio) / 2}


def from_keras(settings: Settings, facts: Facts) -> Penalty:
    """Add up the two strengths. The settings of L1 or L2 alone have only one of them."""
    if "l1" not in settings and "l2" not in settings:
        raise ValueError(f"settings has neither 'l1' nor 'l2'; its keys are {list(settings)}")
    l1, l2 = (0.0 if settings.get(key) is None else read(settings, key) for key in ("l1", "l2"))
    strength = l1 + 2 * l2
    return Penalty(strength / _LOSS_FACTOR[facts["loss"]], l1 / strength if strength else 0.0)


PYTORCH = Convention(
    name="pytorch",
    objective="mean loss + weight_decay/2 ‖w‖₂²",
    rule="weight_decay = 2λ for squared loss, λ for log loss",
    assumes=(
        "MSELoss, which has no ½, or BCEWithLogitsLoss, with reduction='mean' and one output; "
        "SGD or Adam, not AdamW; biases in a parameter group without decay; X is penalized as given"
    ),
    needs="loss",
    forward=to_pytorch,
    back=from_pytorch,
    l1_ratio=0.0,
    vocabulary=_ParameterGroup(
        ["weight_decay", "decoupled_weight_decay", *_STEP_SETTINGS],
        {
            "maximize": Restriction("climbs the loss", is_off),
            "lambd": Restriction("is a second decay, outside the loss", is_off),
        },
    ),
)

KERAS = Convention(
    name="keras",
    objective="mean loss + l1 ‖w‖₁ + l2 ‖w‖₂²",
    rule="l1 = 2λρ, l2 = λ(1 − ρ) for squared loss; half of each for log loss",
    assumes=(
        "MeanSquaredError, which has no ½, or BinaryCrossentropy, with the default reduction and "
        "one output; L1L2 as kernel_regularizer, which leaves biases free; no weight_decay in the "
        "optimizer; X is penalized as given"
    ),
    needs="loss, l1_ratio",
    forward=to_keras,
    back=from_keras,
    vocabulary=Vocabulary(["l1", "l2"]),
)
