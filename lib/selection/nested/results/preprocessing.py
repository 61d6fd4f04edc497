"""The steps of `prepare.encoding`, from scikit-learn's transformers and library functions alone.

No step may refer to `lib`, or a saved pipeline would need it. Medians, units and levels are learned
again in a refit. What the inner folds chose for each tail is a setting, like λ, and stays.
"""

import re
from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    RobustScaler,
    StandardScaler,
)

from lib.selection.nested.prepare.cells import MISSING, RESPELLINGS, has_text_names
from lib.selection.nested.prepare.distances import UNIT_QUANTILE
from lib.selection.nested.prepare.encoding import MAX_LEVELS, Tails
from lib.selection.nested.prepare.table import Category, Schema


def make_encoder(schema: Schema, tails: Tails) -> ColumnTransformer:
    """From raw rows to features. A quantity comes out in units from its median."""

    def keys(names: list[Hashable]) -> list[Hashable]:
        return names if has_text_names(schema.names) else schema.names.get_indexer(names).tolist()

    return ColumnTransformer(
        [
            ("numbers", _for_numbers(tails), keys([q.name for q in schema.quantities])),
            ("categories", _for_categories(schema), keys([c.name for c in schema.categories])),
        ]
    )


def make_scaler(schema: Schema) -> ColumnTransformer:
    """Quantities first, at unit variance, and then the two-valued features at ±1."""
    varied = [j for j, quantity in enumerate(schema.quantities) if not quantity.two_valued]
    return ColumnTransformer(
        [("quantities", StandardScaler(), varied)], remainder=MinMaxScaler((-1, 1))
    )


def _for_numbers(tails: Tails) -> Pipeline:
    """Each cell is its sign times its distance from the median, which is a gap if too large."""
    unit = RobustScaler(with_centering=False, quantile_range=(0, 100 * UNIT_QUANTILE))
    distance = [
        ("size", _step(np.abs)),
        ("table", _step(pd.DataFrame)),
        ("skip zeros", _step(pd.DataFrame.replace, to_replace=0.0, value=np.nan)),
        ("add one zero", _step(np.pad, pad_width=((0, 1), (0, 0)))),
        ("in units", unit),
        ("remove it", _step(np.delete, obj=-1, axis=0)),
        ("restore zeros", _step(np.nan_to_num)),
        ("table again", _step(pd.DataFrame)),
        ("wild", _step(pd.DataFrame.mask, cond=partial(np.less, tails.limits))),
        ("cap", _step(partial(np.minimum, tails.caps))),
    ]
    codes = [
        (f"code {number}", _step(pd.DataFrame.mask, cond=partial(np.equal, code)))
        for number, code in enumerate(tails.codes)
    ]
    return Pipeline(
        [
            ("table", _step(pd.DataFrame)),
            ("gaps", _step(pd.DataFrame.fillna, value=np.nan)),  # scikit-learn cannot read pd.NA
            ("floats", _step(pd.DataFrame.to_numpy, dtype=float, na_value=np.nan)),
            ("table again", _step(pd.DataFrame)),
            *codes,
            ("centre", RobustScaler(with_scaling=False)),
            ("both", FeatureUnion([("sign", _step(np.sign)), ("distance", Pipeline(distance))])),
            ("pair", _step(np.hsplit, indices_or_sections=2)),
            ("multiply", _step(np.prod, axis=0)),
            ("medians", SimpleImputer(strategy="median", keep_empty_features=True)),
        ]
    )


def _for_categories(schema: Schema) -> Pipeline:
    """One spelling for each level, and then each column's indicators."""
    indicators = [
        (f"column {place}", _indicators(category), [place])
        for place, category in enumerate(schema.categories)
    ]
    respellings = [
        (f"respell {number}", _step(pd.DataFrame.map, func=partial(re.sub, old, new)))
        for number, (old, new) in enumerate(RESPELLINGS)
    ]
    return Pipeline(
        [
            ("table", _step(pd.DataFrame)),
            ("text", _step(pd.DataFrame.astype, dtype="string")),
            ("gaps", _step(pd.DataFrame.fillna, value=MISSING)),
            ("distinct", _step(pd.DataFrame.astype, dtype="category")),  # respelled once each
            *respellings,
            ("by position", _step(np.asarray, dtype=object)),
            ("indicators", ColumnTransformer(indicators)),
        ]
    )


def _indicators(category: Category) -> Pipeline:
    one_hot = OneHotEncoder(
        handle_unknown="ignore",
        min_frequency=category.least_rows,
        max_categories=MAX_LEVELS,
        sparse_output=False,
    )
    fold_case = [("case", _step(pd.DataFrame.map, func=str.casefold))]
    drop_first = [("one of two", _step(np.delete, obj=0, axis=1))]
    return Pipeline(
        [
            ("table", _step(pd.DataFrame)),
            *([] if category.cased else fold_case),
            ("one hot", one_hot.set_output(transform="pandas")),
            ("no rare levels", _step(pd.DataFrame.filter, regex="(?<!_infrequent_sklearn)$")),
            # A sharp softmax leaves a row with a 1 as it is, and makes a row of zeros a blend.
            ("sharpen", _step(partial(np.multiply, 1000.0))),
            ("blend", _step(softmax, axis=1)),
            *(drop_first if category.binary else []),
        ]
    )


def _step(function: Callable[..., object], **arguments: object) -> FunctionTransformer:
    return FunctionTransformer(function, kw_args=arguments or None)
