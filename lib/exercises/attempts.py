"""Call a reader's function, and put whatever goes wrong in the call into words."""

import copy
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# A reader's function may take and return anything.
Answer = Callable[..., Any]
LONGEST_CAUSE = 500
AMBIGUOUS = "truth value of an array"
ENTRY_BY_ENTRY = "An `if` or `max` cannot decide for each entry; np.where and np.maximum can"


class Hint(Exception):
    """What to tell a reader whose answer is not right yet, and the line to blame, if one is.

    `mistakes` are those that were recognized. Nothing in their words may depend on the answer,
    so that a class's mistakes can be counted.
    """

    def __init__(self, message: str, line: int | None = None, mistakes: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.line, self.mistakes = line, tuple(mistakes)


class Recognized(Hint):
    """A hint that names one mistake, in the same words for everyone who makes it."""

    def __init__(self, mistake: str) -> None:
        super().__init__(mistake, mistakes=[mistake])


@dataclass(frozen=True)
class Case:
    """Arguments to try, in the order of the signature, and a phrase that describes them."""

    description: str
    arguments: dict[str, Any]


def attempt(function: Answer, cases: Sequence[Case], parts: Sequence[str]) -> list[list[Array]]:
    """The function's results: for each case, one array for each of the named `parts`.

    Raises NotImplementedError if the function is still a blank to fill in.
    """
    if _is_blank(function):
        raise NotImplementedError
    if not callable(function):
        raise Recognized(
            "Pass the function itself, without parentheses or arguments after its name."
        )
    results = [_call(function, case) for case in cases]
    if all(map(_is_blank, results)):
        raise NotImplementedError
    return [_as_parts(result, case, parts) for result, case in zip(results, cases, strict=True)]


@contextmanager
def advising(description: str, advice: str) -> Iterator[None]:
    """Add `advice` to whatever goes wrong, in the case described, with an answer right so far."""
    overlooked = [f"Your function is not right for {description}. {advice}"]
    try:
        yield
    except NotImplementedError:
        raise Hint(
            f"Nearly right, but on one input your function gives no result. {advice}",
            None,
            overlooked,
        ) from None
    except Hint as hint:
        raise Hint(f"Nearly right. {hint} {advice}", hint.line, overlooked) from None


def require_form(name: str, found: Array, shape: tuple[int, ...], case: Case) -> None:
    """Raise a Hint unless `found` has this shape and is finite."""
    if found.shape != shape:
        raise Hint(
            f"For {case.description}, {name} should be {_describe(shape)}, "
            f"but is {_describe(found.shape)}.",
            mistakes=[f"The shape of {name} is wrong."],
        )
    if not np.isfinite(found).all():
        raise Hint(
            f"For {case.description}, {name} holds NaN or infinity. "
            "Look for a division by zero or the logarithm of zero."
        )


def cause_of(error: BaseException) -> str:
    """An exception in one line, with advice where its own words would puzzle a beginner."""
    cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
    if isinstance(error, ImportError) and sys.platform == "emscripten":
        package = (error.name or "").partition(".")[0]
        if package not in ("", "numpy", *sys.stdlib_module_names):
            return (
                f"{type(error).__name__}: {package} is not available in the page, "
                "which has NumPy and Python's own modules"
            )
    if AMBIGUOUS in cause:
        cause += f". {ENTRY_BY_ENTRY}"
    return cause if len(cause) <= LONGEST_CAUSE else f"{cause[:LONGEST_CAUSE]}…"


def _own_copy(value: object) -> Any:
    # In a browser indices have 32 bits, and np.bincount or np.take would refuse 64.
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        return value.astype(np.intp)
    return copy.deepcopy(value)


def _call(function: Answer, case: Case) -> Any:
    arguments = {name: _own_copy(value) for name, value in case.arguments.items()}
    try:
        with warnings.catch_warnings(action="ignore"):
            result = function(*arguments.values())
    except NotImplementedError:
        raise
    except (Exception, SystemExit) as error:
        if _met_a_blank(error):
            raise NotImplementedError from None
        raise _explain(error, case) from None
    for name, original in case.arguments.items():
        given = arguments[name]
        if isinstance(original, np.ndarray) and not np.array_equal(original, given, equal_nan=True):
            raise Recognized(
                f"Your function changes the caller's `{name}`. Operators such as -= and *=, and "
                "assignment to a slice, write into the array passed in: make a new one instead."
            )
    return result


def _explain(error: BaseException, case: Case) -> Hint:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    cause = cause_of(error)
    if not frames and isinstance(error, TypeError):
        signature = f"Your function must take the arguments ({', '.join(case.arguments)})."
        return Hint(f"{signature} {cause}.", mistakes=[signature])
    mistakes = [f"{ENTRY_BY_ENTRY}."] if AMBIGUOUS in str(error) else []
    # An answer wrapped in np.vectorize is entered through NumPy's code.
    frames = [frame for frame in frames if not frame.filename.startswith(np.__path__[0])]
    if not frames:
        return Hint(f"For {case.description}, your function failed with {cause}.", None, mistakes)
    last = next(frame for frame in frames[::-1] if frame.filename == frames[0].filename)
    place = f"on line {last.lineno}" + (f", at `{last.line}`," if last.line else "")
    message = f"For {case.description}, your function failed {place} with {cause}."
    return Hint(message, last.lineno, mistakes)


def _met_a_blank(error: BaseException) -> bool:
    """Whether the error comes from computing with a `...` that is still to be filled in."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][1:2]
    variables = [value for frame in frames for value in frame.f_locals.values()]
    return "ellipsis" in str(error) or any(value is Ellipsis for value in variables)


def _is_blank(result: object) -> bool:
    entries = result if isinstance(result, tuple) else (result,)
    return any(entry is None or entry is Ellipsis for entry in entries)


def _as_parts(result: Any, case: Case, parts: Sequence[str]) -> list[Array]:
    if _is_blank(result):
        raise Hint(
            f"For {case.description}, your function returns nothing. Does every path return?",
            mistakes=["Your function returns nothing for some inputs."],
        )
    is_sequence = isinstance(result, tuple | list) or getattr(result, "ndim", 0) > 0
    if len(parts) == 1:
        result = (result,)
    elif not is_sequence or len(result) != len(parts):
        raise Recognized(f"Return {len(parts)} things, in this order: {', '.join(parts)}.")
    try:
        # np.linalg.eigvals can leave an imaginary part that is only round-off.
        arrays = [np.real_if_close(np.array(part), tol=1e-9) for part in result]
        if any(map(np.iscomplexobj, arrays)):
            raise Hint(f"For {case.description}, your result holds complex numbers.")
        return [array.astype(np.float64) for array in arrays]
    except (TypeError, ValueError):
        raise Recognized(
            f"Return only {' and '.join(parts)}, as numbers or NumPy arrays."
        ) from None


def _describe(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"
