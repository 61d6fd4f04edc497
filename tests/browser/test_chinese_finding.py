"""Chinese queries, in either script, and the Chinese index lead to the section that teaches."""

import re
from contextlib import ExitStack
from functools import cache

import pytest
from bs4 import BeautifulSoup
from opencc import OpenCC
from playwright.sync_api import expect

from book._sphinx.terms import read_terms
from tests.browser.site import ROOT, SITE
from tests.browser.test_finding import assert_lands, first_result, leads_to

# A term in both scripts, and the chapter and heading that teach it.
TAUGHT = [
    ("正则化", "正則化", "01", "各种对策"),
    ("过拟合", "過擬合", "01", "五套房屋"),
    ("权重衰减", "權重衰減", "02", "为什么叫权重衰减"),
    ("稀疏", "稀疏", "08", "带尖角的惩罚项"),
    ("软阈值", "軟閾值", "08", "软阈值"),
    ("早停", "早停", "12", "何时停止"),
]
# What a reader might type in either edition, and the chapter and anchor.
NAMES = {
    "L2正则化": "02#penalizing-all-the-weights",
    "Ｌ２　正则化": "02#penalizing-all-the-weights",
    "权值衰减": "02#why-it-is-called-weight-decay",
    "学习率": "02#why-it-is-called-weight-decay",
    "提前停止": "12#when-to-stop",
    "软阀值": "08#soft-thresholding",
    "批归一化": "20#decay-in-front-of-a-normalization-layer",
    "正規化": "01#the-remedies-and-their-trade-offs",
    "正規方程": "02#solving-it-in-one-step",
    "L1 正規化": "08#a-penalty-with-a-corner",
    "過度擬合": "01#five-houses",
    "過適": "01#five-houses",
    "脊迴歸": "02#penalizing-all-the-weights",
    "資料擴增": "14#shifting-the-digits",
    "什么是偏差？": "04#many-training-sets",
    "什麼是偏差原理": "07#choosing-without-the-truth",
    "为什么 Lasso 会得到稀疏解": "08#a-penalty-with-a-corner",
    "如何选择λ": "05#holding-rows-out",
    "怎么防止过拟合": "01#the-remedies-and-their-trade-offs",
    "熵": "03#the-log-loss",
    "linear。ridge": "lib#lib.linear.ridge",
    "soft_threshold": "lib#lib.penalties.soft_threshold",
    "nn.Method": "lib#lib.nn.Method",
}
# These are in no list of names.
FULL_TEXT = {
    "飞镖": "04#four-dartboards",
    "飛鏢靶": "04#four-dartboards",
    "dartboard": "04#four-dartboards",
    "闲置权重的半衰期": "02#exercise-half-life",
    "偏置项要不要正则化": "02#leave-the-intercept-alone",
    "岭回归的解析解": "02#solving-it-in-one-step",
    "Adam和AdamW的区别": "20#where-conversion-fails-adamw",
    "學習率和批次大小的關係": "26#step-over-batch-size",
    "习题8.2": "08#exercise-lasso-by-hand",
    "習題 8.2": "08#exercise-lasso-by-hand",
}
FIRST_ADDRESSES = """async (queries) => {
    const { searcher, addressOf } = await import("#book/search/ranking.js");
    window.search ??= searcher(bookContents);
    const firsts = queries.map((query) => search(query).results[0]);
    return firsts.map((first) => first && addressOf(first.section));
}"""


@pytest.fixture(scope="module")
def tabs(visit):
    with ExitStack() as stack:
        yield {
            "chinese": stack.enter_context(visit("zh/search.html?q=岭", from_disk=True)),
            "english": stack.enter_context(visit("search.html?q=岭")),
            "reader": stack.enter_context(visit("zh/genindex.html")),
        }


def first_addresses(seen, queries):
    return dict(zip(queries, seen.page.evaluate(FIRST_ADDRESSES, [*queries]), strict=True))


def places(seen, queries):
    return {
        query: address and re.sub(r".*/(\d+|lib)[^/]*\.html", r"\1", address)
        for query, address in first_addresses(seen, queries).items()
    }


@pytest.mark.parametrize(("simplified", "traditional", "page", "heading"), TAUGHT)
def test_a_term_lands_on_its_section(tabs, simplified, traditional, page, heading):
    [address] = {
        leads_to(first_result(tabs[name], query).locator("a"), tabs[name]).removeprefix("zh/")
        for name in ("chinese", "english")
        for query in (simplified, traditional)
    }
    assert_lands(tabs["reader"], f"zh/{address}", page, heading)


@pytest.mark.parametrize("edition", ["chinese", "english"])
def test_other_names_and_questions_land(tabs, edition):
    assert places(tabs[edition], NAMES) == NAMES


def test_the_text_is_searched(tabs):
    assert places(tabs["chinese"], FULL_TEXT) == FULL_TEXT


def test_every_name_finds_its_term(tabs):
    """In English and Chinese, and as OpenCC writes the glossary's for Taiwan and Hong Kong."""
    terms = tabs["chinese"].page.evaluate(
        """async () => {
            const { namesOf } = await import("#book/search/names.js");
            return bookContents.terms.map((term) => ({ ...term, names: namesOf(term) }));
        }"""
    )
    wanted = {(name, term["address"]) for term in terms for name in term["names"]}
    for convert in (OpenCC("s2twp").convert, OpenCC("s2hk").convert):
        wanted |= {
            (convert(name), term["address"])
            for term in terms
            for name in re.findall("[^（）、]+", term["chinese"] if term["definition"] else "")
        }
    found = first_addresses(tabs["chinese"], sorted({name for name, _ in wanted}))
    assert wanted - found.items() == set()


@pytest.mark.parametrize("query", ["魑魅魍魉", "今天天气很好", "红烧肉怎么做", "的", "？！"])
def test_nonsense_finds_nothing(tabs, query):
    expect(first_result(tabs["chinese"], query)).to_have_count(0)
    expect(tabs["chinese"].page.locator("[data-when=nothing]:visible q")).to_have_text(query)


def test_a_result_is_in_chinese_with_the_match_marked(tabs):
    result = first_result(tabs["chinese"], "彈性網路")
    expect(result.locator(".definition")).to_have_text(re.compile(r"^弹性网络.*L1.*L2[^[见]*。$"))
    expect(result.locator("mark").first).to_have_text("弹性网络")
    result = first_result(tabs["chinese"], "半衰期")
    expect(result.locator("a")).to_have_text(re.compile(r"^习题 2\.\d：.*半衰期$"))
    expect(result.locator(".excerpt")).to_contain_text(re.compile(r"式 \(\d+\)"))
    first_result(tabs["chinese"], "奇異值很小")
    for excerpt in tabs["chinese"].page.locator(".excerpt").all()[:5]:
        expect(excerpt.locator("mark", has_text="奇异值").first).to_be_visible()
        assert len(excerpt.inner_text()) < 140


def test_solutions_and_answers_stay_out():
    contents = (SITE / "zh/search-contents.js").read_text(encoding="utf-8")
    chapter = read("zh/book/02-weight-decay.html")

    def clauses(selector):
        text = " ".join(part.text for part in chapter.select(selector))
        return re.findall("[\u4e00-\u9fff]{14,}", text)

    for selector, is_searched in [("figcaption", True), (".solution", False), (".option", False)]:
        assert {clause in contents for clause in clauses(selector)} == {is_searched}


def test_pinyin_is_not_searched_for_while_it_is_being_typed(tabs):
    page = tabs["chinese"].page
    first_result(tabs["chinese"], "")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "zao", "selectionStart": 3, "selectionEnd": 3}
    )
    expect(page.locator(".book-search input")).to_have_value("zao")
    expect(page.locator("[data-when=empty]")).to_be_visible()
    keyboard.send("Input.insertText", {"text": "早停"})
    expect(page.locator(".search-results a").first).to_have_text("何时停止")
    assert page.evaluate("new URLSearchParams(location.search).get('q')") == "早停"


def test_a_failed_download_is_reported_and_tried_again(visit):
    with visit("zh/search.html") as seen:
        seen.page.route("**/search-contents.js", lambda route: route.abort(), times=1)
        first_result(seen, "早")
        expect(seen.page.locator("[data-when=failed]")).to_be_visible()
        expect(first_result(seen, "早停")).to_contain_text("何时停止", timeout=60_000)
        assert (seen.errors, seen.outside) == ([], [])


@cache
def read(page):
    return BeautifulSoup((SITE / page).read_text(encoding="utf-8"), "html.parser")


def test_the_index_leads_where_the_english_one_does():
    english, chinese = (
        read(page).select(".genindextable a") for page in ("genindex.html", "zh/genindex.html")
    )
    assert len(chinese) == len(read_terms(ROOT))
    assert sorted(link["href"] for link in chinese) == sorted(link["href"] for link in english)
    links = {link.text.strip(): link["href"] for link in chinese}
    assert links["岭回归（ridge regression）"].endswith("#penalizing-all-the-weights")
    assert links["高斯过程（Gaussian process）"].endswith("#gaussian-processes")
    assert links["Lasso 的偏差"].endswith("#the-lasso-is-biased-too")


@pytest.mark.parametrize(
    ("letter", "names"),
    [
        ("C", ["参数", "尺度不变权重", "重新拟合", "次梯度"]),
        ("D", ["多重比较", "多任务学习"]),
        ("J", ["校准", "截距"]),
        ("L", ["L1 范数", "Lasso 回归", "拉普拉斯先验", "岭回归", "滤波因子"]),
        ("S", ["似然", "随机森林"]),
        ("T", ["弹性网络", "条件数", "调参预算"]),
        ("Z", ["众数", "重力反演", "主成分"]),
    ],
)
def test_the_index_is_in_the_order_of_pinyin(letter, names):
    table = read("zh/genindex.html").find("h2", id=letter).find_next("table")
    shown = [next(item.stripped_strings).split("（")[0] for item in table.select("td > ul > li")]
    assert [name for name in shown if name in names] == names
