"""The time that `compare` takes beside version 1.0.0, and how its time and memory grow."""

from functools import partial

import numpy as np
import pandas as pd

from lib import selection
from tests.benchmarks import growth, problems
from tests.benchmarks.table import Row, duration
from tests.benchmarks.tables import real, release

TURNS = 2
SHAPES = [((2000, 20), (20000, 20)), ((100, 200), (100, 2000))]


def rows():
    for name, X, y in real.tables():
        yield time_row(name, X, y, at_most=1.5)
        if name == "Ames":
            yield time_row("Ames, above or below the median price", X, y > y.median(), at_most=0.5)
    for shapes in SHAPES:
        jobs = [partial(selection.compare, *untidy(*shape)) for shape in shapes]
        yield from growth.time_and_memory("`compare`", shapes, jobs, turns=1)[:2]


def time_row(case, X, y, at_most):
    turns = [[release.run([(X, y, {})], old)[0][1] for old in (False, True)] for _ in range(TURNS)]
    ours, theirs = np.min(turns, axis=0)
    detail = f"{duration(ours)} against {duration(theirs)}"
    return Row("Time against 1.0.0", case, detail, ours / theirs, at_most=at_most)


def untidy(n, p):
    """A tenth of the columns are skewed, a tenth are categories, and one cell in 100 is a gap."""
    X, y = problems.synthetic(n, p)
    table = pd.DataFrame(X).mask(np.random.default_rng(0).random(X.shape) < 0.01)
    for j in range(0, p, 10):
        table[j + 8] = np.exp(1.5 * table[j + 8])
        table[j + 9] = pd.cut(table[j + 9], 4, labels=list("abcd"))
    return table, y
