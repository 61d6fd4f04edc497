"""Find a row of totals by its sums.

A real row can equal a sum by chance, above all among a few small counts. Each agreement is
therefore weighed by its surprise: the logarithm of the odds against its being a coincidence.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lib.data.numerals import Numerals
from lib.validation import Array

LABEL = re.compile(
    r"\b((sub|grand)?tota(l[es]?|al|ux)|sum(me?e?|a|s)?|gesamt\w*)\b|合计|总计", re.I
)
CONVINCING = math.log(30_000)
LABEL_WORTH = math.log(100)
# The most that rounding may put between a total and its sum, as a share of the total.
SLACK = 0.02
# Totals stand within this many rows of an end, with rows such as means beside them.
EDGE = 5
# How many of the likeliest rows are weighed, and how many cells show a column's step.
LEADS = 8
SAMPLE = 200
BLOCK_CELLS = 500_000


class Claim(NamedTuple):
    """That `row` is the sum of the other rows from `start` up to `stop`."""

    row: int
    start: int
    stop: int


def refuse_totals(columns: Sequence[Numerals], numbers: Sequence[Array]) -> None:
    """Refuse a file with these `columns` if one row adds up others in its columns of `numbers`."""
    labelled = {
        row
        for column in columns
        for row in column.rows_like(w for w in column.words if len(w) < 40 and LABEL.search(w))
    }
    row = find_totals(np.array(numbers).T, sorted(labelled)) if numbers else None
    if row is not None:
        raise ValueError(
            f"line {columns[0].cells.lines[row]} holds totals of other rows: delete it and any "
            "like it or, if it is a real example, use `keep_totals`"
        )


@np.errstate(all="ignore")
def find_totals(values: Array, labelled: Sequence[int] = ()) -> int | None:
    """The row of `values`, shape (n, p), that adds up others. `labelled` rows say "total"."""
    values = np.where(np.isfinite(values), values, 0.0)
    n = len(values)
    if len(labelled) == 1 and labelled[0] == n - 1 and _lives_up_to_label(values):
        return n - 1
    weights = {}
    for claim in {*_edge_claims(n), *_leads(values), *_labelled_claims(labelled, n)}:
        weight = _surprise(values, claim)
        if weight > 0:
            weight += _next_subtotals(values, claim) - _freedom(values, claim)
            if claim.row in labelled:
                weight += max(0, LABEL_WORTH - math.log(len(labelled)))
            weights[claim] = weight
    return min((claim.row for claim in weights if weights[claim] > CONVINCING), default=None)


def _edge_claims(n: int) -> Iterator[Claim]:
    for outside in range(min(EDGE, n)):
        for inside in range(outside, min(EDGE, n)):
            yield Claim(n - 1 - outside, 0, n - 1 - inside)
            yield Claim(outside, inside + 1, n)


def _labelled_claims(labelled: Sequence[int], n: int) -> Iterator[Claim]:
    """That a labelled row adds up the rows as far as the label before it, or the one after."""
    bounds = [-1, *labelled, n][: LEADS + 2]
    for before, row, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        yield Claim(row, before + 1, row)
        yield Claim(row, row + 1, after)


def _leads(values: Array) -> Iterator[Claim]:
    """The rows that come nearest to the sum of all rows above them, below them, or both."""
    n, p = values.shape
    nearness = np.zeros((3, n))
    for block in np.array_split(values, min(p, 1 + values.size // BLOCK_CELLS), axis=1):
        running = block.cumsum(axis=0)
        above, below, size = running - block, running[-1] - running, np.abs(block)
        for score, sums in zip(nearness, (above, below, above + below), strict=True):
            gaps = np.abs(sums - block)
            near = np.nonzero(gaps < SLACK * size)
            np.add.at(score, near[0], -np.log(gaps[near] / size[near] + 1e-6))
    for kind, score in enumerate(nearness):
        for row in np.argsort(-score, kind="stable")[:LEADS].tolist():
            if score[row] > 0:
                yield (Claim(row, 0, row), Claim(row, row + 1, n), Claim(row, 0, n))[kind]


def _surprise(values: Array, claim: Claim) -> float:
    """The surprise of the best few columns, less that of being free to choose them."""
    row, start, stop = claim
    totals = values[row]
    gaps = np.abs(values[start:stop].sum(axis=0) - totals * (2 if start <= row < stop else 1))
    near = np.flatnonzero(gaps < SLACK * np.abs(totals))
    # A row that is merely large comes close in many columns, and so hits a few.
    if np.count_nonzero(gaps < np.abs(totals) / 2) > 2 * len(near):
        return 0.0
    # Columns in proportion to each other agree or fail together, so they count once.
    seen: list[Array] = []
    found = []
    for place in near[np.argsort(gaps[near] / np.abs(totals[near]))][: 3 * LEADS]:
        terms = np.delete(values[start:stop, place], [row - start] if start <= row < stop else [])
        terms = terms[terms != 0]
        shares = np.resize(terms / totals[place], LEADS)
        if not any(np.all(np.abs(shares - other) < SLACK * np.abs(other)) for other in seen):
            seen.append(shares)
            found.append(_column_surprise(totals[place], terms, values[:, place]))
    surprises = np.sort(found)[::-1]
    ranks = np.arange(len(surprises))
    candidates = np.count_nonzero(totals) - len(near) + len(found)
    choices = np.log((candidates - ranks) / (ranks + 1)) + (ranks > 0)
    return float(np.cumsum(surprises - choices).max(initial=0))


def _column_surprise(total: float, terms: Array, column: Array) -> float:
    """It grows with the digits that agree, and with how far the total towers above its terms."""
    if len(terms) < 2:
        return 0.0
    gap, step, size = abs(terms.sum() - total), _step(np.append(terms[:SAMPLE], total)), abs(total)
    own_step = max(10.0**power for power in range(-12, 16) if _divides(power, size))
    height = size / np.abs(terms).max()
    # In 1, 2, 4, 8, ... each value is almost the sum of those before it.
    doubling = abs(height - 2) < 2 * SLACK
    if doubling or gap > own_step + step * math.sqrt(len(terms)) + 1e-9 * size:
        return 0.0
    repeats = np.count_nonzero(column == total) - 1
    chance = max(2 * gap, step, _price(column), 1e-7 * size) / size / max(height, 1) ** 2
    return -math.log(min(1, max(chance, repeats / len(column))))


def _step(numbers: Array) -> float:
    """The largest number of which all these are multiples."""
    unit = 10.0 ** max(math.ceil(math.log10(np.abs(numbers).max())) - 12, -300)
    return float(np.gcd.reduce(np.round(numbers / unit).astype(np.int64))) * unit


def _price(column: Array) -> float:
    """The price, if the cells look like small counts times one, and otherwise zero."""
    sample = np.append(column[column != 0][:SAMPLE], 0)
    levels = np.unique(sample)
    nearest = float(np.diff(levels).min())
    for price in (nearest, nearest / 2, nearest / 3):
        counts = levels / price
        if np.all(np.abs(counts - counts.round()) < SLACK):
            return price
    return nearest if len(levels) < len(sample) else 0.0


def _divides(power: int, size: float) -> bool:
    return power == -12 or math.isclose(round(float(size), -power), size, rel_tol=1e-12)


def _freedom(values: Array, claim: Claim) -> float:
    """The logarithm of how many other claims would have served as well as this one."""
    n, (row, start, stop) = len(values), claim
    if claim in (Claim(n - 1, 0, n - 1), Claim(0, 1, n)):
        return 0.0
    if stop - start >= max(n - EDGE, EDGE) and not EDGE <= row < n - EDGE:
        return math.log(EDGE**2)
    return math.log(max(n, EDGE**2))


def _next_subtotals(values: Array, claim: Claim) -> float:
    """The further surprise, if the next groups of rows also end in their sums."""
    if claim.start != 0 or claim.stop != claim.row:
        return 0.0
    found, start = 0.0, claim.row + 1
    for _ in range(3):
        rest = values[start : start + 20 * claim.row]
        leads = [lead for lead in _leads(rest) if lead.stop == lead.row] if len(rest) else []
        surprise, row = max(((_surprise(rest, c), c.row) for c in leads), default=(0.0, 0))
        if surprise <= math.log(row + EDGE):
            break
        found, start = found + surprise - math.log(row + EDGE), start + row + 1
    return found


def _lives_up_to_label(values: Array) -> bool:
    """Whether a last row called "total" is the sum in every column, or dwarfs the rows above.

    The second holds when rows were deleted after the totals were made.
    """
    filled = values[-1] != 0
    totals, terms = values[-1, filled], values[:-1, filled]
    if len(terms) < 2 or not filled.any():
        return False
    sums, largest = terms.sum(axis=0), np.abs(terms).max(axis=0)
    exact = np.isclose(totals, sums, rtol=1e-9, atol=0) & (np.count_nonzero(terms, axis=0) > 1)
    dwarfing = (totals > 5 * largest) & (2 * totals > sums) & (sums > 3 * largest)
    return bool((exact.all() and np.all(terms != 0)) or 2 * dwarfing.sum() > len(totals))
