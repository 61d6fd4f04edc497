"""Where the site is published. The PDF and the sheets are read away from it, and link back."""

import os
from urllib.parse import urlsplit


def site_address(*, relative: str) -> str:
    """The setting BOOK_SITE, or else the `relative` way to the site's root. Both end in "/"."""
    if not (setting := os.environ.get("BOOK_SITE")):
        return relative
    parts = urlsplit(setting)
    if parts.scheme not in ("http", "https") or not parts.hostname or set(setting) & set("@?# "):
        raise SystemExit("BOOK_SITE must be the site's address, such as https://you.github.io/book")
    return setting.rstrip("/") + "/"
