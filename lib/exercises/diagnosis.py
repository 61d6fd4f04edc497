"""Find which mistakes, if made on purpose, give the same results as the reader's function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from lib.exercises.attempts import (
    Answer,
    Array,
    Case,
    Hint,
    Recognized,
    advising,
    attempt,
    require_form,
)
from lib.exercises.phrases import Phrase, _, as_phrase, sentences, with_commas

# Wide enough for an answer that uses an iterative solver, and far below any mistake's effect.
TOLERANCE = 1e-4

Results = list[list[Array]]


class Mistake:
    """A hint, and the settings that make an exercise's `model` commit the mistake."""

    def __init__(self, hint: Phrase | str, **settings: Any) -> None:
        self.hint = as_phrase(hint)
        self.settings = settings


@dataclass(frozen=True)
class Untidy:
    """A case that the exercise allows but an answer may overlook, and a hint for one that does."""

    case: Case
    hint: Phrase


@dataclass(frozen=True)
class Exercise:
    """An exercise with one right result, made of `parts`, for each of its `cases`.

    `model` computes that result when its keyword settings are left alone. An answer that is
    right in those cases, where `mistakes` can be recognized, goes on to the `untidy` ones.
    """

    parts: tuple[Phrase, ...]
    cases: Callable[[], list[Case]]
    model: Callable[..., Any]
    mistakes: Sequence[Mistake]
    untidy: Callable[[], list[Untidy]]

    def __call__(self, function: Answer) -> None:
        """Raise a Hint unless `function` is right in every case."""
        self._diagnose(function)
        for untidy in self.untidy():
            case = untidy.case
            with advising(case.description, untidy.hint):
                found, expected = attempt(function, [case], self.parts), self._results([case], {})
                if not _agree(found, expected):
                    raise Hint(self._difference(case, found[0], expected[0]))

    def _diagnose(self, function: Answer) -> None:
        cases = self.cases()
        found, expected = attempt(function, cases, self.parts), self._results(cases, {})
        if _agree(found, expected):
            return
        if len(self.parts) > 1 and _agree([parts[::-1] for parts in found], expected):
            names = with_commas(self.parts)
            raise Recognized(
                _("The values are right, but the order should be {names}.", names=names)
            )
        for hints, settings in self._suspects():
            if _agree(found, self._results(cases, settings)):
                opening = [_("Two things.")] if len(hints) > 1 else []
                raise Hint(sentences(*opening, *hints), mistakes=hints)
        raise Hint(self._first_difference(cases, found, expected))

    def _results(self, cases: list[Case], settings: dict[str, Any]) -> Results:
        results = (self.model(**case.arguments, **settings) for case in cases)
        wrapped = (result if len(self.parts) > 1 else (result,) for result in results)
        return [[np.asarray(part, dtype=np.float64) for part in parts] for parts in wrapped]

    def _suspects(self) -> Iterator[tuple[list[Phrase], dict[str, Any]]]:
        """Each mistake alone, then each pair that can be made together."""
        for mistake in self.mistakes:
            yield [mistake.hint], mistake.settings
        for one, other in combinations(self.mistakes, 2):
            if one.settings.keys().isdisjoint(other.settings):
                yield [one.hint, other.hint], one.settings | other.settings

    def _first_difference(self, cases: list[Case], found: Results, expected: Results) -> Phrase:
        wrong = [i for i in range(len(cases)) if not _agree([found[i]], [expected[i]])]
        difference = self._difference(cases[wrong[0]], found[wrong[0]], expected[wrong[0]])
        opening = _(
            "Wrong on {wrong} of {total} inputs, in a way this checker does not know.",
            wrong=len(wrong),
            total=len(cases),
        )
        return sentences(opening, difference, _("Try a tiny input that you can work out by hand."))

    def _difference(self, case: Case, found: list[Array], expected: list[Array]) -> Phrase:
        name, yours, right = next(
            part
            for part in zip(self.parts, found, expected, strict=True)
            if not _close(part[1], part[2])
        )
        require_form(name, yours, right.shape, case)
        worst = np.unravel_index(np.argmax(np.abs(yours - right)), right.shape)
        if worst:
            name = _("entry {index} of {name}", index=[int(i) for i in worst], name=name)
        values = {"yours": f"{yours[worst]:.5g}", "right": f"{right[worst]:.5g}"}
        return _(
            "For {case}, {name} is {yours} and should be {right}.",
            case=case.description,
            name=name,
            **values,
        )


def _agree(found: Results, expected: Results) -> bool:
    return all(
        _close(yours, right)
        for pair in zip(found, expected, strict=True)
        for yours, right in zip(*pair, strict=True)
    )


def _close(yours: Array, right: Array) -> bool:
    allowed = TOLERANCE * np.abs(right).max() + 1e-9
    return yours.shape == right.shape and bool((np.abs(yours - right) <= allowed).all())
