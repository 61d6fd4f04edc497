"""Numbers as a reader would write them, for ticks and slider labels."""

from collections.abc import Sequence

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_notation(value: float, digits: int = 3) -> str:
    """Such as 10⁻⁶ or 3.2×10⁵."""
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    factor = "" if float(mantissa) == 1 else f"{float(mantissa):g}×".replace("-", "−")
    return f"{factor}10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def is_everyday(value: float) -> bool:
    """Whether a number is short enough to write out."""
    return value == 0 or 0.99e-3 <= abs(value) < 0.99e5


def number_label(value: float, digits: int = 3) -> str:
    """A number to `digits` significant digits, with a power of ten only where it is needed.

    Parameters
    ----------
    value
        A finite number.
    digits
        The most significant digits to show.

    Returns
    -------
    str
        Plain text, with a true minus sign.

    Examples
    --------
    >>> from lib import figures
    >>> figures.number_label(1234.5), figures.number_label(3.2e-6)
    ('1,230', '3.2×10⁻⁶')
    """
    if not is_everyday(value):
        return power_notation(value, digits)
    return f"{float(f'{value:.{digits}g}') + 0.0:,.15g}".replace("-", "−")


def distinct_labels(values: Sequence[float]) -> list[str]:
    """Labels with the fewest digits, three at least, that tell the values apart."""
    for digits in range(3, 16):
        labels = [number_label(value, digits) for value in values]
        if len(set(labels)) == len(set(values)):
            break
    return labels
