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
from lib.exercises.phrases import Phrase, Translations, _

FILE = "your_code.py"
MOST_PRINTED = 10_000


class _Printout(io.TextIOBase):
    """Passes text on as it is written, so that it is seen even if the code never ends."""

    def __init__(self, send: Callable[[str], object], translations: Translations) -> None:
        self.send, self.room = send, MOST_PRINTED
        count = f"{MOST_PRINTED:,}"
        notice = _("… (only the first {count} characters are shown)", count=count)
        self.cut = f"\n{notice.translated(translations)}"

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            self.send(text if len(text) <= self.room else text[: self.room] + self.cut)
            self.room -= len(text)
        return len(text)


def check_source(
    name: str,
    function_name: str,
    source: str,
    send: Callable[[str], object],
    translations: Translations | None = None,
) -> str:
    """The verdict, as JSON, on the function that `source` defines. `send` gets what it prints."""
    # Lets a traceback quote the reader's lines.
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    translations = translations or {}
    printout = _Printout(send, translations)
    with redirect_stdout(printout), redirect_stderr(printout):
        return json.dumps(asdict(_verdict(name, function_name, source, translations)))


def _verdict(name: str, function_name: str, source: str, translations: Translations) -> Verdict:
    def grade(_name: str, function: Answer) -> None:
        """A cell copied from the notebook ends by naming the function to grade."""
        namespace[function_name] = function

    def no_input(_prompt: object = "") -> str:
        reason = _("nothing can be typed in here; the inputs are your function's arguments")
        raise RuntimeError(reason.translated(translations))

    namespace: dict[str, Any] = {"np": np, "grade": grade, "input": no_input}
    namespace["__name__"] = "__main__"
    try:
        with _modules_restored():
            exec(compile(source, FILE, "exec"), namespace)
            if function_name in namespace:
                return verdict_on(name, namespace[function_name], translations)
    except BaseException as error:
        message, line = _failure(error)
        return Verdict(name, False, message.translated(translations), line=line)
    message = _("✗ Your code must define a function named {name}.", name=function_name)
    return Verdict(name, False, message.translated(translations), answered=False)


def _failure(error: BaseException) -> tuple[Phrase, int | None]:
    """What to say, and the line of the reader's code to blame."""
    cause: Phrase | str
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg.rstrip('.')}"
    else:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in frames[::-1] if frame.filename == FILE), None)
        cause = cause_of(error)
    if code := linecache.getline(FILE, line or 0).strip():
        message = _(
            "✗ Your code failed on line {line}, at `{code}`, with {error}.",
            line=line,
            code=code,
            error=cause,
        )
    elif line:
        message = _("✗ Your code failed on line {line} with {error}.", line=line, error=cause)
    else:
        message = _("✗ Your code failed with {error}.", error=cause)
    return message, line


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
