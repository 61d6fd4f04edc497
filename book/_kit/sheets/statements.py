"""The names that each top-level statement of a code cell reads, binds and alters."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True, eq=False)
class Statement:
    """`source` includes the comments above it."""

    source: str
    node: ast.stmt

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def binds(self) -> set[str]:
        return _binds(self.node)

    @property
    def reads(self) -> set[str]:
        return free_names([self])

    @property
    def alters(self) -> set[str]:
        """What it changes in place, as in `a[0] = 1` or `a.append(1)`."""
        changed = []
        for node in _in_scope(self.node):
            match node:
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    changed.append(node)
                case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                    changed.append(method)
        return {name for node in changed for name in _root(node)}

    @property
    def generators(self) -> set[str]:
        """The names that it binds to random generators, which every draw alters."""
        names = set()
        for node in _in_scope(self.node):
            match node:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    pairs = zip(targets, values, strict=False)
                case ast.Assign([target], value):
                    pairs = [(target, value)]
                case _:
                    continue
            for target, value in pairs:
                if isinstance(value, ast.Call) and ast.unparse(value.func).endswith("default_rng"):
                    names |= _binds(target)
        return names


def statements(sources: Iterable[str]) -> list[Statement]:
    """Those of several cells. A cell's first one starts with a blank line."""
    found = []
    for source in sources:
        lines, start = ["", *source.splitlines()], 0
        for node in ast.parse(source).body:
            found.append(Statement("\n".join(lines[start : node.end_lineno + 1]), node))
            start = node.end_lineno + 1
    return found


def free_names(block: list[Statement]) -> set[str]:
    """What a block takes from the code above it, at once or when its functions are called."""
    return _block_reads([each.node for each in block]) - set(dir(builtins))


def _block_reads(block: list[ast.stmt]) -> set[str]:
    names: set[str] = set()
    for node in reversed(block):
        names = (names - _binds(node)) | _reads(node)
    return names


def _reads(node: ast.AST) -> set[str]:
    inner = {name for child in ast.iter_child_nodes(node) for name in _reads(child)}
    match node:
        case ast.Name(ctx=ast.Load()):
            return {node.id}
        case ast.AugAssign():
            return inner | _root(node.target)
        case ast.For():
            return _reads(node.iter) | (_block_reads(node.body) - _binds(node.target))
        case ast.If():
            return _reads(node.test) | _block_reads(node.body) | _block_reads(node.orelse)
        case ast.FunctionDef() | ast.Lambda():
            own = {name for child in ast.iter_child_nodes(node) for name in _binds(child)}
            return (inner - own) | _reads(node.args)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own = {name for loop in node.generators for name in _binds(loop.target)}
            return (inner - own) | _reads(node.generators[0].iter)
    return inner


def _binds(node: ast.AST) -> set[str]:
    names = set()
    for part in _in_scope(node):
        match part:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef() | ast.ClassDef():
                names.add(part.name)
            case ast.alias():
                names.add((part.asname or part.name).partition(".")[0])
    return names


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """A node and its parts, without the insides of those that have names of their own."""
    yield node
    if not isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
