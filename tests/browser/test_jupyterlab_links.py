"""Links, reference pages and myth boxes in a real JupyterLab, with its default settings."""

import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from book._tools.execution import read
from tests.browser import launch
from tests.browser.site import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make and a POSIX shell")

REFERENCE = sorted(path.name for path in ROOT.glob("book/reference/*.md"))
CHAPTER = "11-map-priors.ipynb"
# In one step, since every link is made anew each time that another cell is rendered.
CLICK = """([tab, anchor]) => {
    const ready = ".myst :is(p, dd) a:is([href^='#'], [href*='/files/'])";
    const link = [...tab.querySelectorAll(ready)]
        .find((link) => decodeURIComponent(link.hash) === `#${anchor}`);
    link?.click();
    return link !== undefined;
}"""
# The heading is in the top half of the tab, and stays there.
LANDED = """async (title) => {
    const { content } = jupyterapp.shell.currentWidget;
    const heading = [...content.node.querySelectorAll(".heading-text")]
        .find((text) => text.textContent.replace("’", "'") === title)?.parentElement;
    const view = content.node.getBoundingClientRect();
    for (let frame = 0; frame < 15; frame++) {
        const below = heading?.getBoundingClientRect().top - view.top;
        if (!(below >= -4 && below < view.height / 2)) return false;
        await new Promise(requestAnimationFrame);
    }
    return true;
}"""


def jupyter_path(*command):
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    return Path(re.search(r'JUPYTER_PATH="?([^"\n]+)', printed)[1])


def path_of_make_lab():
    return jupyter_path("make", "--dry-run", "--old-file=venv", "lab")


def test_binder_and_make_lab_load_the_same_extensions():
    assert jupyter_path(ROOT / ".binder/start", "env") == path_of_make_lab()


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(path_of_make_lab()))
        patch.delitem(launch.LAB_SETTINGS, "notebook-extension/tracker")
        with (
            launch.jupyterlab(ROOT / "book", tmp_path_factory.mktemp("lab")) as address_of,
            launch.open_notebook(browser, address_of(CHAPTER)) as page,
        ):
            page.set_default_timeout(60_000)
            yield page


def show(page, path):
    tab_id = page.evaluate(
        """async (path) => {
            const factory = jupyterapp.docRegistry.defaultRenderedWidgetFactory(path).name;
            return (await jupyterapp.commands.execute("docmanager:open", { path, factory })).id;
        }""",
        path,
    )
    tab = page.locator(f"[id='{tab_id}']")
    expect(tab.locator(".myst h1")).to_be_attached(timeout=60_000)
    return tab


def wait_until_landed(page, title):
    deadline = time.monotonic() + launch.PATIENCE / 1000
    while not page.evaluate(LANDED, title):
        assert time.monotonic() < deadline, f"{title!r} never came to the top"
        page.wait_for_timeout(250)


@pytest.mark.parametrize(
    ("start", "anchor", "title"),
    [
        # A chapter that is not open yet, and then the same one, open.
        (CHAPTER, "a-penalty-needs-a-common-scale", "A penalty needs a common scale"),
        ("reference/glossary.md", "leave-the-intercept-alone", "Leave the intercept alone"),
        (CHAPTER, "the-gaussian-distribution", "The Gaussian distribution"),
        (
            CHAPTER,
            "expectation-variance-and-standard-error",
            "Expectation, variance and standard error",
        ),
        (CHAPTER, "park-and-casella-2008", "Park and Casella 2008"),
        (CHAPTER, "choosing-λ-by-marginal-likelihood", "Choosing λ by marginal likelihood"),
        (CHAPTER, "sampling-the-laplace-posterior", "Sampling the Laplace posterior"),
        ("reference/glossary.md", "bayes-rule", "Bayes' rule"),
        ("reference/glossary.md", "choosing-λ-without-the-truth", "Choosing λ without the truth"),
        ("reference/notation.md", "covariance-and-correlation", "Covariance and correlation"),
    ],
)
def test_a_link_lands_on_its_section(page, start, anchor, title):
    tab = show(page, start).element_handle()
    page.wait_for_function(CLICK, arg=[tab, anchor])
    wait_until_landed(page, title)


@pytest.mark.parametrize("name", REFERENCE)
def test_a_reference_page_shows_no_error_and_no_markup(page, name):
    shown = show(page, f"reference/{name}")
    assert shown.locator(".katex-error").count() == 0
    markup = r"Unknown (?:Directive|Role)|lib-reference|```|\$\$|\*\*[A-Z]|<span|\]\(\S+\)"
    assert re.findall(markup, shown.inner_text()) == []


def test_a_myth_differs_from_a_result_in_words_and_colour(page):
    boxes = show(page, CHAPTER).locator(".myst aside")
    myth = boxes.filter(has_text="makes the posterior sparse")
    result = boxes.filter(has_text="A penalty is a prior")
    expect(myth).to_contain_text(re.compile(r"^Myth \(not true\): “.+”Why it is wrong\."))
    colours = [
        box.evaluate("box => getComputedStyle(box).borderLeftColor") for box in (myth, result)
    ]
    assert colours[0] != colours[1]


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/*.ipynb")), ids=lambda path: path.stem)
def test_every_myth_box_is_written_that_way(path):
    source = "\n".join(cell.source for cell in read(path).cells)
    opening = (
        r"\{admonition\} Myth \(not true\): “.+”\n:class: myth error\n\*\*Why it is wrong\.\*\*"
    )
    assert len(re.findall(opening, source)) == source.count(":class: myth")
