"""What a grader makes of an answer: as data, and as the one line that a reader gets."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module

from lib.exercises import graders
from lib.exercises.attempts import Answer, Hint
from lib.exercises.phrases import Translations, _

NAMES = tuple(module.name for module in pkgutil.iter_modules(graders.__path__))


@dataclass(frozen=True)
class Verdict:
    """What `grade` found. It counts as true only if the answer passed.

    `exercise` is the exercise's name, and `passed` says whether every result was right.
    `answered` is False for a function that is still a blank to fill in. `message` is the line
    that `grade` prints. If the function raised an error, `line` is the number of the line that
    did, and otherwise None.

    `mistakes` holds the one or two mistakes that were recognized. It is empty for a right answer,
    and for an error that the grader does not know. Each has the same words for everyone who makes
    it, so they can be compared and counted as they are.

    A notebook shows nothing for a verdict at the end of a cell, since `grade` has printed its
    message. To see the fields, `print` it.
    """

    exercise: str
    passed: bool
    message: str
    answered: bool = True
    mistakes: tuple[str, ...] = ()
    line: int | None = None

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing."""


def verdict_on(name: str, function: Answer, translations: Translations | None = None) -> Verdict:
    """Try `function` with the judge of the exercise `name`. Only the message is translated."""
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(map(repr, NAMES))}, not {name!r}")
    translations = translations or {}
    try:
        import_module(f"{graders.__name__}.{name}").judge(function)
    except NotImplementedError:
        message = _(
            "Not answered yet: write the {name} function, have it return its result, and rerun.",
            name=name,
        )
        return Verdict(name, False, message.translated(translations), answered=False)
    except Hint as hint:
        text = _("✗ {name}: {hint}", name=name, hint=hint.message).translated(translations)
        return Verdict(name, False, text, mistakes=hint.mistakes, line=hint.line)
    message = _("✓ {name}: correct on every input tried", name=name)
    return Verdict(name, True, message.translated(translations))
