"""Run the text of a code box and grade it. The site's worker calls `check_source`."""

import io
import json
import linecache
import math
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import asdict
from typing import Any

import numpy as np

from lib.exercises.attempts import Answer, cause_of
from lib.exercises.grading import Verdict, verdict_on

FILE = "your_code.py"
MOST_PRINTED = 10_000


class _Printout(io.TextIOBase):
    """Passes text on as it is written, so that it is seen even if the code never ends."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send, self.room = send, MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = f"\n… (only the first {MOST_PRINTED:,} characters are shown)"
            self.send(text if len(text) <= self.room else text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def check_source(name: str, function_name: str, source: str, send: Callable[[str], object]) -> str:
    """The verdict, as JSON, on the function that `source` defines. `send` gets what it prints."""
    # Lets a traceback quote the reader's lines.
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    printout = _Printout(send)
    with redirect_stdout(printout), redirect_stderr(printout):
        return json.dumps(asdict(_verdict(name, function_name, source)))


def _verdict(name: str, function_name: str, source: str) -> Verdict:
    def grade(_name: str, function: Answer) -> None:
        """A cell copied from the notebook ends by naming the function to grade."""
        namespace[function_name] = function

    namespace: dict[str, Any] = {"np": np, "grade": grade, "input": _no_input}
    namespace["__name__"] = "__main__"
    try:
        with _modules_restored():
            exec(compile(source, FILE, "exec"), namespace)
            if function_name in namespace:
                return verdict_on(name, namespace[function_name])
    except BaseException as error:
        return _failure(name, error)
    message = f"✗ Your code must define a function named {function_name}."
    return Verdict(name, False, message, answered=False)


def _failure(name: str, error: BaseException) -> Verdict:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg.rstrip('.')}"
    else:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in frames[::-1] if frame.filename == FILE), None)
        cause = cause_of(error)
    quoted = linecache.getline(FILE, line or 0).strip()
    place = (f" on line {line}" if line else "") + (f", at `{quoted}`," if quoted else "")
    return Verdict(name, False, f"✗ Your code failed{place} with {cause}.", line=line)


def _no_input(_prompt: object = "") -> str:
    raise RuntimeError("nothing can be typed in here; the inputs are your function's arguments")


@contextmanager
def _modules_restored() -> Iterator[None]:
    """A slip such as `np.maximum = (value, 0)` must not spoil every later attempt."""
    names = {module: dict(vars(module)) for module in (np, np.linalg, np.random, math)}
    try:
        with np.errstate(), np.printoptions():
            yield
    finally:
        for module, original in names.items():
            vars(module).update(original)
