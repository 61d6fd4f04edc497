"""Search, the glossary and the index lead to the section that teaches a term."""

from contextlib import ExitStack
from urllib.parse import quote, urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.answering import CHAPTER
from tests.browser.site import SITE

# A term, and the chapter and heading that a reader of the book would turn to.
TAUGHT = [
    ("Overfitting", "01", "Five houses"),
    ("Underfitting", "01", "Five houses"),
    ("Learning curve", "01", "The same on real sales"),
    ("Regularization", "01", "The remedies, and their trade-offs"),
    ("Distribution shift", "01", "Where the diagnosis misleads"),
    ("Ridge regression", "02", "Penalizing all the weights"),
    ("Weight decay", "02", "Why it is called weight decay"),
    ("Normal equations", "02", "Solving it in one step"),
    ("Intercept", "02", "Leave the intercept alone"),
    ("Standardization", "02", "A penalty needs a common scale"),
    ("Log loss", "03", "The log loss"),
    ("Separable", "03", "When there is no minimum"),
    ("Bias", "04", "Many training sets"),
    ("Cross-validation", "05", "K-fold cross-validation"),
    ("Leverage", "05", "Leave one out, from a single fit"),
    ("Nested cross-validation", "05", "Nested cross-validation"),
    ("Leakage", "05", "Leakage"),
    ("Collinearity", "06", "Flat directions are the noisy ones"),
    ("Effective degrees of freedom", "06", "How many parameters are left?"),
    ("Condition number", "06", "Conditioning, and two names"),
    ("Ill-posed", "07", "The naive inverse"),
    ("Tikhonov regularization", "07", "Tikhonov regularization"),
    ("L-curve", "07", "Choosing λ without the truth"),
    ("Lasso", "08", "A penalty with a corner"),
    ("Subgradient", "08", "Subgradients"),
    ("Soft thresholding", "08", "Soft thresholding"),
    ("Coordinate descent", "08", "Coordinate descent"),
    ("Lagrange multiplier", "09", "From a budget to a penalty"),
    ("Elastic net", "10", "Correlated features"),
    ("Nuclear norm", "10", "Norms of a matrix"),
    ("Prior", "11", "Bayes’ rule"),
    ("Maximum a posteriori (MAP)", "11", "From Bayes’ rule to the objective"),
    ("Marginal likelihood", "11", "Choosing λ by marginal likelihood"),
    ("Early stopping", "12", "When to stop"),
    ("Backpropagation", "12", "Mini-batches, epochs and Adam"),
    ("Label smoothing", "13", "Label smoothing"),
    ("Calibration", "13", "Calibration"),
    ("Data augmentation", "14", "Shifting the digits"),
    ("Bagging", "15", "Resample, fit, average"),
    ("Dropout", "15", "Dropout"),
    ("Adversarial training", "16", "Training on the worst case"),
    ("Label propagation", "17", "Rows without labels"),
    ("Double descent", "18", "Past the end of the U"),
    ("Multiple comparisons", "19", "Many comparisons"),
    ("Decoupled weight decay", "20", "Where conversion fails: AdamW"),
    ("Irrepresentable condition", "22", "When are the signs right?"),
    ("Adaptive lasso", "22", "The adaptive lasso"),
    ("Group lasso", "23", "Dropping whole groups"),
    ("Total variation", "23", "Keeping edges"),
    ("Support vector machine", "24", "The support vector machine"),
    ("Boosting", "25", "Adding up small trees"),
    ("Temperature scaling", "26", "Temperature scaling"),
    ("Fine-tuning", "27", "Moving the centre"),
    ("Standard error", "notation", "Expectation, variance and standard error"),
]
# What a reader might type, the page, and the heading.
QUERIES = [
    # Case, hyphens, plurals, spelling and slips.
    ("CROSS VALIDATION", "05", "K-fold cross-validation"),
    ("crossvalidation", "05", "K-fold cross-validation"),
    ("over-fitting", "01", "Five houses"),
    ("adversarial examples", "16", "Fooling a network"),
    ("penalties", "02", "Penalizing two weights"),
    ("regularisation", "01", "The remedies, and their trade-offs"),
    ("centering", "02", "Solving it in one step"),
    ("PCA color jitter", "14", "The usual transforms"),
    ("unlabeled data", "17", "Rows without labels"),
    ("tikonov", "07", "Tikhonov regularization"),
    # Other names.
    ("L2", "02", "Penalizing all the weights"),
    ("ℓ₁", "08", "A penalty with a corner"),
    ("ridge", "02", "Penalizing all the weights"),
    ("Tikhonov", "07", "Tikhonov regularization"),
    ("CV", "05", "K-fold cross-validation"),
    ("LOO", "05", "Leave one out, from a single fit"),
    ("gcv", "05", "Generalized cross-validation"),
    ("AdamW", "20", "Where conversion fails: AdamW"),
    ("lambda", "02", "Penalizing all the weights"),
    ("λ", "02", "Penalizing all the weights"),
    ("learning rate", "02", "Why it is called weight decay"),
    ("reg_lambda", "25", "A leaf is an elastic net"),
    ("xgboost", "25", "The settings in three libraries"),
    ("LoRA", "27", "Low-rank updates"),
    # Chinese.
    ("岭回归", "02", "Penalizing all the weights"),
    ("丢弃法", "15", "Dropout"),
    ("早停", "12", "When to stop"),
    ("什么是交叉验证？", "05", "K-fold cross-validation"),
    # Names in `lib`.
    ("linear.ridge", "lib", "ridge("),
    ("soft_threshold", "lib", "soft_threshold("),
    ("lib.nn.Dropout", "lib", "Dropout("),
    ("nn.Method", "lib", "Method("),
    ("nn.method", "lib", "method("),
    ("TARGETS", "lib", "TARGETS"),
    # No listed term.
    ("dartboard", "04", "Four dartboards"),
    ("bent coin", "11", "Bayes’ rule"),
    ("should I scale my features", "02", "A penalty needs a common scale"),
    ("pytorch early stopping", "20", "Early stopping"),
    ("mixup", "13", "Exercise 13."),
]
# The target's heading, if nothing covers it and it is in the top half of the window.
HEADING_IN_VIEW = """() => {
    const target = document.querySelector(":target");
    const heading = target.querySelector(":scope > :is(h2, h3, .admonition-title)") ?? target;
    const { left, top } = heading.getBoundingClientRect();
    const seen = heading.contains(document.elementFromPoint(left + 4, top + 4));
    const header = document.querySelector(".bd-header-article").getBoundingClientRect();
    const placed = top >= header.bottom && top < innerHeight / 2;
    return seen && placed ? heading.textContent.trim() : `not in view: ${top}`;
}"""


@pytest.fixture(scope="module")
def tabs(visit):
    """Pages that stay open through the module, by name."""
    with ExitStack() as stack:
        yield {
            "search": stack.enter_context(visit("search.html")),
            "search from disk": stack.enter_context(visit("search.html", from_disk=True)),
            "glossary": stack.enter_context(visit("book/reference/glossary.html")),
            "index": stack.enter_context(visit("genindex.html")),
            "reader": stack.enter_context(visit("genindex.html")),
        }


def first_result(seen, query):
    seen.page.locator(".book-search input").fill(query)
    return seen.page.locator(".search-results li").first


def leads_to(link, seen):
    """Where a link leads, from the site's root."""
    return urljoin(seen.page.url, link.get_attribute("href")).removeprefix(seen.base)


def assert_lands(reader, address, page, heading):
    assert address.split("/")[-1].startswith(page)
    reader.page.goto(reader.base + address)
    reader.page.wait_for_selector("html[data-ready]", state="attached")
    reader.settle()
    assert reader.page.evaluate(HEADING_IN_VIEW).startswith(heading)


@pytest.mark.parametrize(("term", "page", "heading"), TAUGHT, ids=[row[0] for row in TAUGHT])
def test_search_glossary_and_index_land_on_the_section(tabs, term, page, heading):
    entry = tabs["glossary"].page.locator(f"xpath=//dt[starts-with(., '{term} ·')]")
    links = {
        "glossary": entry.locator("+ dd a").last,
        "index": tabs["index"].page.locator(".genindextable").get_by_text(term, exact=True),
        **{
            name: first_result(tabs[name], term.lower()).locator("a")
            for name in ("search", "search from disk")
        },
    }
    addresses = {name: leads_to(link, tabs[name]) for name, link in links.items()}
    assert len(set(addresses.values())) == 1, addresses
    assert_lands(tabs["reader"], addresses["search"], page, heading)


@pytest.mark.parametrize(("query", "page", "heading"), sorted(QUERIES, key=lambda row: row[1]))
def test_a_query_lands_on_its_section(tabs, query, page, heading):
    link = first_result(tabs["search"], query).locator("a")
    assert_lands(tabs["reader"], leads_to(link, tabs["search"]), page, heading)


def test_every_name_of_every_term_finds_that_term(tabs):
    """Two terms that share a name would hide one another."""
    first_result(tabs["search"], "ridge").wait_for()  # The first query loads the contents.
    lost = tabs["search"].page.evaluate(
        """async () => {
            const { searcher, addressOf } = await import("#book/search/ranking.js");
            const { namesOf } = await import("#book/search/names.js");
            const search = searcher(bookContents);
            return bookContents.terms.flatMap((term) => namesOf(term).filter(
                (name) => addressOf(search(name).results[0].section) !== term.address));
        }"""
    )
    assert lost == []


def test_an_excerpt_shows_the_words_in_their_sentence(tabs):
    result = first_result(tabs["search from disk"], "Celsius")
    expect(result.locator("mark")).to_have_text("Celsius")
    expect(result).to_contain_text("A small intercept would say")
    expect(first_result(tabs["search"], "弹性网络")).to_contain_text("A mixture of the L1 and L2")


def test_an_exercise_is_found_by_its_number(tabs):
    link = first_result(tabs["search"], "exercise 8.2").locator("a")
    assert link.get_attribute("href").endswith("#exercise-lasso-by-hand")


def test_captions_are_searched_and_questions_are_not():
    contents = (SITE / "search-contents.js").read_text(encoding="utf-8")
    assert "Figure 8.1." in contents
    assert "A solver for the lasso at" in (SITE / CHAPTER).read_text(encoding="utf-8")
    assert "A solver for the lasso at" not in contents


def test_no_excerpt_gives_a_solution_away(tabs):
    result = first_result(tabs["search"], "half-life of an idle weight takes 35 steps")
    expect(result.locator("a")).to_contain_text("The half-life of an idle weight")
    assert "35 steps" not in tabs["search"].page.locator(".search-results").inner_text()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        ("constructor __proto__ (.*[", "constructor __proto__ (.*["),
        ("zzzzqq", "Nothing matches zzzzqq"),
        ("?!", "Nothing matches ?!"),
        ("ridge " * 1000, "The best matches for ridge ridge"),
        ("", "Type a term"),
    ],
    ids=["markup", "pattern", "unknown", "punctuation", "long", "empty"],
)
def test_a_query_stays_text(tabs, query, message):
    seen = tabs["search"]
    seen.page.goto(f"{seen.base}search.html?q={quote(query)}")
    expect(seen.page.get_by_role("status").locator("p:visible")).to_contain_text(
        message, timeout=60_000
    )
    assert seen.page.locator(".book-search img").count() == 0
    assert (seen.errors, seen.outside) == ([], [])


def test_results_are_accessible_and_fit_a_phone(visit):
    with visit("search.html?q=weight+decay") as seen:
        seen.page.wait_for_selector(".search-results li")
        seen.resize(375)
        assert seen.page.evaluate("document.documentElement.scrollWidth") <= 375
        for theme in ("light", "dark"):
            seen.use_theme(theme)
            assert Axe().run(seen.page, context=".book-search").response["violations"] == []


@pytest.mark.parametrize("from_disk", [False, True])
def test_a_phone_gets_from_any_page_to_a_section_and_back(visit, from_disk):
    with visit("book/reference/myths.html", from_disk=from_disk) as seen:
        page = seen.page
        seen.resize(375)
        page.keyboard.press("Control+k")
        page.keyboard.type("nested CV\n")
        page.locator(".search-results a").first.click()
        page.wait_for_url("**/05-*")
        page.wait_for_selector("html[data-ready]", state="attached")
        seen.settle()
        assert page.evaluate(HEADING_IN_VIEW).startswith("Nested cross-validation")
        page.go_back()
        expect(page.locator(".search-results a").first).to_have_text("Nested cross-validation")
        assert (seen.errors, seen.outside) == ([], [])


def test_the_menu_leads_to_the_index(tabs):
    seen = tabs["reader"]
    seen.page.goto(seen.base + "book/reference/myths.html")
    seen.page.get_by_role("link", name="Index", exact=True).click()
    seen.page.locator(".genindextable").get_by_text("Dropout", exact=True).click()
    seen.page.wait_for_url("**/15-*#dropout")
