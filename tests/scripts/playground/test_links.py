"""The format of the playground's links."""

import json
from urllib.parse import quote

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.scripts.playground import node

STORED = json.loads((node.ROOT / "tests/stored/playground-v1.json").read_text(encoding="utf-8"))
WHOLE = "v=1&method=lasso&lam=0.0125&points=-0.5,1;0,0.25;0.875,-2&end"
DAMAGED = {
    "v=2&anything=new": "newer edition",
    "v=0&end": "version",
    "method=lasso&end": "version",
    "v=1&lam=0&end": "from 1e-8 to 10",
    "v=1&lam=NaN&end": "“NaN”",
    "v=1&lam=&end": "“”",
    "v=1&t=1e999&end": "“1e999”",
    "v=1&degree=0x2&end": "“0x2”",
    "v=1&degree=2.5&end": "whole number",
    "v=1&degree=2&degree=3&end": "twice",
    "v=1&method=constructor&end": "none, ridge",
    "v=1&__proto__=1&end": "no setting",
    "v=1&%E0%A4%A=1&end": "no setting",
    "v=1&points=0,0;1.001,0&end": "“1.001,0”",
    "v=1&points=0,2.6&end": "“0,2.6”",
    "v=1&points=0,0,0&end": "“0,0,0”",
    "v=1&points=0.0001,0&end": "three decimals",
    f"v=1&points={';'.join(['0,0'] * 61)}&end": "61 points, and the limit is 60",
    f"v=1&{'x' * 3000}=1&end": f"“{'x' * 24}…”",
    f"v=1&{'x' * 1_000_000}&end": "4000 characters",
}


@pytest.mark.parametrize("sample", STORED, ids=lambda sample: sample["about"])
def test_a_stored_link_opens_to_what_it_always_did(sample):
    [state] = node.decode(sample["link"])
    assert {name: state[name] for name in sample["state"]} == sample["state"]
    assert node.points_of([state]) == [sample["points"]]
    [result] = node.results_of([state])
    for name, expected in sample["fit"].items():
        assert_allclose(result[name], expected, rtol=1e-6, atol=1e-9)


def test_any_state_comes_back_exactly():
    rng, [usual] = np.random.default_rng(0), node.decode("v=1&end")
    states = [
        usual
        | {
            "method": str(rng.choice(["none", "net", "dropout"])),
            "lam": 10 ** rng.uniform(-8, 1),
            "q": 10 ** rng.uniform(-6, -1),
            "t": int(rng.integers(1, 10**10)),
            "w1": rng.uniform(-2.5, 2.5) * 10.0 ** rng.integers(-20, 1),
            "points": (rng.uniform(-1, 1, (n, 2)) * [1, 2.5]).round(3).tolist(),
        }
        for n in [*range(61)] * 3
    ]
    links = node.call("state/link.js", "encode", [[state] for state in states])
    assert node.decode(*links) == states
    assert max(map(len, links)) < 1200


def test_a_link_survives_having_its_punctuation_escaped():
    plain, escaped = node.decode(WHOLE, quote(WHOLE))
    assert escaped == plain
    assert plain["points"] == [[-0.5, 1], [0, 0.25], [0.875, -2]]


def test_a_link_survives_the_end_of_a_sentence():
    plain, *others = node.decode(WHOLE, f"{WHOLE}.", f"{WHOLE}),")
    assert others == [plain, plain]


def test_a_link_cut_anywhere_is_known_for_one_and_refused():
    pieces = [WHOLE[:length] for length in range(1, len(WHOLE))]
    assert all(node.call("state/link.js", "isLink", [[piece] for piece in pieces]))
    assert all("lost in copying" in found["refused"] for found in node.decode(*pieces))


def test_a_damaged_link_is_refused_with_its_reason():
    for reason, found in zip(DAMAGED.values(), node.decode(*DAMAGED), strict=True):
        assert reason in found["refused"]
