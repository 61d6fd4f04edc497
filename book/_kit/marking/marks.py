"""From the runs of a sheet to a mark for each of its exercises."""

from dataclasses import dataclass

from book._kit.marking.exercises import Exercise
from book._kit.marking.limits import Limits, Stop, run_once
from book._kit.marking.reading import Sheet
from book._kit.marking.status import Status
from book._kit.marking.steps import Job, Step

# A sheet that is stopped runs again without the step to blame, and then with definitions only.
RUNS, WHOLE_RUNS = 4, 2
MOST_ERRORS = 3


@dataclass(frozen=True)
class Mark:
    status: Status
    message: str
    mistakes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def mark_sheet(sheet: Sheet, due: list[Exercise], limits: Limits) -> list[Mark]:
    own = {
        number: code
        for number, code in sheet.cells.items()
        if number not in sheet.solutions and not any(code in e.solutions for e in due)
    }
    functions = {exercise.name: exercise.function for exercise in due}
    stops: dict[str, Stop] = {}
    for run in range(RUNS):
        steps, stop = run_once(Job(own, functions, frozenset(stops), run >= WHOLE_RUNS), limits)
        if stop is None:
            break
        stops[stop.step.key] = stop
    notes = [_stopped(each) for each in stops.values()]
    notes += [_failed(step) for step in steps if step.error][:MOST_ERRORS]
    if run >= WHOLE_RUNS:
        notes.append("It was marked from its imports, definitions and assignments alone.")
    if stop:
        notes.append("The sheet never ran to its end.")
    if own != sheet.cells:
        notes.append("Cells that are the book's own solutions were left out.")
    marks = [_mark(exercise, steps, stops) for exercise in due]
    return [
        Mark(m.status, m.message, m.mistakes, (*m.notes, *(n for n in notes if n != m.message)))
        for m in marks
    ]


def _mark(exercise: Exercise, steps: list[Step], stops: dict[str, Stop]) -> Mark:
    related = [step for step in steps if step.exercise == exercise.name]
    tries = [step for step in related if step.function]
    answers = [s for s in tries if (s.key in stops if s.verdict is None else s.verdict.answered)]
    if answers:
        return _mark_answers(exercise, answers, stops)
    if broken := [step for step in related if step.error]:
        return Mark(Status.DOES_NOT_RUN, _failed(broken[-1]))
    if stops:
        stop = list(stops.values())[-1]
        return Mark(stop.status, _stopped(stop), notes=("No answer was found.",))
    if blanks := [step.verdict for step in related if step.verdict is not None]:
        return Mark(Status.NOT_ANSWERED, blanks[-1].message)
    message = f"The sheet defines no {exercise.function}, and gives `grade` no other function."
    return Mark(Status.NO_FUNCTION, message)


def _mark_answers(exercise: Exercise, answers: list[Step], stops: dict[str, Stop]) -> Mark:
    """Each function counts in its last version. Of several functions, one that passes counts."""
    last = {step.function: step for step in answers}.values()
    chosen = max(last, key=lambda step: (bool(step.verdict), answers.index(step)))
    notes = []
    if chosen.function != exercise.function:
        notes.append(f"The function marked is {chosen.function}.")
    if chosen.libraries:
        notes.append(f"The function uses {chosen.libraries}.")
    if not chosen.verdict and (passing := [step for step in answers if step.verdict]):
        notes.append(f"An earlier version, in cell {passing[-1].cell}, passes.")
    if (verdict := chosen.verdict) is None:
        return Mark(stops[chosen.key].status, _stopped(stops[chosen.key]), notes=tuple(notes))
    status = Status.PASSED if verdict.passed else Status.WRONG
    return Mark(status, verdict.message, tuple(verdict.mistakes), tuple(notes))


def _stopped(stop: Stop) -> str:
    if stop.step.function:
        return f"{stop.step.function}, in cell {stop.step.cell}, {stop.phrase} when it was graded."
    return f"{_place(stop.step)} {stop.phrase}, and that statement was left out."


def _failed(step: Step) -> str:
    return f"{_place(step)} failed with {step.error.rstrip('.')}."


def _place(step: Step) -> str:
    return f"Cell {step.cell}, at `{step.code[:80]}`,"
