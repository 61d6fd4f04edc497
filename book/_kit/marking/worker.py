"""The process of one sheet. It runs the statements, and takes the answers to the graders."""

import ast
import json
import linecache
import os
import pickle
import re
import sys
import threading
from dataclasses import asdict, replace
from pathlib import Path
from types import ModuleType
from typing import TextIO

import numpy as np
import psutil
from IPython.display import display

from book._kit.marking.borrowing import libraries_used
from book._kit.marking.family import Family
from book._kit.marking.statements import OFFER, as_python, defines, parse
from book._kit.marking.steps import JOB, LOG, Job, Step
from lib.exercises.attempts import Answer, cause_of
from lib.exercises.grading import Verdict, verdict_on


class IdleShell:
    """Stands in for IPython, and does nothing: `%pip` and `!pip` must not install anything."""

    def __getattr__(self, name: str) -> Answer:
        return lambda *arguments, **options: None


class Run:
    def __init__(self, job: Job, log: TextIO) -> None:
        self.job, self.log = job, log
        self.offers: list[tuple[str, Answer]] = []
        self.latest: dict[tuple[str, str], tuple[Answer, Step]] = {}
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.names = vars(module)
        self.names |= {"np": np, "display": display, "get_ipython": IdleShell, OFFER: self.offer}

    def offer(self, name: str, function: Answer) -> None:
        """The sheet's calls of `grade` only say which function is meant."""
        if name in self.job.functions:
            self.offers.append((name, function))

    def sheet(self) -> None:
        for number, source in self.job.cells.items():
            self.cell(number, as_python(source))
        # Cells are often run out of order, so that an answer needs something from further down.
        for function, step in self.latest.values():
            if step.verdict is not None and not step.verdict.passed and self.begin(step):
                verdict = judge(step.exercise, function)
                if verdict.passed or step.verdict.line or not step.verdict.answered:
                    self.write(replace(step, verdict=verdict))

    def cell(self, number: int, source: str) -> None:
        file, lines = f"<cell {number}>", source.split("\n")
        linecache.cache[file] = (len(source), None, [f"{line}\n" for line in lines], file)
        if not self.begin(whole := Step(file, number, lines[0], self.answered_in(source))):
            return
        statements, error = parse(source)
        if error:
            code = (error.text or "").strip()
            self.write(replace(whole, code=code, error=f"{type(error).__name__}: {error.msg}"))
        before = dict(self.names)
        for index, statement in enumerate(statements):
            step = Step(f"{file} {index}", number, lines[statement.lineno - 1])
            if (defines(statement) or not self.job.definitions_only) and self.begin(step):
                self.statement(step, statement, file, whole.exercise)
            while self.offers:
                self.attempt(step, *self.offers.pop(0))
        for exercise, name in self.job.functions.items():
            tried, _ = self.latest.get((exercise, name), (None, None))
            function = self.names.get(name)
            if all(function is not other for other in (None, tried, before.get(name))):
                self.attempt(whole, exercise, function)

    def statement(self, step: Step, statement: ast.stmt, file: str, exercise: str) -> None:
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), self.names)
        except BaseException as error:
            # A `return` that lost its indentation is a statement of its own.
            spoils = isinstance(error, SyntaxError) or isinstance(statement, ast.FunctionDef)
            self.write(replace(step, error=cause_of(error), exercise=exercise if spoils else ""))

    def attempt(self, after: Step, exercise: str, function: Answer) -> None:
        name = self.job.functions[exercise]
        if function is not self.names.get(name):
            name = str(getattr(function, "__name__", name))
        tried, earlier = self.latest.get((exercise, name), (None, None))
        key = f"{after.key} {exercise} {name}"
        # The same function again: it keeps its pass, and gets no second chance to loop.
        if function is tried and (earlier.verdict is None or earlier.verdict.passed):
            return
        libraries = libraries_used(function)
        step = Step(key, after.cell, exercise=exercise, function=name, libraries=libraries)
        self.latest[exercise, name] = function, step
        if self.begin(step):
            step.verdict = judge(exercise, function)
            self.write(step)

    def answered_in(self, source: str) -> str:
        for exercise, name in self.job.functions.items():
            if re.search(rf"""\b{name}\b|grade\(\s*["']{exercise}["']""", source):
                return exercise
        return ""

    def begin(self, step: Step) -> bool:
        self.write(step)
        return step.key not in self.job.left_out

    def write(self, step: Step | None) -> None:
        self.log.write(json.dumps(None if step is None else asdict(step)) + "\n")
        self.log.flush()


def judge(exercise: str, function: Answer) -> Verdict:
    try:
        # The sheet may have told NumPy to raise its warnings.
        with np.errstate(all="ignore"):
            return verdict_on(exercise, function)
    except BaseException as error:
        return Verdict(exercise, False, f"✗ {exercise}: Grading failed with {cause_of(error)}.")


def end_with(marker: int) -> None:
    """A marker that is killed outright cannot end this process, so it ends itself."""
    try:
        psutil.Process(marker).wait()
    finally:
        Family(os.getpid()).kill()


def main(folder: Path, marker: int) -> None:
    watcher = threading.Thread(target=end_with, args=[marker])
    watcher.start()
    try:
        with (folder / LOG).open("a", encoding="utf-8") as log:
            run = Run(pickle.loads((folder / JOB).read_bytes()), log)
            run.sheet()
            run.write(None)
    except BaseException:
        os._exit(1)
    # While this process lives, the marker can find the processes that the sheet started.
    watcher.join()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
