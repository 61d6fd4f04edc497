"""What the built sheets hold, and what they must not."""

import copy
import functools
import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from book._kit.address import site_address
from book._kit.chapters import chapters, kit_folder, site_folder

ROOT = Path(__file__).parents[2]
CHAPTERS = {chapter.name: chapter for chapter in chapters(ROOT)}
MYST = r"\{[a-z-]+\}`|```\{|:::|^:\w+:|\$\$ \(|\.ipynb[#)]|\.md[#)]"
# Solutions and exercises share stock phrases, but none as long as this.
PHRASE = 12


@functools.cache
def built(name):
    return nbformat.read(kit_folder(ROOT) / "sheets" / f"{name}.ipynb", as_version=4)


@functools.cache
def chapter_cells(name):
    return CHAPTERS[name].notebook().cells


@functools.cache
def page(path):
    return (site_folder(ROOT) / path).read_text(encoding="utf-8")


def prose(sheet):
    return "\n\n".join(cell.source for cell in sheet.cells if cell.cell_type == "markdown")


def phrases(text):
    words = text.split()
    return {" ".join(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1)}


def lines(cells):
    return {line.strip() for cell in cells for line in cell.source.splitlines()}


def leaks(sheet, name):
    """The phrases and lines of code in `sheet` that the chapter has only in its answers."""
    cells = chapter_cells(name)
    text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    solution = re.compile(r"^```\{solution\}.*?^```$", re.MULTILINE | re.DOTALL)
    assert len(solution.findall(text)) == text.count("{exercise}")
    worded = phrases(" ".join(solution.findall(text))) - phrases(solution.sub("", text))
    code = [cell for cell in cells if cell.cell_type == "code"]
    answers = [c for c in code if "solution" in c.metadata.get("tags", []) or "ask(" in c.source]
    coded = lines(answers) - lines(cell for cell in code if cell not in answers)
    everything = "\n".join(cell.source for cell in sheet.cells)
    return (worded & phrases(everything)) | (coded & lines(sheet.cells))


def dead_links(sheet):
    site = site_address(relative="../../")
    for link in re.findall(r"\]\(([^)]+)\)", prose(sheet)):
        path, _, anchor = link.removeprefix(site).partition("#")
        found = link.startswith(site) and (site_folder(ROOT) / path).is_file()
        if not found or (anchor and f'id="{unquote(anchor)}"' not in page(path)):
            yield link


def with_cell(name, cell):
    sheet = copy.deepcopy(built(name))
    sheet.cells.append(cell)
    return sheet


def test_each_chapter_has_a_sheet():
    assert {path.stem for path in (kit_folder(ROOT) / "sheets").iterdir()} == set(CHAPTERS)


@pytest.mark.parametrize("name", CHAPTERS)
class TestEverySheet:
    def test_is_a_clean_notebook_that_names_its_chapter(self, name):
        sheet = built(name)
        nbformat.validate(sheet)
        assert set(sheet.metadata) == {"kernelspec", "language_info", "regularization-checked"}
        assert sheet.metadata["regularization-checked"] == {"chapter": name}
        for cell in sheet.cells:
            assert not (cell.metadata or cell.get("outputs") or cell.get("execution_count"))
            assert re.fullmatch(r"opening|imports|exercise-.+", cell.id)

    def test_has_every_exercise_with_its_number_and_a_place_to_answer(self, name):
        count = sum(cell.source.count("{exercise}") for cell in chapter_cells(name))
        numbers = [f"{CHAPTERS[name].number}.{place + 1}" for place in range(count)]
        text = prose(built(name))
        assert re.findall(r"^## Exercise ([\d.]+):", text, re.MULTILINE) == numbers
        assert text.count("\n*Your answer") == count

    def test_holds_no_solution(self, name):
        assert not leaks(built(name), name)

    def test_holds_no_myst(self, name):
        assert not re.findall(MYST, prose(built(name)), re.MULTILINE)

    def test_links_resolve(self, name):
        assert not list(dead_links(built(name)))
        assert not re.findall(r"(?<!\[)Figure\s\d", prose(built(name)))

    def test_shows_each_cited_formula_with_the_number_that_the_page_has(self, name):
        site = re.escape(site_address(relative="../../"))
        citation = rf"\[\((\d+)\)([^]]*)\]\({site}([^#]+)#(equation-[^)]+)\)"
        for cell in built(name).cells:
            for number, where, path, anchor in re.findall(citation, cell.source):
                assert f"> **({number}){where}:** $" in cell.source
                after = page(path).partition(f'id="{anchor}"')[2]
                assert re.search(r'class="eqno">\((\d+)\)', after)[1] == number


def test_a_planted_solution_or_question_is_found():
    name = "02-weight-decay"
    markers = ["{solution} exercise-two-copies", "def worked_ridge", "ask("]
    for marker in markers:
        cell = next(cell for cell in chapter_cells(name) if marker in cell.source)
        assert leaks(with_cell(name, cell), name)


@pytest.mark.parametrize("text", ["{eq}`a`", "```{note}", ":label: a", "$$ (a)", "[a](b.ipynb)"])
def test_planted_myst_is_found(text):
    assert re.findall(MYST, text, re.MULTILINE)


@pytest.mark.parametrize("target", ["book/none.html", "book/02-weight-decay.html#none"])
def test_a_planted_dead_link_is_found(target):
    link = site_address(relative="../../") + target
    sheet = with_cell("02-weight-decay", nbformat.v4.new_markdown_cell(f"[here]({link})"))
    assert list(dead_links(sheet)) == [link]
