"""Each chapter's deck has its parts, in few words, and retypes nothing that the chapter shows."""

import re

import pytest
from nbformat.v4 import new_notebook

from book._kit.slides.marks import PARTS, MarkError, slides_in
from book._tools.execution import read
from tests.course import CHAPTERS
from tests.toolchain.miniature import text

INLINE = re.compile(r"\$(.+?)\$")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def slides(path):
    return list(slides_in(read(path)))


def own_lines(slide):
    return [item.text for item in slide.body if item.kind == "line"]


def words(line):
    return re.findall(r"[^\W_][\w'’.,-]*", INLINE.sub("x", line))


def chapter_text(path):
    cells = read(path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = [output.get("text") or output.data.get("text/plain", "") for output in outputs]
    return " ".join(" ".join([*(cell.source for cell in cells), *printed]).split())


@each_chapter
def test_a_deck_has_every_part(path):
    parts = [slide.part for slide in slides(path)]
    assert 12 <= 1 + len(parts) <= 20
    assert set(PARTS) - {"evidence"} <= set(parts)
    assert (parts[0], parts[-1]) == ("question", "summary")
    assert parts.count("derivation") >= 2


@each_chapter
def test_a_slide_has_few_words_of_its_own(path):
    deck = slides(path)
    assert [slide.title for slide in deck if len(INLINE.sub("xxx", slide.title)) > 55] == []
    assert [slide.title for slide in deck if len(words(" ".join(own_lines(slide)))) > 50] == []
    assert [line for slide in deck for line in own_lines(slide) if len(words(line)) > 22] == []


@each_chapter
def test_its_numbers_and_longer_formulas_stand_in_the_chapter(path):
    """So a slide cannot keep one that the chapter has changed."""
    chapter = chapter_text(path)
    own = [line for slide in slides(path) for line in [slide.title, *own_lines(slide)]]
    numbers = {number for line in own for number in NUMBER.findall(line.replace("{,}", ","))}
    assert numbers - set(NUMBER.findall(chapter.replace("{,}", ","))) == set()
    formulas = {tex for line in own for tex in INLINE.findall(line) if len(tex) > 40}
    assert [tex for tex in formulas if tex not in chapter] == []


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("text", "must be a list"),
        ([{"part": "result", "title": "No body"}], "a part, a title and a list"),
        ([{"part": "other", "title": "T", "body": []}], "not 'other'"),
        ([{"part": "result", "title": "T", "body": [{"figure": 6.1}]}], "neither a line"),
        ([{"part": "result", "title": "T", "body": [{"figure": "6.1", "to": ""}]}], "neither"),
    ],
)
def test_a_malformed_mark_is_refused(marks, cause):
    with pytest.raises(MarkError, match=cause):
        list(slides_in(new_notebook(cells=[text("A", slides=marks)])))
