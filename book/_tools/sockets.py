"""Connect to a kernel through sockets of its own.

Jupyter picks free TCP ports some time before a kernel binds them. When kernels start side by side,
two now and then get the same port, and one of them never starts.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from traitlets.config import Config


@contextmanager
def private_sockets() -> Iterator[Config]:
    """The settings for one kernel's manager. On Windows, Jupyter has only TCP."""
    if os.name == "nt":
        yield Config()
        return
    # Not in TMPDIR, since the path of a socket may have only about 100 bytes.
    with TemporaryDirectory(dir="/tmp") as folder:
        yield Config(KernelManager={"transport": "ipc", "ip": f"{folder}/kernel"})
