"""How the rows depend on each other, and the folds and resamples that respect it."""

import numbers
from dataclasses import dataclass, replace

import numpy as np

from lib.selection.folds import Folds, Rows, Split, split_forward, split_rows
from lib.selection.nested.prepare.findings import Finding, Kind
from lib.selection.nested.prepare.target import Target
from lib.validation import as_count

INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Layout:
    """Codes for the rows' `groups`, `times` and `copies`, each None if it does not apply."""

    target: Target
    groups: Rows | None
    times: Rows | None
    seed: int
    gap: int = 0
    copies: Rows | None = None

    def split(self, rows: Rows, folds: Folds) -> list[Split]:
        """Split `rows`, leaving out any fold with too little to train on."""
        y, two_class = self.target.values[rows], self.target.two_class
        groups = None if self.groups is None else self.groups[rows]
        if self.times is not None and isinstance(folds, numbers.Number):
            splits = split_forward(self.times[rows], as_count(folds, "folds", 2), groups, self.gap)
        elif self.copies is not None and groups is None and isinstance(folds, numbers.Number):
            _, first, codes = np.unique(self.copies[rows], return_index=True, return_inverse=True)
            count = min(as_count(folds, "folds", 2), len(first))
            splits = [
                (np.flatnonzero(np.isin(codes, train)), np.flatnonzero(np.isin(codes, test)))
                for train, test in split_rows(y[first], count, None, two_class, self.seed)
            ]
        else:
            splits = split_rows(y, folds, groups, two_class, self.seed)
        if self.copies is not None:  # Times, groups or a splitter may have parted them.
            codes = self.copies[rows]
            splits = [(train[~np.isin(codes[train], codes[test])], test) for train, test in splits]
        usable = [(a, b) for a, b in splits if len(a) > 1 and not (two_class and np.ptp(y[a]) == 0)]
        if len(usable) < 2:
            raise ValueError(self._shortage())
        return [(rows[train], rows[test]) for train, test in usable]

    def inner(self, rows: Rows) -> list[Split]:
        """The folds that choose λ within `rows`: five, or as many as they allow."""
        if self.times is not None:
            most = (len(np.unique(self.times[rows])) + 1) // 2
        else:
            most = self.unit_count(rows)
        if most < 2:
            raise ValueError(self._shortage())
        return self.split(rows, min(INNER_FOLDS, most))

    def unit_count(self, rows: Rows) -> int:
        """How many groups there are among `rows`; without groups, how many rows but for copies."""
        codes = self.copies if self.groups is None else self.groups
        return len(rows if codes is None else np.unique(codes[rows]))

    def blocks(self) -> tuple[str, list[Rows]]:
        """What the bootstrap draws whole, by name and as row numbers."""
        if self.groups is not None:
            unit, codes = "groups", self.groups
        elif self.times is not None:
            length = round(len(np.unique(self.times)) ** (1 / 3))
            unit, codes = "stretches of time", self.times // length
        elif self.copies is not None:
            unit, codes = "rows with their copies", self.copies
        else:
            unit, codes = "rows", np.arange(len(self.target.rows))
        order = np.argsort(codes, kind="stable")
        return unit, np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)

    def _shortage(self) -> str:
        if self.groups is not None and self.times is not None:
            return (
                "`groups` and `ordered` together leave too little to train on, as a fold may use "
                "only earlier rows of other groups; to forecast the same groups, use `ordered` "
                "alone"
            )
        unit = "groups" if self.groups is not None else "rows" if self.times is None else "times"
        both = "" if self.target.classes is None else " with both classes in each training set"
        copied = "" if self.copies is None else ", once copies of test rows are set aside"
        return f"X has too few {unit} to make folds inside folds{both}{copied}"


def outer_folds(layout: Layout, folds: Folds) -> tuple[Layout, list[Split], list[Finding]]:
    """The outer folds, what they respect, and the layout with any order that a splitter implies."""
    rows = np.arange(len(layout.target.rows))
    outer, found = layout.split(rows, folds), []
    if not isinstance(folds, numbers.Number):
        clock = rows if layout.times is None else layout.times
        gap = min(int(clock[test].min() - clock[train].max()) - 1 for train, test in outer)
        if gap >= 0:  # Such as TimeSeriesSplit: the inner folds must look forward too.
            layout = replace(layout, times=clock, gap=gap)
        elif layout.times is not None:
            raise ValueError("folds trains on rows that are not earlier than its test rows")
    if layout.copies is not None:
        found.append(Finding(Kind.COPIED_ROWS, count=len(rows) - len(np.unique(layout.copies))))
    if layout.groups is not None:
        found.append(Finding(Kind.GROUPED_FOLDS, count=layout.unit_count(rows)))
    if layout.times is not None:
        found.append(Finding(Kind.ORDERED_FOLDS))
    if isinstance(folds, numbers.Integral) and len(outer) < int(folds):
        found.append(Finding(Kind.SKIPPED_FOLDS, count=int(folds) - len(outer)))
    return layout, outer, found
