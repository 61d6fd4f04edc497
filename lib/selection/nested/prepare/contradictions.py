"""Find a typo inside a real tail, which only its row's target shows to be one.

As with a wild target, the row is left out altogether, so the test is strict.
"""

import numpy as np
from numpy.typing import NDArray

from lib.selection.nested.prepare.distances import (
    MOST_GROWTH,
    NEAR,
    OUTER,
    TAIL_CELLS,
    centre_and_unit,
    tail_start,
)
from lib.selection.nested.prepare.encoding import Encoder, tails_as_typed
from lib.selection.nested.prepare.pilot import Pilot, splits_over, typical_miss
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

# An effect tells something if it is this many times the typical miss.
NOTICEABLE = 3.0
# In a column that is mostly one value, about a third of the other cells lie beyond this.
SPARSE_OUTER = 0.8
# The target follows a column if it shows most of the effect of this share of the far cells.
FOLLOWED = 0.7
# A cell is contradicted only if taking it as typed would add this share to the target's variance.
LEAST_HARM = 0.01
SLIPS = 10.0 ** -np.arange(1, 7)


def contradicted_cells(schema: Schema, cells: Cells, y: Array) -> NDArray[np.bool_]:
    """The far cells that the target ignores, in columns whose other far cells it follows.

    In such a column a typo looks like one more step of the tail, and the folds would keep it. A
    cell is named only if it lies well past the others, or would fit with its decimal point moved.
    """
    centres, units = centre_and_unit(cells.numbers)
    distances = np.abs(cells.numbers - centres) / units
    far = distances > np.where(tail_start(distances) < NEAR, SPARSE_OUTER, OUTER)
    far[:, [quantity.trusted for quantity in schema.quantities]] = False
    tailed, found = np.flatnonzero(far.sum(axis=0) > TAIL_CELLS), np.zeros(far.shape, dtype=bool)
    bulk = np.flatnonzero(~far[:, tailed].any(axis=1))
    if not len(tailed) or 2 * len(bulk) < len(y):
        return found
    encoder = Encoder.learn(schema, cells, tails_as_typed(schema, cells.numbers, tailed))
    features = encoder.apply(cells)
    design = encoder.design(cells[bulk])
    Z, splits = design.apply(features), splits_over(bulk, len(y))
    pilot = Pilot.fit(Z, y, splits, robust=True)
    misses = pilot.by_row(splits)
    noticeable = NOTICEABLE * typical_miss(misses[bulk])
    for j in tailed:
        effects = pilot.weights[:, j].mean() * Z[:, j]
        telling = np.flatnonzero(far[:, j] & (np.abs(effects) > noticeable))
        shown = 1 + misses[telling] / effects[telling]  # the share of its effect that y shows
        followed, sizes = shown > 0.5, np.abs(effects[telling])
        if len(telling) > TAIL_CELLS and followed.mean() >= FOLLOWED:
            harmful = sizes**2 > LEAST_HARM * len(y) * y.var()
            within_reach = sizes < MOST_GROWTH * sizes[followed].max()  # The folds see the rest.
            slope = pilot.weights[:, j].mean() / design.scale[j]
            mended = misses[telling] + np.outer(1 - SLIPS, slope * features[telling, j])
            slipped = np.abs(mended).min(axis=0) < np.maximum(noticeable, sizes / 20)
            odd = slipped | (sizes > 1.5 * sizes[followed].max())
            found[telling, j] = harmful & within_reach & odd & (np.abs(shown) < 0.25)
    return found
