"""Every public function can be called from its docstring alone."""

import inspect
from importlib import import_module

import pytest

from book._sphinx.docstrings import LISTS, items, sections
from book._sphinx.public import members, public_modules

# Chapters import these from their modules.
TEACHING = {
    "lib.linear.ridge": "ridge_weights",
    "lib.linear.coordinate_descent": "coordinate_sweep",
    "lib.linear.proximal_gradient": "proximal_update",
}


def functions(module):
    for name, value in members(module):
        if inspect.ismodule(value):
            yield from functions(value)
        elif inspect.isroutine(value):
            yield pytest.param(value, id=f"{module.__name__}.{name}")


FUNCTIONS = [
    *(function for module in public_modules() for function in functions(module)),
    *(getattr(import_module(module), name) for module, name in TEACHING.items()),
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_docstring_names_each_parameter_and_has_an_example(function):
    parts = sections(function.__doc__)
    assert parts[""].strip()
    assert set(parts) <= {"", *LISTS, "Examples"}
    named = [name.lstrip("*") for item in items(parts.get("Parameters", "")) for name in item.names]
    assert sorted(named) == sorted(inspect.signature(function).parameters)
    assert ">>> " in parts.get("Examples", "")
    assert function.__name__ in parts["Examples"]
