"""What a first visit to a page downloads."""

import gzip
from urllib.parse import urlsplit

FETCHED = """async () => {
    await document.fonts.ready;
    return performance.getEntriesByType("resource").map(resource => resource.name);
}"""


def downloads(seen, site):
    """The gzipped size of the page and of each file that it has fetched so far, by path."""
    addresses = [seen.page.url, *seen.page.evaluate(FETCHED)]
    paths = {urlsplit(address.removeprefix(seen.base)).path for address in addresses}
    return {path: len(gzip.compress((site / path).read_bytes(), 6)) for path in paths}


def page_and_fonts(sizes):
    return {path: size for path, size in sizes.items() if ".html" in path or ".woff" in path}
