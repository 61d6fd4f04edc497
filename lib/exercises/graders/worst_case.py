"""worst_case(X, y, w, b, r) -> attacked rows in [0, 1], and their mean log loss. y is −1 or +1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS


def _worst_case(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    r: float,
    *,
    side: Callable[[Array, Array], Array] = lambda y, scores: -y,
    direction: Callable[[Array], Array] = np.sign,
    move: Callable[[Array, Array], Array] = lambda X, change: np.clip(X + change, 0, 1),
    scored: str = "attacked",
    margin: Callable[[Array, Array, float], Array] = lambda y, products, b: y * (products + b),
    loss: Callable[[Array, Array], Array] = lambda y, margins: np.logaddexp(0, -margins),
    total: Callable[[Array], float] = np.mean,
) -> tuple[Array, float]:
    change = r * np.outer(side(y, X @ w + b), direction(w))
    attacked = move(X, change)
    rows = {"attacked": attacked, "original": X, "unclipped": X + change}[scored]
    return attacked, total(loss(y, margin(y, rows @ w, b)))


def _problem(n: int, p: int) -> tuple[Array, NDArray[np.int64], Array]:
    """Labels that take no notice of the weights, so that some rows start out misclassified."""
    rng = np.random.default_rng([n, p])
    return rng.random((n, p)), np.resize([1, -1], n), np.resize([1, -1], p) * rng.uniform(0.3, 2, p)


def _case(
    X: Array | NDArray[np.int64], y: NDArray[np.int64], w: Array, r: float, kind: Phrase | str = "X"
) -> Case:
    arguments = {"X": X, "y": y, "w": w, "b": -0.4, "r": r}
    description = _("{kind} of shape {shape} and r = {r}", kind=kind, shape=X.shape, r=r)
    return Case(description, arguments)


def _cases() -> list[Case]:
    return [_case(*_problem(n, p), r) for n, p, r in [(8, 3, 0.1), (5, 7, 0.3), (12, 2, 0.25)]]


def _untidy() -> list[Untidy]:
    X, y, w = _problem(6, 4)
    return [
        Untidy(
            # Translators: stands for {kind} in "{kind} of shape {shape} and r = {r}"
            _case(X, y, w * [1, 0, 1, 0], 0.2, _("two zero weights, X")),
            _("A pixel whose weight is zero stays as it is."),
        ),
        Untidy(_case(X, y, w, 0.0), _("An attack of size zero changes nothing.")),
        Untidy(_case(*_problem(4, 4), 0.2), _("The labels go with the rows, whatever the shape.")),
        Untidy(_case(*_problem(1, 3), 0.2), _("One image still gets a row of its own.")),
        Untidy(_case(X.round().astype(np.int64), y, w, 0.2, _("integer X")), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("attacked"), _("loss")),
    cases=_cases,
    untidy=_untidy,
    model=_worst_case,
    mistakes=[
        Mistake(
            "Your change helps the classifier: it raises every margin. An attack climbs the loss.",
            side=lambda y, scores: y,
        ),
        Mistake(
            "You lower every score, which helps the rows labelled −1. The label sets the way.",
            side=lambda y, scores: -np.abs(y),
        ),
        Mistake(
            "You raise every score, which helps the rows labelled +1. The label sets the way.",
            side=lambda y, scores: np.abs(y),
        ),
        Mistake(
            "You attack the predicted class, which helps a row that is already misclassified.",
            side=lambda y, scores: -np.sign(scores),
        ),
        Mistake(
            "You step by r times the gradient. The limit lets every pixel move by the whole of r.",
            side=lambda y, scores: -y / (1 + np.exp(y * scores)),
            direction=lambda w: w,
        ),
        Mistake(
            "Your change is in proportion to the weights. The limit is r for every pixel alike.",
            direction=lambda w: w,
        ),
        Mistake(
            "That is the worst change of length r. Here the limit is on each pixel separately.",
            direction=lambda w: w / np.linalg.norm(w),
        ),
        Mistake(
            "A row's pixels all move the same way. Which way is worse under a negative weight?",
            direction=np.ones_like,
        ),
        Mistake("Some of your pixels leave the range from 0 to 1.", move=np.add),
        Mistake(
            "You clip the change, so no pixel can fall. It is the pixels that must stay in range.",
            move=lambda X, change: X + np.clip(change, 0, 1),
        ),
        Mistake("Your loss is that of the rows before the attack.", scored="original"),
        Mistake(
            "Your loss lowers every margin by r‖w‖₁. A pixel that meets 0 or 1 moves less than r.",
            scored="unclipped",
        ),
        Mistake("Your loss leaves out the intercept.", margin=lambda y, products, b: y * products),
        Mistake(
            "In your margin the label does not multiply the intercept. Check the brackets.",
            margin=lambda y, products, b: y * products + b,
        ),
        Mistake(
            "Your loss grows with the margin. A larger margin should lower it.",
            margin=lambda y, products, b: -y * (products + b),
        ),
        Mistake(
            "Your formula for the loss is the one for labels 0 and 1. These are −1 and +1.",
            loss=lambda y, margins: np.logaddexp(0, y * margins) - margins,
        ),
        Mistake("You add up the rows' losses. Return their mean.", total=np.sum),
    ],
)
