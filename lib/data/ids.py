"""Tell ids, such as 0042 or INV-7, from quantities that were typed badly.

A column taken for ids is no longer a quantity, so a stray word or a unit must not be enough.
"""

import re

from lib.data.numerals import PADDED, Numerals, is_missing

ID_NAME = re.compile(r"\b(id|uid|uuid|guid|sku|zip|(zip|post|postal)?code)$|^id\b")
# A count or an amount can have such a name too.
SERIAL_NAME = re.compile(r"(\b(no|nr|number|key|ref|reference|serial|ticket|invoice)|#)$")
# A105, 105b, #105 and INV 105, but not "unknown", "<5" or "12 kg".
ID_FORM = re.compile(r"(?=.*\d)(#|[A-Z]+ )?\w[\w/-]*")
# A float holds every whole number of this many digits.
EXACT_DIGITS = 15
MANY_IDS, MANY_PREFIXES, SEVERAL_PADDED = 10, 6, 3


def holds_ids(column: Numerals) -> bool:
    """Whether a column that cannot be read as plain numbers holds the names of things."""
    padded = set(filter(PADDED.fullmatch, column.shapes))
    long = any(len(shape) > EXACT_DIGITS and shape.isdecimal() for shape in column.shapes)
    whole = all(map(str.isalnum, column.shapes - column.words))
    if not (whole and (column.words or padded or long)):
        return False
    if ID_NAME.search(column.name_words) or _has_many_prefixes(column.words):
        return True
    cells = [cell for cell in column.cells.typed() if not is_missing(cell)]
    distinct = set(cells)
    if len(distinct) < MANY_IDS or not all(map(ID_FORM.fullmatch, column.words)):
        return False
    if SERIAL_NAME.search(column.name_words):
        return True
    if column.words and _counts_rows(cells):
        return True
    # Padded to a width that the later ones outgrew, or all with a zero in front.
    by_design = padded == column.shapes or set(map(len, padded)) == {min(map(len, column.shapes))}
    several = sum(map(bool, map(PADDED.fullmatch, distinct))) >= SEVERAL_PADDED
    return by_design and several and 2 * len(distinct) > len(cells) and not column.counts_time()


def _has_many_prefixes(words: set[str]) -> bool:
    """Whether more series lead the numbers, as in PC 17599 and A/5 21171, than currencies would."""
    found = (re.fullmatch(r"([A-Z].*?)\W*\d{3,}", word) for word in words)
    return len({match[1] for match in found if match and match[1].isupper()}) >= MANY_PREFIXES


def _counts_rows(cells: list[str]) -> bool:
    """Whether the cells' numbers run on with no repeat and few gaps, as no measurement does."""
    found = (re.fullmatch(rf"\D*(\d{{1,{EXACT_DIGITS}}})\D*", cell) for cell in cells)
    numbers = {int(match[1]) for match in found if match}
    return len(numbers) == len(cells) and max(numbers) - min(numbers) < 1.2 * len(cells)
