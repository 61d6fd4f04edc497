"""From the run of a sheet to a mark for each of its exercises."""

import re

from book._kit.marking.examiner import Attempt
from book._kit.marking.exercises import Exercise
from book._kit.marking.kernel import Limits, NoKernel, Run
from book._kit.marking.reading import Sheet
from book._kit.marking.status import Mark, Status

MOST_ERRORS = 3


async def mark_sheet(sheet: Sheet, due: list[Exercise], limits: Limits) -> list[Mark]:
    own = {
        number: code
        for number, code in sheet.cells.items()
        if number not in sheet.solutions and not any(code in e.solutions for e in due)
    }
    functions = {exercise.name: exercise.function for exercise in due}
    try:
        await (run := Run(own, limits)).examine(functions)
    except NoKernel:  # The machine may have been busy, or another kernel have taken its port.
        await (run := Run(own, limits)).examine(functions)
    troubles = {
        cell: Mark(status, f"Cell {cell} (`{own[cell].strip().splitlines()[0]:.60}`) {phrase}.")
        for cell, (status, phrase) in run.troubles.items()
    }
    errors = [cell for cell in troubles if troubles[cell].status is Status.DOES_NOT_RUN]
    notes = [troubles[cell].message for cell in troubles if cell not in errors[MOST_ERRORS:]]
    if own != sheet.cells:
        notes.append("Cells that are the book's own solutions were left out.")
    return [_mark(exercise, run.attempts, troubles, own).noting(*notes) for exercise in due]


def _mark(
    exercise: Exercise, attempts: list[Attempt], troubles: dict[int, Mark], cells: dict[int, str]
) -> Mark:
    attempts = [attempt for attempt in attempts if attempt.exercise == exercise.name]
    if answers := [a for a in attempts if a.verdict is None or a.verdict.answered]:
        return _mark_answers(exercise, answers, troubles)
    for cell, trouble in reversed(troubles.items()):
        defines = re.search(rf"def {exercise.function}\b|{exercise.call}", cells[cell])
        if defines or trouble.status is not Status.DOES_NOT_RUN:
            return trouble.noting("No answer was found.")
    if attempts:
        blank = Mark(Status.NOT_ANSWERED, attempts[-1].verdict.message)
        if all(cells[each.cell].split() == exercise.starter.split() for each in attempts):
            return blank
        return blank.noting("The starting code was changed, but the function returns nothing.")
    message = f"The sheet defines no {exercise.function}, and gives `grade` no other function."
    return Mark(Status.NO_FUNCTION, message)


def _mark_answers(exercise: Exercise, answers: list[Attempt], troubles: dict[int, Mark]) -> Mark:
    """Each function counts in its last version. Of several functions, one that passes counts.

    A version that passed `grade` is undone only by a later one that was given to `grade` too.
    """
    last = {answer.function: answer for answer in answers}
    submitted = {answer.function: answer for answer in answers if answer.submitted}
    chosen = max(
        [*last.values(), *submitted.values()],
        key=lambda answer: (bool(answer.verdict), answer.cell),
    )
    notes = []
    if chosen is not (later := last[chosen.function]):
        notes.append(f"A later version, in cell {later.cell}, fails, but was not given to `grade`.")
    if chosen.function != exercise.function:
        notes.append(f"The function marked is {chosen.function}.")
    if chosen.libraries:
        notes.append(f"The function uses {' and '.join(chosen.libraries)}.")
    if not chosen.verdict and (passing := [answer for answer in answers if answer.verdict]):
        notes.append(f"An earlier version, in cell {passing[-1].cell}, passes.")
    if (verdict := chosen.verdict) is not None:
        status = Status.PASSED if verdict.passed else Status.WRONG
        return Mark(status, verdict.message, verdict.mistakes).noting(*notes)
    cause = troubles[chosen.cell].status if chosen.cell in troubles else Status.DOES_NOT_RUN
    status = Status.WRONG if cause is Status.DOES_NOT_RUN else cause
    message = f"The grading of {chosen.function}, in cell {chosen.cell}, did not finish."
    return Mark(status, message).noting(*notes)
