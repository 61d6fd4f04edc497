"""What `compare` noticed in a table and did about it, as data."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum

from lib.selection.folds import Rows
from lib.validation import Array


class FindingKind(Enum):
    """What a `Finding` is about. Each member's value names it in a few words."""

    NO_TARGET = "no target"
    WILD_TARGET = "wild target"
    CONTRADICTED_CELLS = "cells that the target contradicts"
    TARGET_SPELLINGS = "target spelled in several ways"
    FEW_TARGET_VALUES = "few target values"

    EMPTY = "empty"
    CONSTANT = "constant"
    DATES = "dates"
    ID = "id"
    REPEATED_ID = "repeated id"
    COUNTER = "row counter"
    FREE_TEXT = "id or free text"
    NUMBERS_AS_TEXT = "numbers stored as text"
    GROUP_LABELS = "group labels"
    COPY_OF_TARGET = "copy of the target"

    LIKELY_LEAK = "likely leak"
    MISSING_CODES = "codes for a missing value"
    WILD_CELLS = "wild cells"
    CAPPED_TAIL = "capped tail"
    KEPT_TAIL = "kept tail"
    GAPS_IN_NUMBERS = "gaps among numbers"
    GAPS_IN_CATEGORIES = "gaps among categories"
    NUMBERS_AS_LEVELS = "numbers used as levels"
    MERGED_LEVELS = "levels spelled in several ways"
    RARE_LEVELS = "rare levels"
    UNSEEN_LEVELS = "unseen levels"

    COPIED_ROWS = "copied rows"
    GROUPED_FOLDS = "grouped folds"
    ORDERED_FOLDS = "ordered folds"
    SKIPPED_FOLDS = "skipped folds"
    SKIPPED_RESAMPLES = "skipped resamples"
    TOO_FEW_ROWS = "too few rows for an unpenalized fit"
    SEPARABLE = "separable classes"


Kind = FindingKind
IDS = frozenset({Kind.ID, Kind.REPEATED_ID, Kind.COUNTER, Kind.FREE_TEXT, Kind.GROUP_LABELS})
_URGENT = frozenset(
    {
        Kind.WILD_TARGET,
        Kind.CONTRADICTED_CELLS,
        Kind.FEW_TARGET_VALUES,
        Kind.NUMBERS_AS_TEXT,
        Kind.REPEATED_ID,
        Kind.COPY_OF_TARGET,
        Kind.LIKELY_LEAK,
        Kind.MISSING_CODES,
        Kind.WILD_CELLS,
        Kind.UNSEEN_LEVELS,
        Kind.COPIED_ROWS,
    }
)


@dataclass(frozen=True)
class Finding:
    """One thing that `compare` noticed. `describe_finding` puts it in words.

    `column` is None if it concerns the target, the rows or the folds. `count` is how many cells,
    rows, levels or folds it concerns. Where it names cells, `rows` holds their positions in the
    table, from 0, and `values` what they hold. Where it names levels, `values` holds those.
    """

    kind: FindingKind
    column: Hashable | None = None
    count: int = 0
    rows: tuple[int, ...] = ()
    values: tuple[float | str, ...] = ()

    @property
    def urgent(self) -> bool:
        """Whether it may be a mistake in the table, which only its owner can judge."""
        return self.kind in _URGENT


def on_cells(
    kind: FindingKind, column: Hashable | None, rows: Rows, values: Array
) -> list[Finding]:
    """A finding that names these cells, or none if there are none."""
    found = Finding(kind, column, len(rows), tuple(rows.tolist()), tuple(values.tolist()))
    return [found] if len(rows) else []
