"""A page of the site, with what needs a screen taken out."""

import re
from pathlib import Path

from bs4 import NavigableString, Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from book._kit.chapters import article
from book._kit.pdf.listings import wrap_long_lines
from book._kit.pdf.markup import Verbatim, element, remove
from book._kit.pdf.stills import freeze_figures

SCREEN_ONLY = (
    ".headerlink, .toctree-wrapper, details.hide, .output details:not(.fold), .task-actions, "
    "input, script, style"
)
NAMED_NUMBER = re.compile(r"\b([Cc]hapter|Figure)\s(?=\d)")


def printable(root: Path, page: str) -> Tag:
    content = article(root, page)
    _seal_formulas(content)
    freeze_figures(content, (root / page).with_suffix(".ipynb"))
    for panels in content.find_all(class_="panels"):
        _seal_panels(panels)
    for box in content.select(".code-box"):
        code = box.select_one(".starter").get_text().rstrip()
        box.clear()
        box.append(element(highlight(code, PythonLexer(), HtmlFormatter())))
    remove(content, SCREEN_ONLY)
    for file in content.select(".output > .fold"):  # The call that shows it is not part of it.
        remove(file.find_parent(class_="cell"), ".cell_input")
    for cell in content.select(".cell"):
        if not cell.find():
            cell.extract()
    for control in content.find_all(["details", "summary", "form", "fieldset", "legend", "label"]):
        control["class"] = [*control.get("class", []), control.name]
        control.name = "div"
    for listing in content.find_all("pre"):
        wrap_long_lines(listing)
    _leave_out_chinese(content)
    for text in content.find_all(string=NAMED_NUMBER):
        if type(text) is NavigableString and not text.find_parent(["pre", "code"]):
            text.replace_with(NAMED_NUMBER.sub("\\1\N{NO-BREAK SPACE}", text))
    return content


def _seal_formulas(content: Tag) -> None:
    """Formulas are most of a page's elements, and every later search is quicker without them."""
    for formula in content.find_all("mjx-container"):
        for hidden_copy in formula.find_all("math"):
            hidden_copy.extract()
        formula.replace_with(Verbatim(str(formula)))


def _seal_panels(panels: Tag) -> None:
    """Lay the panels out as they were drawn, where the site lets them stack."""
    pictures = panels.find_all("svg", recursive=False)
    boxes = [[float(side) for side in picture["viewbox"].split()] for picture in pictures]
    across = max(left + width for left, _, width, _ in boxes)
    panels["style"] = f"--drawn-width: {across:.1f}pt"
    panels["class"] += ["narrow"] * (across < 400)
    for picture, (_, _, width, _) in zip(pictures, boxes, strict=True):
        picture["style"] = f"width: {99.9 * width / across:.2f}%"
        picture.replace_with(Verbatim(str(picture)))


def _leave_out_chinese(content: Tag) -> None:
    """The kit has no font for it. Each name takes its dot, its brackets or its clause with it."""
    for name in content.find_all(lang="zh-Hans"):
        before, after = name.previous_sibling, name.next_sibling
        if before.endswith("("):
            after.replace_with(after.removeprefix(")"))
        before.replace_with(re.sub(r"(\s*[·(]\s*|,[^,.]*)$", "", before))
        name.extract()
