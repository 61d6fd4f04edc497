"""Grade an exercise in a notebook."""

from lib.exercises.attempts import Answer
from lib.exercises.grading import Verdict, verdict_on


def grade(name: str, function: Answer) -> Verdict:
    """Try your `function` for the exercise `name` on several inputs, and print one line.

    The line starts with ✓ if every result is right. Otherwise it gives a hint, or says that the
    exercise is not answered yet. An error in `function` is reported, not raised, so the rest of
    the notebook still runs.

    Parameters
    ----------
    name
        The exercise's name, such as "ridge". The chapter's starting cell gives it.
    function
        Your answer, with the arguments that the exercise gives it. The inputs are not always
        tidy: they can be uncentred, wide, tied or whole numbers.

    Returns
    -------
    Verdict
        The same result as data: whether the answer passed, and which mistakes were recognized.

    Examples
    --------
    >>> import numpy as np
    >>> from lib.notebook import grade
    >>> verdict = grade("soft_threshold", lambda value, threshold: np.maximum(value - threshold, 0))
    ✗ soft_threshold: Every negative value becomes zero. The rule treats both signs alike.
    >>> verdict.passed, verdict.answered
    (False, True)
    >>> verdict.mistakes
    ('Every negative value becomes zero. The rule treats both signs alike.',)
    """
    verdict = verdict_on(name, function)
    print(verdict.message)
    return verdict
