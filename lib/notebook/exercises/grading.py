"""The one line that a reader gets for an answer."""

from collections.abc import Callable

from lib.notebook.exercises import dropout
from lib.notebook.exercises.attempts import Answer, Hint
from lib.notebook.exercises.cross_validation import CROSS_VALIDATION
from lib.notebook.exercises.early_stopping import EARLY_STOPPING
from lib.notebook.exercises.logistic_cost import LOGISTIC_COST
from lib.notebook.exercises.ridge import EFFECTIVE_DOF, RIDGE
from lib.notebook.exercises.smooth_labels import SMOOTH_LABELS
from lib.notebook.exercises.soft_threshold import SOFT_THRESHOLD

# Each judge returns quietly if the function is right, and raises a Hint if it is not.
JUDGES: dict[str, Callable[[Answer], None]] = {
    "ridge": RIDGE.judge,
    "logistic_cost": LOGISTIC_COST.judge,
    "cross_validation": CROSS_VALIDATION.judge,
    "effective_dof": EFFECTIVE_DOF.judge,
    "soft_threshold": SOFT_THRESHOLD.judge,
    "early_stopping": EARLY_STOPPING.judge,
    "smooth_labels": SMOOTH_LABELS.judge,
    "dropout": dropout.judge,
}


def grade(name: str, function: Answer) -> None:
    """Try your `function` for the exercise `name` on several inputs, and print one line.

    The line starts with ✓ if every result is right. Otherwise it gives a hint, or says that the
    exercise is not answered yet. An error in `function` is reported, not raised, so the rest of
    the notebook still runs.

    Parameters
    ----------
    name
        "ridge", "logistic_cost", "cross_validation", "effective_dof", "soft_threshold",
        "early_stopping", "smooth_labels" or "dropout".
    function
        Your answer, with the arguments that the exercise gives it. The inputs are not always
        tidy: they can be uncentred, wide, tied or whole numbers.

    Examples
    --------
    >>> import numpy as np
    >>> from lib.notebook import grade
    >>> grade("soft_threshold", lambda value, threshold: np.maximum(value - threshold, 0))
    ✗ soft_threshold: Every negative value becomes zero. The rule treats both signs alike.
    """
    if not isinstance(name, str) or name not in JUDGES:
        raise ValueError(f"name must be one of {', '.join(map(repr, JUDGES))}, not {name!r}")
    try:
        JUDGES[name](function)
    except NotImplementedError:
        print(f"Not answered yet: write the {name} function, have it return its result, and rerun.")
    except Hint as hint:
        print(f"✗ {name}: {hint}")
    else:
        print(f"✓ {name}: correct on every input tried")
