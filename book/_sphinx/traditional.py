"""The table with which the search reads traditional characters."""

from opencc import OpenCC

CHARACTERS = [*map(chr, range(0x3400, 0xA000))]
# The standards of Taiwan and Hong Kong, and OpenCC's own.
STANDARDS = ["tw2s", "hk2s", "t2s"]


def simplifications(text: str) -> dict[str, str]:
    """The simplified form of each character, if it has one that occurs in `text`."""
    used, table = set(text), {}
    for standard in STANDARDS:
        # Kept apart, or neighbours would be converted as a phrase.
        converted = OpenCC(standard).convert(" ".join(CHARACTERS)).split(" ")
        for old, new in zip(CHARACTERS, converted, strict=True):
            if new != old and new in used:
                table.setdefault(old, new)
    return table
