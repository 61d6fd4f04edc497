"""The graders judge results alone, so a lecturer is told when a library may have done the work."""

import dis
import inspect

LIBRARIES = {"lib": "lib", "scipy": "SciPy", "sklearn": "scikit-learn"}


def libraries_used(function: object) -> str:
    """Those that the function comes from or names itself, as a phrase. Helpers are not followed."""
    homes = [_home(function)]
    if inspect.isfunction(function):
        for instruction in dis.get_instructions(function):
            if instruction.opname == "IMPORT_NAME":
                homes.append(instruction.argval)
            elif instruction.opname == "LOAD_GLOBAL":
                homes.append(_home(function.__globals__.get(instruction.argval)))
    packages = {home.partition(".")[0] for home in homes}
    return " and ".join(name for package, name in LIBRARIES.items() if package in packages)


def _home(value: object) -> str:
    return value.__name__ if inspect.ismodule(value) else str(getattr(value, "__module__", ""))
