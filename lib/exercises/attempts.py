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

from lib.exercises.phrases import Phrase, _, as_phrase, sentences, with_and, with_commas

Array = NDArray[np.float64]
# A reader's function may take and return anything.
Answer = Callable[..., Any]
LONGEST_CAUSE = 500
AMBIGUOUS = "truth value of an array"
ENTRY_BY_ENTRY = _("An `if` or `max` cannot decide for each entry; np.where and np.maximum can")


class Hint(Exception):
    """What to tell a reader whose answer is not right yet, and the line to blame, if one is.

    `mistakes` are those that were recognized. They are in English, and nothing in their words may
    depend on the answer, so that a class's mistakes can be counted.
    """

    def __init__(
        self, message: Phrase, line: int | None = None, mistakes: Sequence[Phrase | str] = ()
    ) -> None:
        super().__init__(message)
        self.message, self.line, self.mistakes = message, line, tuple(map(str, mistakes))


class Recognized(Hint):
    """A hint that names one mistake, in the same words for everyone who makes it."""

    def __init__(self, mistake: Phrase | str) -> None:
        super().__init__(as_phrase(mistake), mistakes=[mistake])


@dataclass(frozen=True)
class Case:
    """Arguments to try, in the order of the signature, and a phrase that describes them."""

    description: Phrase
    arguments: dict[str, Any]


def attempt(function: Answer, cases: Sequence[Case], parts: Sequence[Phrase]) -> list[list[Array]]:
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
def advising(description: Phrase, advice: Phrase) -> Iterator[None]:
    """Add `advice` to whatever goes wrong, in the case described, with an answer right so far."""
    overlooked = [f"Your function is not right for {description}. {advice}"]
    try:
        yield
    except NotImplementedError:
        opening = _("Nearly right, but on one input your function gives no result.")
        raise Hint(sentences(opening, advice), None, overlooked) from None
    except Hint as hint:
        message = sentences(_("Nearly right."), hint.message, advice)
        raise Hint(message, hint.line, overlooked) from None


def require_form(name: Phrase, found: Array, shape: tuple[int, ...], case: Case) -> None:
    """Raise a Hint unless `found` has this shape and is finite."""
    if found.shape != shape:
        # Translators: {case} describes the arguments, as in "X of shape (9, 3) and λ = 1"
        message = _(
            "For {case}, {name} should be {right}, but is {yours}.",
            case=case.description,
            name=name,
            right=_describe(shape),
            yours=_describe(found.shape),
        )
        raise Hint(message, mistakes=[f"The shape of {name} is wrong."])
    if not np.isfinite(found).all():
        message = _(
            "For {case}, {name} holds NaN or infinity. "
            "Look for a division by zero or the logarithm of zero.",
            case=case.description,
            name=name,
        )
        raise Hint(message)


def cause_of(error: BaseException) -> Phrase | str:
    """An exception in one line, with advice where its own words would puzzle a beginner."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
    if isinstance(error, ImportError) and sys.platform == "emscripten":
        package = (error.name or "").partition(".")[0]
        if package not in ("", "numpy", *sys.stdlib_module_names):
            return _(
                "{error}: {package} is not available in the page, "
                "which has NumPy and Python's own modules",
                error=type(error).__name__,
                package=package,
            )
    short = text if len(text) <= LONGEST_CAUSE else f"{text[:LONGEST_CAUSE]}…"
    if AMBIGUOUS in text:
        return _("{error}. {advice}", error=short, advice=ENTRY_BY_ENTRY)
    return short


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
            message = _(
                "Your function changes the caller's `{name}`. Operators such as -= and *=, and "
                "assignment to a slice, write into the array passed in: make a new one instead.",
                name=name,
            )
            raise Recognized(message)
    return result


def _explain(error: BaseException, case: Case) -> Hint:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    cause = cause_of(error)
    if not frames and isinstance(error, TypeError):
        names = ", ".join(case.arguments)
        signature = _("Your function must take the arguments ({names}).", names=names)
        return Hint(sentences(signature, _("{error}.", error=cause)), mistakes=[signature])
    mistakes = [f"{ENTRY_BY_ENTRY}."] if AMBIGUOUS in str(error) else []
    # An answer wrapped in np.vectorize is entered through NumPy's code.
    frames = [frame for frame in frames if not frame.filename.startswith(np.__path__[0])]
    values = {"case": case.description, "error": cause}
    if not frames:
        return Hint(_("For {case}, your function failed with {error}.", **values), None, mistakes)
    last = next(frame for frame in frames[::-1] if frame.filename == frames[0].filename)
    if last.line:
        message = _(
            "For {case}, your function failed on line {line}, at `{code}`, with {error}.",
            line=last.lineno,
            code=last.line,
            **values,
        )
    else:
        message = _(
            "For {case}, your function failed on line {line} with {error}.",
            line=last.lineno,
            **values,
        )
    return Hint(message, last.lineno, mistakes)


def _met_a_blank(error: BaseException) -> bool:
    """Whether the error comes from computing with a `...` that is still to be filled in."""
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)][1:2]
    variables = [value for frame in frames for value in frame.f_locals.values()]
    return "ellipsis" in str(error) or any(value is Ellipsis for value in variables)


def _is_blank(result: object) -> bool:
    entries = result if isinstance(result, tuple) else (result,)
    return any(entry is None or entry is Ellipsis for entry in entries)


def _as_parts(result: Any, case: Case, parts: Sequence[Phrase]) -> list[Array]:
    if _is_blank(result):
        message = _(
            "For {case}, your function returns nothing. Does every path return?",
            case=case.description,
        )
        raise Hint(message, mistakes=["Your function returns nothing for some inputs."])
    is_sequence = isinstance(result, tuple | list) or getattr(result, "ndim", 0) > 0
    if len(parts) == 1:
        result = (result,)
    elif not is_sequence or len(result) != len(parts):
        names = with_commas(parts)
        raise Recognized(
            _("Return {count} things, in this order: {names}.", count=len(parts), names=names)
        )
    try:
        # np.linalg.eigvals can leave an imaginary part that is only round-off.
        arrays = [np.real_if_close(np.array(part), tol=1e-9) for part in result]
        if any(map(np.iscomplexobj, arrays)):
            raise Hint(_("For {case}, your result holds complex numbers.", case=case.description))
        return [array.astype(np.float64) for array in arrays]
    except (TypeError, ValueError):
        raise Recognized(
            _("Return only {names}, as numbers or NumPy arrays.", names=with_and(parts))
        ) from None


def _describe(shape: tuple[int, ...]) -> Phrase:
    return _("an array of shape {shape}", shape=shape) if shape else _("a single number")
