"""Name the cells that the final model does not take as they are."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.selection.folds import Rows
from lib.selection.nested.prepare.cells import MISSING, Text, level_key
from lib.selection.nested.prepare.distances import REACH
from lib.selection.nested.prepare.encoding import Encoder
from lib.selection.nested.prepare.findings import Finding, Kind, on_cells
from lib.selection.nested.prepare.table import UNSEEN, Cells, Schema
from lib.validation import Array

# Among this many new rows or more, a column that is mostly wild holds no typos.
MANY_ROWS = 5


def on_training_rows(encoder: Encoder, cells: Cells, rows: Rows) -> Iterator[Finding]:
    """Far cells and gaps. `rows` are the cells' positions in X."""
    yield from _on_numbers(encoder, cells.numbers, rows, training=True)
    for category, levels in zip(encoder.schema.categories, cells.levels.T, strict=True):
        if gaps := int(np.sum(np.equal(category.keys, MISSING)[levels])):
            yield Finding(Kind.GAPS_IN_CATEGORIES, category.name, gaps)


def on_new_rows(encoder: Encoder, table: pd.DataFrame | ArrayLike) -> Iterator[Finding]:
    """Far cells, and levels that no training row had."""
    frame = encoder.schema.align(table)
    numbers = encoder.schema.read(frame).numbers
    yield from _on_numbers(encoder, numbers, np.arange(len(frame)), training=False)
    yield from unseen_levels(encoder.schema, frame)


def unseen_levels(schema: Schema, frame: pd.DataFrame) -> Iterator[Finding]:
    """A finding for each column of an aligned table that has any."""
    for category in schema.categories:
        text = Text.of(frame[category.name])
        rows = np.flatnonzero(category.levels(text) == UNSEEN)
        labels = {
            level_key(text.spellings[place], cased=True) for place in np.unique(text.places[rows])
        }
        if labels:
            yield Finding(
                Kind.UNSEEN_LEVELS,
                category.name,
                len(rows),
                tuple(rows.tolist()),
                tuple(sorted(labels)),
            )


def refuse_other_units(encoder: Encoder, numbers: Array) -> None:
    """Stop if most of a column's new cells are wild: the median would be no stand-in for them."""
    distances = encoder.numbers.distances(numbers)
    wild, present = distances > encoder.numbers.tails.limits, ~np.isnan(distances)
    counts = wild.sum(axis=0)
    for j in np.flatnonzero((counts >= MANY_ROWS) & (2 * counts > present.sum(axis=0))):
        name = encoder.schema.quantities[j].name
        raise ValueError(
            f"the new rows' '{name}' is far from all that the model has seen, such as "
            f"{numbers[wild[:, j], j][0]:.12g} against a usual {encoder.numbers.centres[j]:.6g}; "
            "convert it to the first table's units or, to extrapolate, list it in `keep`"
        )


def _on_numbers(encoder: Encoder, numbers: Array, rows: Rows, training: bool) -> Iterator[Finding]:
    tails, distances = encoder.numbers.tails, encoder.numbers.distances(numbers)
    wild = distances > tails.limits
    kinds = {
        Kind.MISSING_CODES: tails.coded(numbers),
        Kind.WILD_CELLS: wild,
        Kind.CAPPED_TAIL: ~wild & (distances > tails.caps),
        Kind.KEPT_TAIL: ~wild & (distances > REACH) & np.isinf(tails.caps) & training,
    }
    gaps = np.isnan(numbers).sum(axis=0) * training
    for j in np.flatnonzero(
        np.any([cells.any(axis=0) for cells in kinds.values()], axis=0) | (gaps > 0)
    ):
        name = encoder.schema.quantities[j].name
        for kind, cells in kinds.items():
            yield from on_cells(kind, name, rows[cells[:, j]], numbers[cells[:, j], j])
        if gaps[j]:
            yield Finding(Kind.GAPS_IN_NUMBERS, name, int(gaps[j]))
