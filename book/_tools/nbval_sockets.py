"""A pytest plugin that gives nbval's kernel private sockets, for which nbval has no setting."""

from contextlib import ExitStack
from functools import partial

import pytest

from book._tools.sockets import private_sockets


def pytest_configure(config: pytest.Config) -> None:
    from nbval import kernel  # Only now, once pytest has loaded nbval as a plugin.

    stack = ExitStack()
    config.add_cleanup(stack.close)
    settings = stack.enter_context(private_sockets())
    kernel.KernelManager = partial(kernel.KernelManager, config=settings)
