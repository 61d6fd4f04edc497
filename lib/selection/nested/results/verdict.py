"""What the scores do and do not show."""

from lib.selection.nested.fit.methods import BASELINE
from lib.selection.nested.results.scores import Score

# A gain under this share of the loss is not claimed, however steady it is.
SMALLEST_GAIN = 1e-3


def beats_baseline(scores: dict[str, Score]) -> bool:
    """Whether the best method's whole interval shows a gain over the baseline."""
    best = next(iter(scores.values()))
    return best.skill.low > SMALLEST_GAIN


def verdict(scores: dict[str, Score], loss_name: str, level: float) -> str:
    """What the scores do and do not show, in two or three sentences."""
    (name, best), *others = scores.items()
    if name == BASELINE:
        return "No model beats the baseline, which ignores the features and has the lowest loss."
    title = "The unpenalized fit" if name == "unpenalized" else name.capitalize()
    size = (
        f"{loss_name} is {best.skill.mean:.1%} below the baseline's "
        f"({level:.0%} interval {best.skill.low:.1%} to {best.skill.high:.1%})"
    )
    if not beats_baseline(scores):
        return (
            f"No model is shown to beat the baseline. {title} scores best: its {size}, "
            "which chance could explain."
        )
    close = [
        other
        for other, score in others
        if other != BASELINE and score.behind_best.low <= SMALLEST_GAIN
    ]
    rest = f"Its lead is too close to call over: {', '.join(close)}."
    if not close:
        rest = "It beats the rest too."
    return f"{title} beats the baseline: its {size}. {rest}"
