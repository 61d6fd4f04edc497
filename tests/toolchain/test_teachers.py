"""The course plans and the citation stay true of the book."""

import re
import tomllib

import yaml

from book._kit.chapters import chapters
from book._kit.sheets.exercises import read_exercises
from book._kit.slides.marks import slides_in
from book._tools.execution import read
from tests.course import CHAPTERS
from tests.toolchain.miniature import ROOT

PAGE = (ROOT / "book/teachers.md").read_text(encoding="utf-8")
PLANS = PAGE.partition("## Course plans")[2].partition("\n## ")[0]


def test_the_plans_name_exercises_that_exist_and_set_the_graded_ones_in_bold():
    exercises = [each for chapter in chapters(ROOT) for each in read_exercises(chapter)[1]]
    graded = {exercise.number: bool(exercise.graded) for exercise in exercises}
    named = {(number, bool(bold)) for bold, number in re.findall(r"(\*\*)?(\d+\.\d+)", PLANS)}
    assert named <= set(graded.items())
    assert {number for number, bold in named if bold} == {n for n in graded if graded[n]}


def test_the_plans_call_each_chapter_by_its_title():
    titles = {(read(path).cells[0].source.splitlines()[0][2:], path.name) for path in CHAPTERS}
    assert set(re.findall(r"\[(\d+\. [^]]+)\]\((.+?)\)", PLANS)) == titles


def test_the_single_lecture_stops_at_the_slides_that_it_names():
    stops = re.findall(r"\((\S+\.ipynb)\) \| (\d+), \*(.+)\* \|", PLANS)
    assert len(stops) == 5
    for name, number, title in stops:
        assert list(slides_in(read(ROOT / "book" / name)))[int(number) - 2].title == title


def test_the_citation_is_of_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    software = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    book = software["preferred-citation"]
    assert software["version"] == book["version"] == version
    assert (
        f"{book['authors'][0]['name']} ({book['year']}). *{book['title']}*, version {version}."
        in PAGE
    )
