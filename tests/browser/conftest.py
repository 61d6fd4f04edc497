"""Fixtures for tests of the built site. `make kit` must have run."""

import os

import pytest
from playwright.sync_api import sync_playwright

from book._tools import chromium
from tests.browser import launch
from tests.browser.site import PAGES, SITE, visiting

# Fixtures that open one page for several tests.
OPENED_ONCE = ["loaded", "chinese", "pairs", "notebook", "deck"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process takes all the tests of an opened page, or else of a file."""
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        page = next((given[name] for name in OPENED_ONCE if name in given), None)
        item.add_marker(pytest.mark.xdist_group(page or item.path.name))


@pytest.fixture(scope="session")
def browser():
    if not chromium.find():
        required = os.environ.get("BOOK_CHROMIUM") or os.environ.get("CI")
        (pytest.fail if required else pytest.skip)(chromium.MISSING)
    with sync_playwright() as playwright:
        yield chromium.start(playwright)


@pytest.fixture(scope="session")
def address(browser):
    assert (SITE / "index.html").exists(), "Build the site first: make kit"
    with launch.serve(SITE) as served:
        yield served


@pytest.fixture(scope="session")
def visit(browser, address):
    """`with visit("book/intro.html") as seen:` opens a page and records what goes wrong."""

    def open_page(path, *, from_disk=False, scripts=True):
        base = f"{SITE.as_uri()}/" if from_disk else address
        settings = {"scripts": scripts, "viewport": launch.DESKTOP, "reduced_motion": "reduce"}
        return visiting(browser, base, path, "probes.js", **settings)

    return open_page


@pytest.fixture(scope="session", params=PAGES)
def loaded(request, visit):
    """Each page, loaded once for the tests of every file."""
    with visit(request.param) as seen:
        yield seen


@pytest.fixture
def seen(loaded):
    """Each page with its folds open, at a desktop's width and in the light theme."""
    loaded.page.evaluate("probes.unfold()")
    loaded.resize(1366)
    loaded.use_theme("light")
    return loaded
