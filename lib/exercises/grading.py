"""The one line that a reader gets for an answer."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module

from lib.exercises import graders
from lib.exercises.attempts import Answer, Hint

NAMES = tuple(module.name for module in pkgutil.iter_modules(graders.__path__))


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, what to tell its author, and the line that failed, if any."""

    passed: bool
    message: str
    line: int | None = None


def verdict_on(name: str, function: Answer) -> Verdict:
    """Try `function` with the judge of the exercise `name`."""
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(map(repr, NAMES))}, not {name!r}")
    try:
        import_module(f"{graders.__name__}.{name}").judge(function)
    except NotImplementedError:
        advice = f"write the {name} function, have it return its result, and rerun"
        return Verdict(False, f"Not answered yet: {advice}.")
    except Hint as hint:
        return Verdict(False, f"✗ {name}: {hint}", hint.line)
    return Verdict(True, f"✓ {name}: correct on every input tried")
