"""What a first visit to a Chinese page downloads."""

from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from book._tools import chromium
from tests.benchmarks.table import Row
from tests.browser import launch
from tests.browser.site import PAGES, visiting
from tests.browser.weight import downloads, page_and_fonts

SEARCH = "search.html?q=正则化"


def rows(site):
    with sync_playwright() as playwright, launch.serve(site) as address:
        browser = chromium.start(playwright)

        def first_visit(page, shown="body"):
            with visiting(browser, address, f"zh/{page}", "probes.js") as seen:
                seen.page.wait_for_selector(shown)
                seen.page.evaluate("probes.unfold()")
                seen.settle()
                return downloads(seen, site)

        visits = {Path(page).stem: first_visit(page) for page in PAGES}
        search = first_visit(SEARCH, ".search-results a")

    for job, counted, limit in [
        ("Chinese page with its fonts", page_and_fonts, 500),
        ("Chinese page with all it loads", dict, None),
    ]:
        sizes = {page: sum(counted(files).values()) / 1e3 for page, files in visits.items()}
        largest = max(sizes, key=sizes.get)
        detail = f"the largest of {len(sizes)} pages; median {median(sizes.values()):.0f} kB"
        yield Row(job, largest, detail, sizes[largest], " kB", at_most=limit)
    total = sum(search.values()) / 1e3
    yield Row("Chinese search with all it loads", "a first query", "the whole text", total, " kB")
