"""The code that a sheet provides: its imports, and the set-up of each exercise."""

from book._kit.sheets.exercises import Exercise, SheetError
from book._kit.sheets.slicing import as_cell, imports_for, needed_for
from book._kit.sheets.statements import free_names, statements

# With these a worked solution reports its results. A student has no need of them.
REPORTING = {"check", "table"}


def set_up(exercise: Exercise, above: list[str]) -> str:
    """The chapter's statements that make the names which the exercise is given."""
    code = statements([*above, exercise.instead])
    kept = needed_for(exercise.given_names, code)
    if missing := exercise.given_names.difference(*(each.binds for each in kept)):
        raise SheetError(f"{exercise.label} is given `{min(missing)}`, which the chapter lacks")
    imported = {name for each in code if each.is_import for name in each.binds}
    if unexplained := _used_by_answer(exercise) - imported - exercise.given_names:
        names = ", ".join(sorted(unexplained))
        raise SheetError(f"the solution of {exercise.label} uses {names}: add to its `given`")
    return as_cell(kept)


def imports(exercises: list[Exercise], set_ups: list[str], above: list[str]) -> str:
    """The chapter's imports that the set-up, the starter cells or an experiment will use."""
    starters = [source for exercise in exercises for source in exercise.starters]
    names = {"np"}.union(*(_used_by_answer(exercise) for exercise in exercises)) - REPORTING
    return imports_for(names | free_names(statements(set_ups + starters)), statements(above))


def _used_by_answer(exercise: Exercise) -> set[str]:
    # The solution of an exercise on paper only checks the result, often with the chapter's own
    # code for it, which a sheet must not show.
    cells = exercise.starters + exercise.solutions if exercise.is_experiment else []
    return free_names(statements(cells))
