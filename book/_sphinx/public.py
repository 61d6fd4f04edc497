"""What `lib` offers its users, read from its modules and their source."""

import ast
import importlib
import inspect
import pkgutil
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from types import ModuleType


def public_modules() -> Iterator[ModuleType]:
    package = importlib.import_module("lib")
    for found in pkgutil.iter_modules(package.__path__, "lib."):
        module = importlib.import_module(found.name)
        if hasattr(module, "__all__"):
            yield module


def members(owner: type | ModuleType) -> Iterator[tuple[str, object]]:
    """The public methods and properties of a class, or the public names of a module."""
    if hasattr(owner, "__all__"):
        # Functions first, since they are what a reader calls; then classes, then constants.
        for name in sorted(owner.__all__, key=lambda key: (key[0].isupper(), key.isupper(), key)):
            yield name, getattr(owner, name)
        return
    home = owner.__name__ if inspect.ismodule(owner) else "lib."
    for name, member in inspect.getmembers(owner):
        function = member.fget if isinstance(member, property) else member
        function = getattr(function, "func", function)  # a cached property
        own = inspect.isroutine(function) and getattr(function, "__module__", None)
        if own and own.startswith(home) and not name.startswith("_"):
            yield name, member


def written_types(value: Callable[..., object]) -> dict[str, str]:
    """The types of a function's parameters or a class's fields, as its source spells them.

    The evaluated annotations will not do: `ArrayLike` becomes several lines.
    """
    [definition] = ast.parse(textwrap.dedent(inspect.getsource(value))).body
    if isinstance(definition, ast.ClassDef):
        fields = [line for line in definition.body if isinstance(line, ast.AnnAssign)]
        return {ast.unparse(field.target): ast.unparse(field.annotation) for field in fields}
    arguments = [node for node in ast.walk(definition.args) if isinstance(node, ast.arg)]
    return {node.arg: ast.unparse(node.annotation) for node in arguments if node.annotation}


def comment_on(name: str, package: ModuleType) -> str:
    """The comment above or beside the line of `package` that defines a constant."""
    definition = re.compile(rf"^((?:#.*\n)*){name}\b.*=.*?(  # .*)?$", re.MULTILINE)
    for key, module in list(sys.modules.items()):
        inside = f"{key}.".startswith(f"{package.__name__}.") and name in vars(module)
        if inside and (found := definition.search(inspect.getsource(module))):
            return " ".join(line.strip("# ") for line in "".join(found.groups("")).splitlines())
    return ""
