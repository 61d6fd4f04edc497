"""Every chapter as a Binder reader meets it: in a real JupyterLab, with a real kernel."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import launch
from tests.browser.site import NOTEBOOKS, ROOT

NAMES = [Path(page).with_suffix(".ipynb").name for page in NOTEBOOKS]
# Binder allows 2 GB in all; this leaves room for the server.
KERNEL_KILOBYTES = 1_500_000
RAW_MARKUP = r".*(?:```|\$\$|:::|\{(?:exercise|solution|admonition|eq|cite)\}|:class:|\]\(\S+\)).*"


@pytest.fixture(scope="module")
def address_of(browser, tmp_path_factory):
    with launch.jupyterlab(ROOT / "book", tmp_path_factory.mktemp("lab")) as address_of:
        yield address_of


@pytest.fixture(scope="module", params=NAMES)
def notebook(request, browser, address_of):
    """A chapter, after Run All Cells."""
    with launch.run_all_cells(browser, address_of(request.param)) as cells:
        yield cells


def test_it_runs_without_an_error(notebook):
    assert "✓" in notebook.inner_text()
    assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0


def test_every_control_changes_its_figure(notebook):
    notebook.locator(".book-solution").evaluate_all("all => all.forEach(f => f.open = true)")
    live = notebook.locator(".book-widget.book-lab-figure")
    expect(live.first).to_be_attached()
    for figure in live.all():
        view = figure.locator(".widget-htmlmath-content")
        for control in figure.locator(".noUi-handle, .widget-toggle-buttons").all():
            before = view.locator(".panels").element_handle()
            if (index := control.get_attribute("aria-valuenow")) is None:
                control.locator("button:not(.mod-active)").first.click()
            else:
                control.press("ArrowLeft" if float(index) else "ArrowRight")
            notebook.page.wait_for_function("picture => !picture.isConnected", arg=before)
            assert view.locator(".panels svg").count() > 0, view.inner_text()


def test_markdown_is_rendered_and_solutions_are_folded(notebook):
    prose = notebook.locator(".jp-MarkdownCell .myst")
    assert re.findall(RAW_MARKUP, "\n".join(prose.all_inner_texts())) == []
    assert notebook.locator(".katex-error, mjx-merror").count() == 0
    written = notebook.page.evaluate(
        "jupyterapp.shell.currentWidget.model.sharedModel.cells.map(cell => cell.source).join()"
    )
    assert (prose.locator(".katex").count() > 0) or "$$" not in written
    assert prose.locator("details:not([open])").count() == written.count("{solution}")


@pytest.mark.skipif(sys.platform != "linux", reason="Binder runs Linux")
def test_it_fits_in_binders_memory(notebook):
    peak = notebook.page.evaluate(
        """async () => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const user_expressions = { peak: "resource.getrusage(resource.RUSAGE_SELF).ru_maxrss" };
            const request = kernel.requestExecute({ code: "import resource", user_expressions });
            return (await request.done).content.user_expressions.peak.data["text/plain"];
        }"""
    )
    print(f"peak memory: {int(peak) // 1000} MB")
    assert int(peak) < KERNEL_KILOBYTES


@pytest.mark.parametrize("target", ["01-overfitting.ipynb", "bibliography.md"])
def test_a_link_opens_its_page_rendered(browser, address_of, target):
    with launch.open_notebook(browser, address_of("06-l2-eigen-shrinkage.ipynb")) as page:
        page.locator(f".myst a[href*='{target}']").first.click()
        title = "1. Overfitting" if "ipynb" in target else "Bibliography"
        expect(page.get_by_role("heading", name=title, level=1)).to_be_attached(timeout=60_000)
