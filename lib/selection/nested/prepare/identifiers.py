"""Tell columns that only name or number the rows from columns that describe them."""

import re
from collections.abc import Hashable

import numpy as np

from lib.selection.nested.prepare.findings import FindingKind, Kind
from lib.validation import Array

_ID = re.compile(r"(^| )(id|pid|uid|uuid|guid)$|^id |^unnamed \d+$")
# These mark an id only if no value repeats: "room number" may be a count.
_SERIAL = re.compile(
    r"(^| )(no|nr|num|number|key|#)$"
    r"|^(index|row|column 1|sample|specimen|invoice|order|record|case|entry|serial|seq|obs|run)$"
)
_PERSON = re.compile(
    r"(subject|patient|participant|customer|client|user|person|student|employee)"
    r"( ?(id|no|nr|number|#|code|name))?"
)
_CODE = re.compile(
    r"(zip|(zip|post|postal|pin) ?code)( ?5)?$|(^| )(plz|cep|fips|postal|postleitzahl)$"
    r"|(^|(?<! of)(?<!source) )code$|邮编|邮政编码"
)
_YEAR = re.compile(r"(^| )(year|yr|jahr|año|année|anno)s?( |$)|年")
_TIME = re.compile(r"(^| )(t|time|timestamp|quarter|month|week|day|hour|period|step|age)s?( |$)")
_NUMBERED = re.compile(r"(\D+)\d+")
YEARS = (1800, 2100)
AGES = (10, 100)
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


def holds_years(name: Hashable, values: Array) -> bool:
    """Whether these are years of the calendar."""
    return bool(_YEAR.search(_words(name)) and YEARS[0] <= np.nanmedian(values) < YEARS[1])


def numeric_identifier(name: Hashable, values: Array, ordered: bool) -> FindingKind | None:
    """The kind of id that a column of numbers is, if any.

    In `ordered` rows a counter measures time, and the folds give it no credit for anything else.
    """
    in_file = values[~np.isnan(values)]
    if np.any(in_file % 1):
        return None
    values, words = np.sort(in_file), _words(name)
    steps = np.diff(values)
    distinct, ties, unit_steps = np.count_nonzero(steps) + 1, np.sum(steps == 0), np.sum(steps == 1)
    if distinct <= 2:
        return None
    if _ID.search(words) or (_PERSON.fullmatch(words) and distinct >= MANY_IDS):
        return Kind.REPEATED_ID if ties else Kind.ID
    if _SERIAL.search(words) and not ties:
        return Kind.ID
    spans = (low <= values[0] and values[-1] < high for low, high in (YEARS, AGES))
    if ordered or any(spans) or (_YEAR.search(words) and values[0] > 1):
        return None
    if unit_steps == len(steps):
        return Kind.COUNTER
    # Out of order, it takes a fuller run to tell a numbering from a spread of amounts.
    in_order = abs(np.mean(np.sign(np.diff(in_file)))) > 0.8
    enough = max(UNIT_STEPS, (0.4 if in_order else 0.85) * len(steps))
    counts = unit_steps >= enough and ties <= unit_steps / 30
    return Kind.COUNTER if counts and not (_TIME.search(words) or _YEAR.search(words)) else None


def is_repeated_id(name: Hashable, levels: list[str], rows: int) -> bool:
    """Whether these levels name people or things, by the column's name or by their own form."""
    words = _words(name)
    if len(levels) < MANY_IDS:
        return False
    if _ID.search(words) or _PERSON.fullmatch(words):
        return True
    # Such as C0001, C0002, ...: many of them, each in few rows.
    prefixes = {form[1] if (form := _NUMBERED.fullmatch(level)) else None for level in levels}
    serial = len(prefixes) == 1 and None not in prefixes and not _CODE.search(words)
    return serial and len(levels) >= 2 * MANY_IDS and rows <= 10 * len(levels)


def _words(name: Hashable) -> str:
    """The name in lower case, with a space between its words: customerId becomes customer id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()
