"""What the book says about the playground: its links, its table of settings and its experiments."""

import re

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyval

from tests.scripts.playground import node, references

BOOK = node.ROOT / "book"
PAGE = (BOOK / "playground.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"\[([^\]]+)\]\(playground\.md#([^)]+)\)", PAGE))
GRID = np.linspace(-1, 1, 401)


def opened(text):
    [state] = node.decode(LINKS[text])
    return state


def fit(state, **changes):
    [result] = node.results_of([state | changes])
    return result


def gap(first, second):
    return abs(polyval(GRID, first["theta"]) - polyval(GRID, second["theta"]))


def errors(result):
    return round(result["training"], 2), round(result["test"], 2)


def solution(region, state):
    return node.call("maths/budgets.js", region, [[state, state["budget"]]])[0]["w"]


def test_every_link_in_the_book_opens():
    sources = [path.read_text("utf-8") for path in [*BOOK.glob("*.ipynb"), *BOOK.glob("**/*.md")]]
    links = re.findall(r"playground\.md#(v=[^)\s]*)\)", "\n".join(sources))
    assert len(links) >= len(LINKS) > 10
    assert [found for found in node.decode(*links) if "refused" in found] == []


def test_the_pages_links_are_spelt_as_the_playground_writes_them():
    """The menu of scenes knows the current one by its spelling."""
    states = node.decode(*LINKS.values())
    assert node.call("state/link.js", "encode", [[state] for state in states]) == [*LINKS.values()]


def test_the_table_of_settings_gives_every_default_and_range():
    [usual] = node.decode("v=1&end")
    rows = re.findall(r"^\| `(\w+)` \| (.*) \| `?([\w.]+)`? \|$", PAGE, re.MULTILINE)
    assert {name: default for name, _, default in rows} | {"points": "None"} == {
        name: str(value) for name, value in usual.items()
    }
    ranges = {name: [*map(float, text.split(" to "))] for name, text, _ in rows if " to " in text}
    assert node.call("state/fields.js", "rangeOf", [[name] for name in ranges]) == [
        *ranges.values()
    ]


def test_the_scenes_show_what_their_names_say():
    over, under, good = (
        fit(opened(name)) for name in ["Overfitting", "Underfitting", "Regularized"]
    )
    assert over["training"] < 1e-9 < good["training"] < under["training"]
    assert good["test"] < under["test"] < over["test"]
    exact = fit(opened("Overfitting without noise"))
    assert exact["training"] < 1e-9 and exact["test"] > 1
    loose = fit(opened("A gap in the data"))
    assert abs(polyval(GRID, loose["theta"]) - references.TRUTHS["wave"](GRID))[100:300].max() > 2
    corner = opened("Caught on a corner")
    assert 0 in solution("inDiamond", corner) and 0 not in solution("inDisc", corner)


def test_one_point_swings_the_ends_unless_ridge_holds_them():
    state = opened("Fit degree 14 with no regularizer")
    [points] = node.points_of([state])
    points[7][1] += 0.1
    swing = gap(fit(state), fit(state, points=points))
    assert min(swing[:20].max(), swing[-20:].max()) > 5
    assert gap(fit(state, method="ridge"), fit(state, method="ridge", points=points)).max() < 0.1


def test_more_points_bring_the_errors_together():
    state = opened("Overfit with degree 12")
    assert (errors(fit(state)), errors(fit(state, n=60))) == ((0.02, 0.52), (0.22, 0.34))


def test_the_lasso_finds_the_line():
    state = opened("Give the lasso a straight line")
    assert np.flatnonzero(fit(state)["theta"][1:]).tolist() == [0]
    assert np.count_nonzero(fit(state, method="ridge")["theta"][1:]) == 12


def test_the_elastic_net_shares_among_correlated_powers():
    state = opened("Give the lasso the wave")
    lasso, net = (np.abs(fit(state, method=name)["theta"][3:8:2]) for name in ["lasso", "net"])
    assert lasso[1] > 0.8 * lasso.sum()
    assert net.max() < 0.5 * net.sum()


def test_early_stopping_is_close_to_ridge():
    state = opened("Stop after 10,000 steps")
    assert state["lam"] == pytest.approx(1 / (0.1 * state["t"]))
    assert gap(fit(state), fit(state, method="ridge")).max() < 0.1
    for t in [10, 1000, 10**5, 10**7, 10**9]:
        ridge = fit(state, method="ridge", lam=10 / t)
        assert errors(fit(state, t=t)) == pytest.approx(errors(ridge), abs=0.05)


def test_input_noise_is_ridge_only_on_a_line():
    state = opened("Add input noise of size 0.5 to a straight line")
    assert gap(fit(state), fit(state, method="ridge")).max() < 1e-12
    assert gap(fit(state, degree=5), fit(state, degree=5, method="ridge")).max() > 0.1


def test_dropout_halves_the_slope():
    state = opened("Drop a straight line's one feature half of the time")
    assert fit(state)["theta"][1] == pytest.approx(fit(state, method="none")["theta"][1] / 2)


def test_the_diamond_can_drop_the_larger_weight():
    state = opened("Make the loss flat along the first weight")
    assert state["w1"] > state["w2"] and solution("inDiamond", state) == [0, 1]
    assert solution("inDiamond", state | {"stretch": 1}) == [0.75, 0.25]
