import numpy as np
import pandas as pd
import pytest

from lib import data
from lib.data.totals import find_totals


@pytest.fixture
def shops():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "town": rng.choice(["Ayr", "Ely", "Rye"], 40),
            "staff": rng.integers(2, 30, 40),
            "profit": rng.normal(0, 900, 40).round(2),
            "y": rng.uniform(10, 99, 40).round(1),
        }
    )
    table.loc[::7, "profit"] = np.nan
    return table


def lines(table):
    return table.to_csv(index=False, header=False).splitlines()


def summary(table, label="", how="sum", style="{:.2f}", columns=("staff", "profit", "y")):
    cells = (style.format(table[c].agg(how)) if c in columns else "" for c in table.columns[1:])
    return ",".join([label, *cells])


# Each gives the rows of a file, and the place of the first totals among them.
LAYOUTS = {
    "last": lambda t: ([*lines(t), summary(t, "Yhteensä")], 40),
    "first": lambda t: ([summary(t), *lines(t)], 0),
    "first, above means": lambda t: ([summary(t), summary(t, how="mean"), *lines(t)], 0),
    "sorted among the rest": lambda t: ([*lines(t[:9]), summary(t), *lines(t[9:])], 9),
    "above means": lambda t: ([*lines(t), summary(t), summary(t, how="mean")], 40),
    "below means": lambda t: ([*lines(t), summary(t, how="mean"), summary(t)], 41),
    "above a footnote": lambda t: ([*lines(t), "", summary(t), "Source: our books"], 41),
    "rounded": lambda t: ([*lines(t), summary(t, style="{:.0f}")], 40),
    "to three digits": lambda t: ([*lines(t), summary(t, style="{:.2E}")], 40),
    "dressed": lambda t: ([*lines(t), summary(t, style='"${:,.0f}"')], 40),
    "one column": lambda t: ([*lines(t), summary(t, columns=["staff"])], 40),
    "label among numbers": lambda t: ([*lines(t), f",All,,{t.y.sum():.1f}"], 40),
    "out of date": lambda t: ([*lines(t[:30]), summary(t, "Total")], 30),
    "subtotals": lambda t: (
        [row for i in range(0, 40, 5) for row in (*lines(t[i : i + 5]), summary(t[i : i + 5]))],
        5,
    ),
    "subtotals of one column": lambda t: (
        [
            row
            for i in range(0, 40, 5)
            for row in (*lines(t[i : i + 5]), summary(t[i : i + 5], columns=["staff"]))
        ],
        5,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_totals_are_refused_in_either_file(save, shops, layout):
    X, _ = data.read_table(save(shops.to_csv(index=False)), "y")
    assert len(X) == 40
    rows, place = LAYOUTS[layout](shops)
    path = save("\n".join([",".join(shops), *rows]))
    with pytest.raises(ValueError, match=f"line {place + 2} holds totals"):
        data.read_table(path, "y")
    with pytest.raises(ValueError, match=f"line {place + 2} holds totals"):
        data.read_features(path, X)


def test_the_cure_for_a_false_alarm_works_in_either_file(save, shops):
    path = save("\n".join([",".join(shops), *lines(shops), summary(shops, "London")]))
    with pytest.raises(ValueError, match="`keep_totals`"):
        data.read_table(path, "y")
    X, _ = data.read_table(path, "y", keep_totals=True)
    assert X["town"].iloc[-1] == "London"
    assert data.read_features(path, X, keep_totals=True).equals(X)


def test_a_real_row_may_be_called_total(save):
    text = "firm,staff,y\nShell,86,380\nBP,67,241\nEni,32,132\nTotal,101,263\n"
    assert data.read_table(save(text), "y")[0]["firm"].iloc[-1] == "Total"


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, shape: rng.integers(0, 2, shape),
        lambda rng, shape: rng.integers(-2, 6, shape),
        lambda rng, shape: (rng.random(shape) < 0.1) * rng.integers(1, 9, shape) * 50,
        lambda rng, shape: (x := rng.normal(size=shape)) - x.mean(axis=0),
        lambda rng, shape: np.sort(rng.lognormal(3, 2, shape).round(), axis=0),
        lambda rng, shape: np.outer(rng.poisson(3, shape[0]), rng.uniform(1, 9, shape[1])),
        lambda rng, shape: np.outer(2.0 ** np.arange(shape[0]), np.ones(shape[1])),
    ],
)
def test_chance_raises_no_alarm(draw):
    rng = np.random.default_rng(0)
    shapes = 4 * [(n, p) for n in (3, 5, 12, 50) for p in (1, 3, 20)]
    assert [find_totals(draw(rng, shape) * 1.0) for shape in shapes] == [None] * len(shapes)
