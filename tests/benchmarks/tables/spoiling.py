"""Ways in which tables get spoiled. Each comes with the same table, those cells left blank."""

import numpy as np
import pandas as pd


def spoilings(X, y, result, seed=0):
    """Yield a name, the spoiled (X, y) and the blanked (X, y). `result` is the clean table's."""
    rng = np.random.default_rng(seed)
    weight = dict(zip(result.features, np.abs(result.model.coef) * result.spreads, strict=True))
    ranked = sorted((f for f in weight if f.level is None), key=weight.get, reverse=True)
    columns = [f.column for f in ranked if X[f.column].nunique() > 10]

    def pick(column, count):
        return rng.choice(np.flatnonzero(column.notna() & (column != 0)), count, replace=False)

    def altered(column, rows, change):
        spoiled, blanked = column.astype(float), column.astype(float)
        spoiled.iloc[rows], blanked.iloc[rows] = change(spoiled.iloc[rows]), np.nan
        return spoiled, blanked

    def in_features(names, count, change):
        spoiled, blanked = X.copy(), X.copy()
        for name in names:
            rows = pick(X[name], min(count, np.count_nonzero(X[name].fillna(0)) // 3))
            spoiled[name], blanked[name] = altered(X[name], rows, change)
        return (spoiled, y), (blanked, y)

    def in_target(count, change):
        return [(X, version) for version in altered(y, pick(y, count), change)]

    percent = len(X) // 100
    yield "one cell × 100", *in_features(columns[:1], 1, lambda x: 100 * x)
    yield "one cell × 10 in three columns", *in_features(columns[:3], 1, lambda x: 10 * x)
    yield "3% in other units", *in_features(columns[:1], 3 * percent, lambda x: 1000 * x)
    yield "10% are −999", *in_features(columns[:3], 10 * percent, lambda x: -999)
    yield "30% are 9999", *in_features(columns[:1], 30 * percent, lambda x: 9999)
    yield "a weak column × 10,000", *in_features(columns[-1:], 2, lambda x: 10_000 * x)
    if pd.api.types.is_numeric_dtype(y):
        yield "2% of targets are −999", *in_target(2 * percent, lambda y: -999)
    if result.classes is None:
        yield "one target × 10", *in_target(1, lambda y: 10 * y)
        yield "1% of targets in other units", *in_target(percent, lambda y: 1000 * y)
    if levels := list(dict.fromkeys(f.column for f in weight if f.level is not None)):
        untidy = X[levels].mask(rng.random(X[levels].shape) < 0.3, X[levels].map(_retyped))
        yield "30% of levels retyped", (X.assign(**untidy), y), (X, y)


def _retyped(level):
    return f" {level.swapcase()}" if isinstance(level, str) else level
