"""Exercises and questions are numbered within their chapter."""

import re


def numbered(docname: str, position: int) -> tuple[int, ...]:
    """(6, 2) for the second one in 06-name.ipynb, and (2,) on a page that is not a chapter."""
    return (*map(int, re.findall(r"/(\d+)-", docname)), position)


def number_text(docname: str, position: int) -> str:
    return ".".join(map(str, numbered(docname, position)))
