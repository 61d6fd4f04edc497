"""The one way in which a solver fails on valid input."""


class NoOptimumError(ValueError):
    """The objective has no minimum, or none that float64 arithmetic can verify.

    Separable classes without a penalty are one cause, and nearly dependent columns with too small
    a penalty are another. A larger λ cures both.
    """
