"""A cell as plain Python statements, so that one that fails need not take the others with it."""

import ast
import re

from IPython.core.inputtransformer2 import TransformerManager

# What a sheet's calls of `grade` call instead.
OFFER = "__offer__"
# These magics only watch the code that follows them.
WATCHING = re.compile(r"\A\s*%%(time|timeit|capture|prun)\b.*|^%time +", re.M)
OUTERMOST = re.compile(r"[^\s#)\]}]")
MOST_SYNTAX_ERRORS = 20


def as_python(cell: str) -> str:
    """Other magics and shell commands become calls on `get_ipython()`."""
    source = WATCHING.sub("", cell.replace("\r\n", "\n"))
    try:
        return TransformerManager().transform_cell(source)
    except (SyntaxError, RuntimeError):
        return source


def parse(source: str) -> tuple[list[ast.stmt], SyntaxError | None]:
    """The statements that are valid, and the first error among the rest."""
    lines, first = source.split("\n"), None
    for _ in range(MOST_SYNTAX_ERRORS):
        try:
            return _Offering().visit(ast.parse("\n".join(lines))).body, first
        except SyntaxError as error:
            first = first or error
            starts = [i for i, line in enumerate(lines) if OUTERMOST.match(line)]
            start = max((i for i in starts if i < (error.lineno or 0)), default=0)
            end = min((i for i in starts if i > start), default=len(lines))
            lines[start:end] = [""] * (end - start)
    return [], first


def defines(statement: ast.stmt) -> bool:
    """Whether it imports, defines, assigns or grades, as against only trying things out."""
    return isinstance(statement, ast.Assign | ast.AnnAssign) or any(
        isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
        or (isinstance(node, ast.Name) and node.id == OFFER)
        for node in ast.walk(statement)
    )


class _Offering(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Name(id="grade") | ast.Attribute(attr="grade"):
                node.func = ast.copy_location(ast.Name(OFFER, ast.Load()), node.func)
        return self.generic_visit(node)
