import numpy as np
import pytest

from lib import data

AMOUNTS = [str(value) for value in np.random.default_rng(0).integers(100, 9000, 40)]


@pytest.fixture
def read(save):
    def column(name, cells):
        rows = "".join(f"{cell};{k % 3};1\n" for k, cell in enumerate(cells))
        return data.read_table(save(f"{name};x;y\n{rows}"), "y")[0][name]

    return column


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("house", [f"{k:04}" for k in range(1, 1201)]),
        ("house", [f"{k:03}" for k in range(1, 1201)]),
        ("phone", [f"0{amount}" for amount in AMOUNTS]),
        ("house", [f"{k}" if k % 7 else f"A{k}" for k in range(100, 140)]),
        ("house", [f"{k}" if k % 7 else f"{k}b" for k in range(100, 140)]),
        ("house", [f"INV {k}" for k in range(40)]),
        ("house", [f"#{k}" for k in range(40)]),
        ("Customer_ID", ["17", "17", "guest", "18"]),
        ("sponsor_code", ["89A", "21", "Unknown", "4D", "24D"]),
        ("zip", ["02134", "10001-1234", "90210"]),
        ("tweetId", [str(10**18 + k) for k in range(4)]),
        ("InvoiceNo", [*AMOUNTS, "C536"] * 3),
        ("fare class", [*AMOUNTS, "PC 175", "A/5 211", "C.A. 246", "PP 954", "SC 212", "W/C 142"]),
    ],
)
def test_ids_are_text_as_typed(read, name, cells):
    assert read(name, cells).tolist() == cells


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("area", [*AMOUNTS, "unknown"]),
        ("area", [*AMOUNTS, "12O0"]),
        ("area", [*AMOUNTS, "050"]),
        ("area", [f"{amount}m2" if amount < "2" else amount for amount in AMOUNTS]),
        ("price", [f"USD {amount}" for amount in AMOUNTS]),
        ("cell number", [*AMOUNTS, "<100"]),
        ("invoice", [*AMOUNTS, "1200 EUR"]),
        ("room number", ["1", "2", "3", "2b"] * 9),
        ("pipe ID", ["1.5", "2.25", "wide", "3.5"]),
    ],
)
def test_a_spoiled_quantity_is_not_taken_for_ids(read, name, cells):
    with pytest.raises(ValueError, match=f"column '{name}', line"):
        read(name, cells)


def test_padded_days_that_outgrow_their_width_are_numbers(read):
    assert read("day", [f"{k:02}" for k in range(1, 121)]).tolist() == list(range(1, 121))
