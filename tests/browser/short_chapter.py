"""A chapter with one of everything that JupyterLab has to show, and nothing slow."""

import nbformat
from nbformat.v4 import new_notebook

from book._tools.stored import refresh
from tests.toolchain.miniature import code, text

NAME = "01-short.ipynb"
SETUP = """\
from lib import figures
from lib.notebook import Caption, Option, ask, check, explore, progress, show

def draw(lam=2, shape="bent"):
    figure, (left, right) = figures.panels(2)
    left.plot([0, 1, 2], [0, lam, {"bent": 4, "flat": lam}[shape]], color=figures.FIT)
    left.set(ylim=(0, 5), xlabel="x", title=f"λ = {lam}")
    right.imshow([[0, 1], [lam, 3]])
    return figure

total = sum(progress(range(3)))"""
STILL = r"""show(draw(), alt="A bent line.", caption=Caption("1.1", r"A *still* $w_1 < w_2$."))"""
LIVE = r"""
caption = Caption("1.2", r"The line moves with $\lambda$.")
explore(draw, alt="It bends.", caption=caption, shape=["bent", "flat"], lam=[0, 1, 2, 3, 4])"""
QUESTION = """
ask("sum", "1 + 1?", Option("1", "Few."), Option("2", "So it is.", True), Option("3", "Many."))"""
SOLUTION = """
print("The answer is", 6 * 7)
explore(draw, alt="The solved line.", caption=Caption("1.3", "Solved."), lam=[1, 2])"""


def write(folder):
    """Store the chapter in `folder`, as `make refresh` does."""
    cells = [text("# 1. Short"), code(SETUP, tags=["hide-input"])]
    cells += [code(source.strip(), tags=["hide-input"]) for source in (STILL, LIVE, QUESTION)]
    cells += [code(source.strip(), tags=["solution"]) for source in ("silent = 1", SOLUTION)]
    nbformat.write(new_notebook(cells=cells), folder / NAME)
    refresh(folder / NAME)
