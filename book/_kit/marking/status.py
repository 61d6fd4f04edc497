"""A mark, and the words of the column `status`."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Status(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    NOT_ANSWERED = "not answered"
    NO_FUNCTION = "no function"
    DOES_NOT_RUN = "does not run"
    OUT_OF_TIME = "out of time"
    OUT_OF_MEMORY = "out of memory"
    CRASHED = "crashed"
    NOT_MARKED = "not marked"
    EMPTY = "empty"
    NOT_A_NOTEBOOK = "not a notebook"
    UNREADABLE = "unreadable"
    UNKNOWN_CHAPTER = "unknown chapter"
    OTHER_CHAPTER = "other chapter"
    NOT_HANDED_IN = "not handed in"


class Unmarkable(Exception):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Mark:
    status: Status
    message: str
    mistakes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def noting(self, *notes: str) -> "Mark":
        return replace(self, notes=(*self.notes, *notes))
