"""Run a sheet once, in its own process and folder, and stop it at a limit."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import BinaryIO

from book._kit.marking.family import Family
from book._kit.marking.status import Status
from book._kit.marking.steps import JOB, LOG, Job, Step
from book._tools.execution import ONE_THREAD
from lib.exercises.grading import Verdict

ROOT = Path(__file__).resolve().parents[3]
SETTINGS = ONE_THREAD | {
    "PYTHONPATH": str(ROOT),
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # For a sheet that starts pip by itself.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
}
POLL_SECONDS = 0.1
# With less of a processor than this, a sheet is taken to be asleep, and the clock's time counts.
ASLEEP = 0.02


@dataclass(frozen=True)
class Limits:
    """Setting `cancelled` ends every run."""

    seconds: float
    megabytes: float
    cancelled: Event = field(default_factory=Event)


@dataclass(frozen=True)
class Stop:
    """Why a run ended early, in a word and as a phrase, and the step to blame."""

    status: Status
    phrase: str
    step: Step


class Log:
    """The steps that a sheet's process has reported so far."""

    def __init__(self, file: BinaryIO) -> None:
        self.file, self.unread = file, b""
        self.steps: dict[str, Step] = {}
        self.current, self.finished = "", False

    def catch_up(self) -> None:
        *lines, self.unread = (self.unread + self.file.read()).split(b"\n")
        for line in lines:
            # A sheet that writes into the log must not stop the marking of the others.
            with suppress(ValueError, TypeError):
                self._read(line)

    def _read(self, line: bytes) -> None:
        if (fields := json.loads(line)) is None:
            self.finished = True
            return
        step = Step(**fields)
        if step.verdict is not None:
            step.verdict = Verdict(**fields["verdict"])
        self.steps[step.key], self.current = step, step.key


def run_once(job: Job, limits: Limits) -> tuple[list[Step], Stop | None]:
    with TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / JOB).write_bytes(pickle.dumps(job))
        (folder / LOG).touch()
        (work := folder / "sheet").mkdir()
        with (folder / LOG).open("rb") as file:
            process = subprocess.Popen(
                [sys.executable, "-m", "book._kit.marking.worker", name, str(os.getpid())],
                cwd=work,
                env=os.environ | SETTINGS | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(work)),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            family, log = Family(process.pid), Log(file)
            try:
                stop = _watch(process, family, log, limits)
            finally:
                family.kill()
                process.wait()
    return list(log.steps.values()), stop


def _watch(process: subprocess.Popen, family: Family, log: Log, limits: Limits) -> Stop | None:
    # The step that meets a limit need not be the one that used most of it.
    seconds, memory = Counter(), Counter()
    then, worked, held = time.monotonic(), 0.0, 0
    while not limits.cancelled.wait(POLL_SECONDS):
        code, now, (work, holding) = process.poll(), time.monotonic(), family.usage()
        log.catch_up()
        if log.finished:
            return None
        if log.current:
            # At most a few polls' worth, in case the computer itself was asleep.
            waited = min(now - then, 5 * POLL_SECONDS)
            seconds[log.current] += work - worked if work - worked > ASLEEP * waited else waited
            memory[log.current] += holding - held
            if code is not None:
                phrase = f"ended Python (exit code {code})"
                return Stop(Status.CRASHED, phrase, log.steps[log.current])
            if holding > limits.megabytes * 10**6:
                phrase = f"went over the limit of {limits.megabytes:g} MB"
                return Stop(Status.OUT_OF_MEMORY, phrase, log.steps[max(memory, key=memory.get)])
            if seconds.total() > limits.seconds:
                phrase = f"went over the limit of {limits.seconds:g} s"
                return Stop(Status.OUT_OF_TIME, phrase, log.steps[max(seconds, key=seconds.get)])
        elif code is not None:
            raise SystemExit(f"Python could not be started for a sheet (exit code {code}).")
        then, worked, held = now, work, holding
    raise CancelledError
