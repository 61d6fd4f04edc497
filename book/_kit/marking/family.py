"""A process and all that it has started."""

import os
import signal
from contextlib import suppress

import psutil


class Family:
    """Members are remembered, since one whose parent has ended can no longer be traced."""

    def __init__(self, pid: int) -> None:
        self.head = psutil.Process(pid)
        self.seconds = {self.head: 0.0}

    def usage(self) -> tuple[float, int]:
        """The processor seconds used so far, and the bytes of memory held now."""
        memory = 0
        for member in self._living():
            with suppress(psutil.Error):
                times = member.cpu_times()
                self.seconds[member] = times.user + times.system
                memory += member.memory_info().rss
        return sum(self.seconds.values()), memory

    def kill(self) -> None:
        # The head comes last, as it may be the process that asks.
        for member in self._living():
            if member != self.head:
                with suppress(psutil.Error):
                    member.kill()
        if os.name == "posix":
            # Its process group also holds orphans that were never seen.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.head.pid, signal.SIGKILL)
        with suppress(psutil.Error):
            self.head.kill()

    def _living(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            for child in self.head.children(recursive=True):
                self.seconds.setdefault(child, 0.0)
        return [member for member in self.seconds if member.is_running()]
