"""An IPython extension for a sheet's kernel. It takes the sheet's answers to the graders."""

import dis
import inspect
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from IPython.core.interactiveshell import ExecutionInfo, InteractiveShell

from lib.exercises import grading
from lib.exercises.attempts import Answer, cause_of
from lib.exercises.grading import Verdict, verdict_on

# Two files beside the kernel's folder. Unlike a message, a file outlasts a kernel that dies.
JOB, ATTEMPTS = "job.pickle", "attempts.pickle"
LIBRARIES = {"lib": "lib", "scipy": "SciPy", "sklearn": "scikit-learn"}


@dataclass
class Attempt:
    """One version of a `function`. It has no `verdict` if its grading never ended.

    It was `submitted` if the sheet gave it to `grade`, and otherwise was found by its name.
    """

    exercise: str
    function: str
    cell: int
    submitted: bool
    libraries: tuple[str, ...] = ()
    verdict: Verdict | None = None


class Examiner:
    """The job has the function to look for, by exercise, and the numbers of the cells to come."""

    def __init__(self, names: dict[str, object], folder: Path) -> None:
        self.names, self.folder, self.cell = names, folder, 0
        self.functions, self.to_come = pickle.loads((folder / JOB).read_bytes())
        self.seen: list[tuple[Answer, Attempt]] = []
        self.finished = not self.to_come
        self.save()

    def before_cell(self, info: ExecutionInfo) -> None:
        # Without a history, a magic is running part of the same cell.
        if info.store_history and self.to_come:
            self.cell = self.to_come.pop(0)

    def after_cell(self, _result: object) -> None:
        for exercise, name in self.functions.items():
            graded = [function for function, attempt in self.seen if attempt.exercise == exercise]
            if name in self.names and not any(self.names[name] is each for each in graded):
                self.examine(exercise, self.names[name], submitted=False)
        if not self.to_come:
            self.look_again()
            self.finished = True
        self.save()

    def grade(self, name: str, function: Answer) -> Verdict:
        if name not in self.functions:
            return verdict_on(name, function)
        return self.examine(name, function, submitted=True)

    def examine(self, exercise: str, function: Answer, *, submitted: bool) -> Verdict:
        attempt = Attempt(exercise, self.functions[exercise], self.cell, submitted)
        with suppress(Exception):  # An answer that cannot be inspected can still be graded.
            if function is not self.names.get(attempt.function):
                attempt.function = str(getattr(function, "__name__", attempt.function))
            attempt.libraries = libraries_used(function)
        self.seen.append((function, attempt))
        self.save()
        attempt.verdict = judged(exercise, function)
        self.save()
        return attempt.verdict

    def look_again(self) -> None:
        """Students run cells out of order, so an answer may need something from further down."""
        for function, attempt in self.seen:
            if attempt.verdict is not None and not attempt.verdict.passed:
                verdict = judged(attempt.exercise, function)
                if verdict.passed or verdict.mistakes:
                    attempt.verdict = verdict
                    self.save()

    def save(self) -> None:
        self.folder.mkdir(exist_ok=True)  # The sheet may have deleted it.
        draft = self.folder / "draft"
        draft.write_bytes(pickle.dumps(([attempt for _, attempt in self.seen], self.finished)))
        draft.replace(self.folder / ATTEMPTS)


def judged(exercise: str, function: Answer) -> Verdict:
    """Also if the result is something on which the grader itself fails."""
    try:
        return verdict_on(exercise, function)
    except Exception as error:
        return Verdict(exercise, False, f"The grader failed on this answer with {cause_of(error)}.")


def libraries_used(function: Answer) -> tuple[str, ...]:
    """Those that it comes from or names itself, since the graders judge results alone."""
    steps = list(dis.get_instructions(function)) if inspect.isfunction(function) else []
    used = [function.__globals__.get(s.argval) for s in steps if s.opname == "LOAD_GLOBAL"]
    modules = [module.__name__ for module in map(inspect.getmodule, [function, *used]) if module]
    modules += [step.argval for step in steps if step.opname == "IMPORT_NAME"]
    packages = {module.partition(".")[0] for module in modules}
    return tuple(name for package, name in LIBRARIES.items() if package in packages)


def load_ipython_extension(shell: InteractiveShell) -> None:
    examiner = Examiner(shell.user_ns, Path.cwd().parent)
    shell.events.register("pre_run_cell", examiner.before_cell)
    shell.events.register("post_run_cell", examiner.after_cell)
    # The book's `grade` calls this, and so shows which function is meant, whatever its name.
    grading.verdict_on = examiner.grade
    # All that an answer needs, in case the sheet's imports fail here on a line of the student's.
    shell.user_ns.update(np=np, grade=examiner.grade)
    # `exit()` would end the kernel a moment later, in whichever cell had been reached.
    shell.ask_exit = sys.exit
    # Jupyter's own refusal is a NotImplementedError, which a grader takes for a blank answer.
    shell.kernel.raw_input = input
