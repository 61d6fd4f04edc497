import pytest

from lib.command.wording import rewording


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("list it in `categorical` or `drop`", "list it in --categorical or --drop"),
        ("ordered holds 'y'; set `ordered`", "--time-order holds 'y'; set --time-order"),
        ("X column 'X' is too extreme", "the column 'X' is too extreme"),
        ("y is '`keep` y' in every row", "the target is '`keep` y' in every row"),
        ("the rows' 'a y b' in X", "the rows' 'a y b' in the table"),
        ("'owner's X' and y", "'owner's X' and the target"),
        ('"it\'s y" and y', '"it\'s y" and the target'),
        ("Left out 'owners' X': see `groups`", "Left out 'owners' X': see --groups"),
        ("Each of the groups may keep or drop", "Each of the groups may keep or drop"),
    ],
)
def test_arguments_become_flags_and_quoted_text_stays(message, reworded):
    assert rewording(["X", "owners' X"])(message) == reworded
