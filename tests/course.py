"""The book's questions and graded exercises, read from the notebooks' code."""

import ast
from types import SimpleNamespace

from book._sphinx.code_boxes import GRADED
from book._tools.execution import code_cells, read
from lib.notebook import Option
from tests.toolchain.miniature import ROOT

CHAPTERS = sorted(ROOT.glob("book/[0-9]*.ipynb"))


def questions_in(path):
    def ask(name, text, *options):
        right = [option.right for option in options].index(True)
        return SimpleNamespace(name=name, text=text, options=options, right=right)

    calls = [cell.source for cell in code_cells(read(path)) if cell.source.startswith("ask(")]
    return [eval(call, {"ask": ask, "Option": Option}) for call in calls]


def graded_in(path, *, worked):
    """The `name`, `function` and `code` of the cells for the reader, or else of their solutions."""
    return [
        SimpleNamespace(**found.groupdict())
        for cell in code_cells(read(path))
        if ("solution" in cell.metadata.get("tags", [])) == worked
        and (found := (GRADED.match if worked else GRADED.fullmatch)(cell.source))
    ]


def calls_in(path, function):
    trees = [ast.parse(cell.source) for cell in code_cells(read(path))]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func) == function]
