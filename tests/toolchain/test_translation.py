"""The Chinese edition of a miniature book, as its English is translated and then reworded."""

import json
import re
import shutil

import pytest
from bs4 import BeautifulSoup

from book._sphinx.terms import GLOSSARY
from book._translation.catalogue import FOLDER, Catalogue
from book._translation.markdown import translate_markdown
from book._translation.messages import WAITING_LABEL
from tests.toolchain.miniature import ROOT, Miniature, code, text

CELL = """
from lib import figures
from lib.notebook import Caption, check, explore, table

def draw(side="near"):
    figure, axes = figures.panels()
    axes.set(title=f"Height {len(side)}", ylabel="up")
    return figure

explore(draw, alt="A frame.", caption=Caption("1.1", "It is empty."), side=["near", "far"])
table({"kind": ["tall"]})
print("There are", 2 + 1)
check("sums agree", 1 + 1, 2)
"""
CHINESE = {
    "1. Start": "1. 开始",
    "A part": "一节",
    "It always works, as [above](#a-part).": "它总是有效，见[上文](#a-part)。",
    "A frame.": "一个框。",
    "It is empty.": "它是空的。",
    "Height {0}": "高度 {0}",
    "up": "上",
    "side": "一侧",
    "near": "近",
    "far": "远",
    "kind": "种类",
    "tall": "高",
    "There are {0}": "共有 {0} 个",
    "sums agree": "两个和相等",
}


def write_chapter(book, claim, cell=CELL):
    prose = f"# 1. Start\n\n## A part\n\nIt {claim} works, as\n[above](#a-part)."
    book.write_notebook("01-start", text(prose), code(cell))


def chinese_page(book):
    book.run("book", PATH="", CI="")  # Without npm, so that no font is fetched.
    return BeautifulSoup(book.read("_build/html/zh/book/01-start.html"), "html.parser").article


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """The page once translated, then what the commands said of a change, and the page after it."""
    book = Miniature(tmp_path_factory.mktemp("book"))
    book.write("_toc.yml", "format: jb-book\nroot: book/01-start\n")
    for name in (f"{GLOSSARY}.md", f"{FOLDER}/usage.toml"):
        (book.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, book.root / name)
    write_chapter(book, "always")
    book.run("translations", "01")
    catalogue = Catalogue(book.root, "01-start")
    assert {message.text for message in catalogue.entries} == {*CHINESE}
    for entry in catalogue.entries.values():
        entry.msgstr = CHINESE[entry.msgid]
    catalogue.save()
    translated = chinese_page(book)

    write_chapter(book, "seldom", CELL.replace('"up"', '"down"').replace("agree", "match"))
    said = [book.run(command, "01") for command in ("translations", "waiting")]
    return translated, said, chinese_page(book)


def test_prose_and_outputs_are_translated_and_anchors_and_code_are_not(history):
    page = history[0]
    assert page.select_one("section#a-part > h2").text.startswith("一节")
    assert page.select_one('p > a[href="#a-part"]').text == "上文"
    assert [cell.text for cell in page.select("th, td")] == ["种类", "高"]
    assert page.select_one(".check").text == "✓ 两个和相等"
    assert "共有 3 个" in page.text
    assert 'check("sums agree", 1 + 1, 2)' in page.text


def test_a_figure_is_translated_at_every_position(history):
    figure = history[0].figure
    assert figure.select_one("[role=img]")["aria-label"] == "一个框。"
    assert "它是空的。" in figure.figcaption.text
    assert sorted(label.text for label in figure.select("text")) == ["上", "高度 4"]
    assert [label.text for label in figure.select(".choice > *")] == ["一侧", "近", "远"]
    assert figure.select_one(".position span").text == "一侧 = 近"
    stored = json.loads(figure.script.string)
    assert stored["texts"] == [["近", "远"]]
    assert re.findall(r">([^<]+)</text>", "".join(filter(None, stored["fragments"]))) == ["高度 3"]


def test_the_commands_name_what_changed_and_mark_it(history):
    updated, marked = history[1]
    assert "“It seldom works, as [above](#a-part).”: its translation is outdated" in updated
    assert "To do: 3. Waiting: 0." in updated
    assert "To do: 0. Waiting: 3." in marked


def test_a_waiting_passage_shows_its_english_with_a_label_and_never_the_old_chinese(history):
    page = history[2]
    english = page.select_one('.waiting[lang="en"]')
    assert english.parent.text == f"It seldom works, as above.{WAITING_LABEL}"
    assert page.select_one(".check").text == f"✓ sums match{WAITING_LABEL}"
    assert [label.text for label in page.select("figure text")] == ["高度 4"]
    assert page.select_one("figure p.waiting")
    assert "总是有效" not in page.text


def test_markdown_keeps_its_structure():
    source = (
        "1. One\n   item.\n\n> Said\n> aloud.\\\n> Twice.\n\n| Head | $\\|w\\|$ |\n|---|---|\n"
        "| a \\| bar | Head |\n\n````{admonition} Title\n:class: result\nInside.\n\n"
        "$$\nx\n$$ (label)\n```sh\nmake it\n```\n````"
    )
    assert translate_markdown(source, lambda message: f"<{message.text}>") == (
        "1. <One item.>\n\n> <Said aloud.>\\\n> <Twice.>\n\n| <Head> | $\\|w\\|$ |\n|---|---|\n"
        "| <a \\| bar> | <Head> |\n\n````{admonition} <Title>\n:class: result\n<Inside.>\n\n"
        "$$\nx\n$$ (label)\n```sh\nmake it\n```\n````"
    )
