"""Cut a chapter's code down to the statements that give some names their final values."""

import ast
import copy
from collections.abc import Iterator

from book._kit.sheets.statements import Statement


def needed_for(names: set[str], code: list[Statement]) -> list[Statement]:
    """The statements of `code`, apart from imports, on which `names` depend."""
    imported = {name for each in code if each.is_import for name in each.binds}
    # A last, empty statement stands for whoever uses the names.
    user = Statement("", ast.Expr(ast.Tuple([ast.Name(name, ast.Load()) for name in names])))
    *effects, (_, wanted, _) = _effects([*code, user])
    kept = []
    for statement, reads, alters in reversed(effects):
        if (statement.binds | alters) & (wanted - imported):
            kept.append(statement)
            wanted = (wanted - statement.binds) | reads
    return kept[::-1]


def _effects(code: list[Statement]) -> Iterator[tuple[Statement, set[str], set[str]]]:
    """Each statement with what it reads and alters, by itself or through the functions it calls."""
    read_on_call: dict[str, set[str]] = {}
    generators: set[str] = set()
    for statement in code:
        # A function looks its names up when it is called, and by then they may have new values.
        direct = statement.reads
        reads = set() if statement.is_definition else _closure(direct, read_on_call)
        if isinstance(statement.node, ast.FunctionDef):
            reads = Statement("", ast.Expr(statement.node.args)).reads
        yield statement, reads, statement.alters | (reads & generators)
        defers = statement.is_definition or any(
            isinstance(node, ast.Lambda) for node in ast.walk(statement.node)
        )
        read_on_call |= dict.fromkeys(statement.binds, direct if defers else set())
        generators = (generators - statement.binds) | statement.generators


def _closure(names: set[str], read_on_call: dict[str, set[str]]) -> set[str]:
    more = names.union(*(read_on_call.get(name, ()) for name in names))
    return names if more == names else _closure(more, read_on_call)


def imports_for(names: set[str], code: list[Statement]) -> str:
    """The imports of `code`, with every name but `names` left out."""
    kept, gap = [], ""
    for statement in code:
        if statement.is_import:
            gap = gap or "\n" * statement.source.startswith("\n")
            node = copy.copy(statement.node)
            node.names = [alias for alias in node.names if Statement("", alias).binds & names]
            if node.names:
                kept.append(gap + ast.unparse(node))
                gap = ""
    return "\n".join(kept).strip()


def as_cell(code: list[Statement]) -> str:
    """The statements as the chapter has them, with two blank lines around a function."""
    text, previous = "", None
    for statement in code:
        if statement.is_definition or (previous and previous.is_definition):
            text += "\n\n\n" + statement.source.lstrip("\n")
        else:
            text += "\n" * (1 + statement.source.startswith("\n")) + statement.source.lstrip("\n")
        previous = statement
    return text.strip()
