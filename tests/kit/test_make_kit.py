"""`make kit` on a book of one chapter, and `make book` with the kit and without it."""

import shutil

import pytest
from bs4 import BeautifulSoup

from tests.toolchain.miniature import ROOT, Miniature, code, text

CHAPTER = """# 1. A

$$
a = b + c ,
$$ (sum)

## Later

- One point.
- Another point.

$$
a = b - c .
$$
"""
KIT = ["regularization-checked.pdf", "slides.zip", "slides/01-a.html", "sheets/01-a.ipynb"]


def write_chapter(book, *body, source=CHAPTER):
    slide = {"part": "derivation", "title": "A <b>title</b>", "body": list(body)}
    book.write_notebook("01-a", text(source, slides=[slide]), code("print('first\\nsecond')"))


@pytest.fixture
def book(tmp_path):
    book = Miniature(tmp_path)
    shutil.copytree(ROOT / "book/_kit", tmp_path / "book/_kit")
    book.write("_toc.yml", "format: jb-book\nroot: book/teachers\nchapters:\n- file: book/01-a\n")
    book.write("book/teachers.md", "# For teachers\n\n```{kit-files}\n```\n")
    write_chapter(book)
    return book


def uninstall(book, package):
    book.write(f"{package}.py", f"raise ModuleNotFoundError(name={package!r})")


def with_npm_packages(book):
    shutil.copytree(ROOT / "_build/runtime", book.root / "_build/runtime")


def page(book, name):
    return BeautifulSoup(book.read(f"_build/html/{name}.html"), "html.parser")


def links_to_kit(book, name):
    links = page(book, f"book/{name}").select("a[href*='teaching/']")
    return {link["href"].removeprefix("../teaching/") for link in links}


def test_the_site_links_to_the_kit_only_while_all_of_it_is_there(book):
    shutil.rmtree(book.root / "book/_kit")  # So `book` can use nothing of it.
    uninstall(book, "pypdf")
    uninstall(book, "playwright")
    for name in KIT:
        book.write(f"_build/html/teaching/{name}", "")
    book.run("book")
    assert links_to_kit(book, "teachers") == set(KIT)
    assert links_to_kit(book, "01-a") == set(KIT) - {"slides.zip"}

    (book.root / "_build/html/teaching" / KIT[-1]).unlink()
    book.run("book")
    assert links_to_kit(book, "teachers") == links_to_kit(book, "01-a") == set()
    assert "make kit" in page(book, "book/teachers").article.text


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"BOOK_CHROMIUM": "no-such-browser"}, "apt install chromium"),
        ({"BOOK_CHROMIUM": shutil.which("git"), "PATH": ""}, "https://nodejs.org"),
        ({"BOOK_SITE": "example.org"}, "BOOK_SITE must be"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_built(book, settings, advice):
    printed = book.run("kit", succeeds=False, **settings)
    assert advice in printed and "Traceback" not in printed
    assert not (book.root / "_build/html").exists()


def test_a_missing_package_comes_with_the_command_that_installs_it(book):
    with_npm_packages(book)
    uninstall(book, "pypdf")
    assert "pip install -r book/_kit/requirements.txt" in book.run("kit", succeeds=False)


def test_a_slide_follows_its_chapter_or_says_why_it_cannot(book):
    def build(*body, source=CHAPTER, succeeds=True):
        write_chapter(book, *body, source=source)
        return book.run("kit", "slides", succeeds=succeeds, BOOK_SITE="https://example.org/b")

    with_npm_packages(book)
    body = [{"formula": "b - c"}, "Then $x$:", {"formula": "sum"}, {"output": "sec"}]
    build(*body, source=CHAPTER.replace("b + c", "b + z"))
    slide = page(book, "teaching/slides/01-a").select("section")[1]
    assert [step.text for step in slide.select(".words > div")] == [
        "a=b−c.",
        "Then x:a=b+z,(1)",
        "second",
    ]
    assert slide.h2.text == "A <b>title</b>"
    assert slide.footer.a["href"] == "https://example.org/b/book/01-a.html#later"
    assert links_to_kit(book, "teachers") == set()

    printed = build({"point": "point"}, succeeds=False)
    assert "01-a, slide 2" in printed and "must match one point, and matches 2" in printed
