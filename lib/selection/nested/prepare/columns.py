"""The columns that are in use, as preparation narrows them down."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from lib.selection.folds import Rows
from lib.selection.nested.prepare.cells import MISSING
from lib.selection.nested.prepare.encoding import featured_levels, frequent_levels
from lib.selection.nested.prepare.findings import Finding, Kind
from lib.selection.nested.prepare.giveaways import category_giveaway, quantity_giveaway
from lib.selection.nested.prepare.table import Category, Cells, Quantity, Schema
from lib.selection.nested.prepare.target import Target
from lib.validation import Array

GUESSES = {Kind.ID, Kind.REPEATED_ID, Kind.COUNTER, Kind.FREE_TEXT, Kind.COPY_OF_TARGET}


@dataclass(eq=False)
class Columns:
    """The columns in use, each with its cells in the rows that have a target."""

    names: pd.Index
    row_count: int
    quantities: list[tuple[Quantity, Array]] = field(default_factory=list)
    categories: list[tuple[Category, Rows]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def typed(self) -> tuple[Schema, Cells]:
        """What the columns are, and what they hold."""
        if not self.quantities and not self.categories:
            reasons = "; ".join(f"'{f.column}': {f.kind.value}" for f in self.findings[:5])
            guessed = any(found.kind in GUESSES for found in self.findings)
            cure = "; `keep` overrules a guess" * guessed
            raise ValueError(f"X has no column to learn from ({reasons}){cure}")
        kinds = tuple(q for q, _ in self.quantities), tuple(c for c, _ in self.categories)
        cells = [values for _, values in self.quantities], [levels for _, levels in self.categories]
        return Schema(self.names, *kinds), Cells.stack(*cells, self.row_count)

    def only(self, rows: Rows) -> "Columns":
        """The same columns in some of the rows."""
        return replace(
            self,
            row_count=len(rows),
            quantities=[(quantity, values[rows]) for quantity, values in self.quantities],
            categories=[(category, levels[rows]) for category, levels in self.categories],
        )

    def without_giveaways(self, target: Target, keep: Collection[Hashable]) -> "Columns":
        """Without copies of the target, and with a finding on each column that comes close."""
        kinds = {
            q.name: quantity_giveaway(np.where(np.isin(values, q.codes), np.nan, values), target)
            for q, values in self.quantities
        }
        kinds |= {c.name: category_giveaway(levels, target) for c, levels in self.categories}
        found = [
            Finding(Kind.LIKELY_LEAK if name in keep else kind, name)
            for name, kind in kinds.items()
            if kind
        ]
        return self._without({f.column for f in found if f.kind is Kind.COPY_OF_TARGET}, found)

    def without_rare_levels(self) -> "Columns":
        """With a finding on the levels that get no feature, and without columns left with none."""
        found, idle = [], set()
        for category, levels in self.categories:
            rare = np.setdiff1d(levels, frequent_levels(category, levels))
            if labels := tuple(category.labels[k] for k in rare if category.keys[k] != MISSING):
                found.append(Finding(Kind.RARE_LEVELS, category.name, len(labels), values=labels))
            if not len(featured_levels(category, levels)):
                idle.add(category.name)
                found += [] if labels else [Finding(Kind.CONSTANT, category.name)]
        return self._without(idle, found)

    def _without(self, names: Collection[Hashable], found: list[Finding]) -> "Columns":
        return replace(
            self,
            quantities=[pair for pair in self.quantities if pair[0].name not in names],
            categories=[pair for pair in self.categories if pair[0].name not in names],
            findings=[*self.findings, *found],
        )
