"""Students' words, made safe for a terminal and a spreadsheet."""

import calendar
import re

# Control characters, those that break a line or reverse the writing, and undecodable bytes.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# What a spreadsheet would turn into a number, a date, a time or a truth value.
CONVERTED = re.compile(rf"(?=.*\d)([\d\s.,:/%$€£()+\-e]|{MONTH}|[ap]m)+|true|false", re.I)
# Such a number comes through unchanged, and matches the one in a class list.
PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")
LONGEST = 2000


def visible(text: str) -> str:
    shown = UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
    return shown if len(shown) <= LONGEST else f"{shown[:LONGEST]}…"


def as_name(text: str) -> str:
    """00123 and 1E5 get the apostrophe that the writer of the CSV gives to a formula."""
    converted = CONVERTED.fullmatch(text) and not PLAIN_NUMBER.fullmatch(text)
    return f"'{visible(text)}" if converted else visible(text)
