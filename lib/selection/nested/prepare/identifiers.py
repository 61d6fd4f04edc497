"""Tell columns that only name or number the rows from columns that describe them."""

import re
from collections.abc import Hashable

import numpy as np

from lib.selection.nested.prepare.findings import FindingKind, Kind
from lib.validation import Array

_ID = re.compile(r"(^| )(id|pid|uid|uuid|guid)$|^id |^unnamed \d+$")
# These mark an id only if no value repeats: "room number" may be a count.
_SERIAL = re.compile(r"(^| )(no|nr|number|key|#)$|^(index|row|column 1)$")
_PERSON = re.compile(
    r"(subject|patient|participant|customer|client|user|person)( ?(id|no|nr|number|#))?"
)
_CODE = re.compile(
    r"(^| )(zip|plz|cep|fips|(zip|post|postal|pin)?code)( ?5)?$|^code postal$|邮编|邮政编码"
)
_TIME = re.compile(
    r"(^| )(t|time|timestamp|year|quarter|month|week|day|hour|period|step|age)s?( |$)"
)
_NUMBERED = re.compile(r"(\D+)\d{2,}")
YEARS = (1500, 2200)
AGES = (10, 120)
# Among measurements, so many steps of one would come with about half as many ties.
UNIT_STEPS = 15
MANY_IDS = 10


def is_id_name(name: Hashable) -> bool:
    """Whether a column's name, such as "customer_id" or "Order No.", says that it holds ids."""
    words = _words(name)
    return bool(_ID.search(words) or _SERIAL.search(words) or _PERSON.fullmatch(words))


def holds_codes(name: Hashable, values: Array) -> bool:
    """Whether whole numbers under this name, such as "postcode", are labels."""
    return bool(_CODE.search(_words(name))) and not np.any(np.nan_to_num(values) % 1)


def numeric_identifier(name: Hashable, values: Array, ordered: bool) -> FindingKind | None:
    """The kind of id that a column of numbers is, if any.

    In `ordered` rows a counter measures time, and the folds give it no credit for anything else.
    """
    in_file = values[~np.isnan(values)]
    values = np.sort(in_file)
    if np.any(values % 1):
        return None
    steps, words = np.diff(values), _words(name)
    distinct, ties = np.count_nonzero(steps) + 1, np.sum(steps == 0)
    if distinct <= 2:
        return None
    if _ID.search(words) or (_PERSON.fullmatch(words) and distinct >= MANY_IDS):
        return Kind.REPEATED_ID if ties else Kind.ID
    if _SERIAL.search(words) and not ties:
        return Kind.ID
    if ordered or any(low <= values[0] and values[-1] < high for low, high in (YEARS, AGES)):
        return None
    if np.all(steps == 1):
        return Kind.COUNTER
    unit_steps = np.sum(steps == 1)
    # Out of order, it takes a longer or a fuller run to tell a numbering from a spread of amounts.
    plain = np.mean(np.diff(in_file) > 0) > 0.9 or unit_steps > min(0.9 * len(steps), 100)
    dense = plain and unit_steps >= UNIT_STEPS and ties <= unit_steps / 30
    counts = (dense or _climbs_steadily(in_file)) and not _TIME.search(words)
    return Kind.COUNTER if counts else None


def is_repeated_id(name: Hashable, levels: list[str], rows: int) -> bool:
    """Whether these levels name people or things, by the column's name or by their own form."""
    words = _words(name)
    if len(levels) < MANY_IDS or _CODE.search(words):
        return False
    if _ID.search(words) or _PERSON.fullmatch(words):
        return True
    # Such as C0001, C0002, ...: many of them, each in few rows.
    forms = [_NUMBERED.fullmatch(level) for level in levels]
    prefixes = {form[1] if form else None for form in forms}
    serial = len(prefixes) == 1 and None not in prefixes
    return serial and len(levels) >= 2 * MANY_IDS and rows <= 10 * len(levels)


def _climbs_steadily(values: Array) -> bool:
    """Whether they rise from row to row by uneven steps at an even pace, as invoice numbers do.

    Equal steps may be an experiment's design, and sorted measurements bunch in the middle.
    """
    steps = np.diff(values)
    if len(values) < 2 * UNIT_STEPS or steps.min() <= 0 or np.ptp(steps) == 0:
        return False
    drift = np.abs(values - np.linspace(values[0], values[-1], len(values))).max()
    return bool(drift < min(0.1, 1.5 / np.sqrt(len(values))) * np.ptp(values))


def _words(name: Hashable) -> str:
    """ "customerId" and "Customer_ID" both become "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()
