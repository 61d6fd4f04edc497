"""Each chapter's deck has its parts, in few words, and retypes nothing that the chapter shows."""

import re

import pytest

from book._kit.slides.marks import PARTS, slides_in
from book._tools.execution import read
from tests.course import CHAPTERS

INLINE = re.compile(r"\$(.+?)\$")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

pytestmark = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def slides(path):
    return list(slides_in(read(path)))


def own_lines(slide):
    return [item.text for item in slide.body if item.kind == "line"]


def words(text):
    return re.findall(r"[^\W_][\w'’.,-]*", INLINE.sub("x", text))


def chapter_text(path):
    cells = read(path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = [output.get("text") or output.data.get("text/plain", "") for output in outputs]
    return " ".join(" ".join([*(cell.source for cell in cells), *printed]).split())


def test_a_deck_has_every_part(path):
    parts = [slide.part for slide in slides(path)]
    assert 12 <= 1 + len(parts) <= 20
    assert set(PARTS) - {"evidence"} <= set(parts)
    assert (parts[0], parts[-1]) == ("question", "summary")
    assert parts.count("derivation") >= 2


def test_a_slide_has_few_words_of_its_own(path):
    deck = slides(path)
    assert [slide.title for slide in deck if len(INLINE.sub("xxx", slide.title)) > 55] == []
    assert [slide.title for slide in deck if len(words(" ".join(own_lines(slide)))) > 50] == []
    assert [line for slide in deck for line in own_lines(slide) if len(words(line)) > 22] == []


def test_its_numbers_and_longer_formulas_stand_in_the_chapter(path):
    """So a slide cannot keep one that the chapter has changed."""
    chapter = chapter_text(path)
    own = [text for slide in slides(path) for text in [slide.title, *own_lines(slide)]]
    numbers = {number for text in own for number in NUMBER.findall(text.replace("{,}", ","))}
    assert numbers - set(NUMBER.findall(chapter.replace("{,}", ","))) == set()
    formulas = {tex for text in own for tex in INLINE.findall(text) if len(tex) > 40}
    assert [tex for tex in formulas if tex not in chapter] == []
