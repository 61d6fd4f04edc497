"""Turn typed cells into features, with what is learned from training rows alone.

`results.pipeline` builds the same steps from scikit-learn's parts, which take far longer to fit.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lib import linear
from lib.selection.folds import Rows
from lib.selection.nested.prepare.distances import NEAR, REACH, centre_and_unit, quantiles, tail_end
from lib.selection.nested.prepare.table import Category, Cells, Quantity, Schema
from lib.validation import Array

MAX_LEVELS = 50
# A table of three years still predicts for this many more.
YEARS_AHEAD = 25
# How many times as far from the median as it has been a column that follows time may go.
TREND_GROWTH, CLOCK_GROWTH = 8.0, 80.0


@dataclass(frozen=True)
class Feature:
    """One input of the model: a number `column` (`level` is None), or one level of a category."""

    column: Hashable
    level: str | None = None

    @property
    def name(self) -> str:
        """Such as "area", or "district = north"."""
        return str(self.column) if self.level is None else f"{self.column} = {self.level}"


@dataclass(frozen=True)
class Tail:
    """What becomes of a column's far cells. Distances are in the units of `centre_and_unit`.

    A cell beyond `limit` is a gap, as is one of the `codes`. One beyond `cap` is moved in to it.
    """

    limit: float
    cap: float = np.inf
    codes: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Tails:
    """A `Tail` for every column, as arrays. `codes` has a row for each code, NaN where unused."""

    limits: Array
    caps: Array
    codes: Array

    @classmethod
    def of(cls, tails: list[Tail]) -> "Tails":
        """Side by side."""
        used = sorted({code for tail in tails for code in tail.codes})
        codes = [[code if code in tail.codes else np.nan for tail in tails] for code in used]
        limits, caps = np.array([t.limit for t in tails]), np.array([t.cap for t in tails])
        return cls(limits, caps, np.array(codes).reshape(len(used), len(tails)))

    def coded(self, numbers: Array) -> NDArray[np.bool_]:
        """Which cells hold a code for a gap."""
        found = np.zeros(numbers.shape, dtype=bool)
        for code in self.codes:
            found |= numbers == code
        return found


@dataclass(frozen=True, eq=False)
class NumberEncoder:
    """Makes gaps of wild cells, caps tails, and fills every gap with its column's median."""

    tails: Tails
    centres: Array
    units: Array
    medians: Array

    @classmethod
    def learn(cls, numbers: Array, tails: Tails) -> "NumberEncoder":
        """From the training rows."""
        centres, units = centre_and_unit(np.where(tails.coded(numbers), np.nan, numbers))
        unfilled = cls(tails, centres, units, np.full(len(centres), np.nan)).apply(numbers)
        return cls(tails, centres, units, quantiles(unfilled, 0.5))

    def distances(self, numbers: Array) -> Array:
        """Units from the median; NaN for a gap or a code."""
        distances = np.abs(numbers - self.centres) / self.units
        distances[self.tails.coded(numbers)] = np.nan
        return distances

    def apply(self, numbers: Array) -> Array:
        """The features, in the columns' own units."""
        reach = self.tails.caps * self.units
        capped = np.clip(numbers, self.centres - reach, self.centres + reach)
        return np.where(self.distances(numbers) <= self.tails.limits, capped, self.medians)


def usual_tails(schema: Schema, numbers: Array) -> list[Tail]:
    """For each quantity of these training rows, what is done unless the target objects."""
    plain = Tails.of([Tail(np.inf, codes=quantity.codes) for quantity in schema.quantities])
    encoder = NumberEncoder.learn(numbers, plain)
    distances = np.nan_to_num(encoder.distances(numbers))
    return list(map(_usual_tail, schema.quantities, distances.T, encoder.units))


def tails_as_typed(schema: Schema, numbers: Array, columns: Rows) -> Tails:
    """The usual tails, except that in these `columns` no cell is far off."""
    tails = usual_tails(schema, numbers)
    for j in columns:
        tails[j] = Tail(np.inf, codes=tails[j].codes)
    return Tails.of(tails)


def _usual_tail(quantity: Quantity, distances: Array, unit: float) -> Tail:
    if quantity.trusted:
        return Tail(np.inf)
    if quantity.trend:
        growth = CLOCK_GROWTH if quantity.clock else TREND_GROWTH
        return Tail(growth * max(float(np.quantile(distances, 0.95)), 1), codes=quantity.codes)
    if quantity.years:
        return Tail(max(REACH, YEARS_AHEAD / unit), codes=quantity.codes)
    end = tail_end(distances) if distances.max() > NEAR else 0.0
    return Tail(max(REACH, end), REACH, quantity.codes)


def frequent_levels(category: Category, levels: Rows) -> Rows:
    """The levels with enough rows for a weight of their own, and among the 49 commonest."""
    counts = np.bincount(levels, minlength=len(category.keys))
    commonest = np.sort(np.argsort(counts, kind="stable")[1 - MAX_LEVELS :])
    return commonest[counts[commonest] >= category.least_rows]


def featured_levels(category: Category, levels: Rows) -> Rows:
    """The frequent levels that get a 0/1 feature."""
    return frequent_levels(category, levels)[category.binary :]


def _switches(category: Category, frequent: Rows, levels: Rows) -> Array:
    """Any other level counts as an equal blend of the frequent ones.

    If it switched on none, a fit could still single it out, by raising all the others at once.
    """
    on = levels[:, np.newaxis] == frequent
    blend = np.where(on.any(axis=1, keepdims=True), on, 1 / max(len(frequent), 1))
    return blend[:, category.binary :]


@dataclass(frozen=True, eq=False)
class Design:
    """Features as the penalty sees them: `Z` = (features − `shift`) / `scale`."""

    Z: Array
    shift: Array
    scale: Array

    @classmethod
    def of(cls, features: Array, indicators: NDArray[np.bool_]) -> "Design":
        """Give quantities unit variance, and put the two values of each indicator at ±1.

        At unit variance a rare level's feature would be huge where it is on, and so cost almost
        no penalty. At ±1 an even split has unit variance, and a rarer one is shrunk more.
        """
        low, high = features.min(axis=0), features.max(axis=0)
        shift, scale = (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)
        Z = (features - shift) / scale
        if not indicators.all():
            scaled = linear.standardize(features[:, ~indicators])
            Z[:, ~indicators] = scaled.Z
            shift[~indicators], scale[~indicators] = scaled.mean, scaled.scale
        return cls(Z, shift, scale)

    def apply(self, features: Array) -> Array:
        """Other rows, on the same scale."""
        return (features - self.shift) / self.scale

    def restore(self, weights: Array, offsets: Array) -> tuple[Array, Array]:
        """Coefficients and intercepts for the features, from rows of weights for `Z`."""
        coefs = weights / self.scale
        return coefs, offsets - coefs @ self.shift


@dataclass(frozen=True, eq=False)
class Encoder:
    """Quantities first, and then the features of each category's `frequent` levels."""

    schema: Schema
    numbers: NumberEncoder
    frequent: list[Rows]

    @classmethod
    def learn(cls, schema: Schema, cells: Cells, tails: Tails) -> "Encoder":
        """From the training rows."""
        frequent = list(map(frequent_levels, schema.categories, cells.levels.T))
        return cls(schema, NumberEncoder.learn(cells.numbers, tails), frequent)

    @property
    def features(self) -> tuple[Feature, ...]:
        """What each feature stands for."""
        features = [Feature(quantity.name) for quantity in self.schema.quantities]
        for category, frequent in zip(self.schema.categories, self.frequent, strict=True):
            featured = frequent[category.binary :]
            features += [Feature(category.name, category.labels[level]) for level in featured]
        return tuple(features)

    @property
    def indicators(self) -> NDArray[np.bool_]:
        """Which features switch between two values."""
        two_valued = [quantity.two_valued for quantity in self.schema.quantities]
        pairs = zip(self.schema.categories, self.frequent, strict=True)
        switches = sum(len(frequent[category.binary :]) for category, frequent in pairs)
        return np.array(two_valued + [True] * switches or [True], dtype=bool)

    def apply(self, cells: Cells) -> Array:
        """The features of any rows. If the training rows left none, a fit gets one of zeros."""
        switches = map(_switches, self.schema.categories, self.frequent, cells.levels.T)
        features = np.hstack([self.numbers.apply(cells.numbers), *switches])
        return features if features.shape[1] else np.zeros((len(cells), 1))

    def design(self, cells: Cells) -> Design:
        """The scaled features of training rows."""
        return Design.of(self.apply(cells), self.indicators)
