"""What the marker and a sheet's process tell each other, by two files in a temporary folder."""

from dataclasses import dataclass

from lib.exercises.grading import Verdict

JOB, LOG = "job.pickle", "steps.jsonl"


@dataclass(frozen=True)
class Job:
    """`functions` has the function to look for, by exercise. `left_out` has keys of steps."""

    cells: dict[int, str]
    functions: dict[str, str]
    left_out: frozenset[str] = frozenset()
    definitions_only: bool = False


@dataclass
class Step:
    """A statement of the sheet, or one try of a `function` by the grader of an `exercise`.

    A statement has an `exercise` if an `error` in it would keep the answer from being defined.
    The log has a line for a step when it starts, and another when it has an outcome.
    """

    key: str
    cell: int
    code: str = ""
    exercise: str = ""
    function: str = ""
    libraries: str = ""
    error: str = ""
    verdict: Verdict | None = None
