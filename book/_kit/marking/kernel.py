"""Run a sheet from top to bottom, in its own kernel and folder, within limits."""

import asyncio
import logging
import pickle
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import psutil
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from book._kit.marking import examiner
from book._kit.marking.status import Status, Unmarkable
from book._tools.execution import kernel_environment
from book._tools.sockets import private_sockets

ROOT = Path(__file__).resolve().parents[3]
SETTINGS = {
    "PYTHONPATH": str(ROOT),
    "PYTHONSTARTUP": "",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "",
    # `%pip` must change nothing.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "PIP_CONFIG_FILE": str(Path(__file__).with_name("pip.conf")),
}
# A whole sheet has as long as this many cells.
CELLS_WORTH = 4
POLL_SECONDS = 0.2
LOST = "The sheet disturbed the grading, or the record of it. Open it, and mark it yourself."


@dataclass(frozen=True)
class Limits:
    seconds: int
    megabytes: int


class NoKernel(Unmarkable):
    def __init__(self, cause: str) -> None:
        advice = "That is no fault of the sheet: mark it again."
        super().__init__(Status.NOT_MARKED, f"Python did not start ({cause}). {advice}")


class Run(NotebookClient):
    """Afterwards it has the `attempts`, and the `troubles` of each cell: a status and a phrase."""

    def __init__(self, cells: dict[int, str], limits: Limits) -> None:
        # Half of a character, such as a cut emoji, could not be sent to the kernel.
        sources = [source.encode(errors="replace").decode() for source in cells.values()]
        super().__init__(
            # New cells have no tags: Run All skips nothing for a tag such as skip-execution.
            new_notebook(cells=[new_code_cell(source) for source in sources]),
            # With no folder of kernels to search, the only one is this Python's.
            AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
            # With no stream of Jupyter's, what a sheet prints never leaves its kernel.
            extra_arguments=[f"--ext={examiner.__name__}", "--IPKernelApp.outstream_class=None"],
            allow_errors=True,
            timeout=limits.seconds,
            interrupt_on_timeout=True,
            on_cell_error=self._note_error,
            log=logging.Logger(__name__, logging.CRITICAL),  # The notes say what it would.
        )
        self.numbers, self.megabytes = list(cells), limits.megabytes
        self.attempts: list[examiner.Attempt] = []
        self.troubles: dict[int, tuple[Status, str]] = {}
        self.processes: set[psutil.Process] = set()

    async def examine(self, functions: dict[str, str]) -> None:
        with (
            TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as name,
            private_sockets() as settings,
        ):
            self.km.update_config(settings)
            folder = Path(name)
            (folder / examiner.JOB).write_bytes(pickle.dumps((functions, self.numbers)))
            try:
                await self._start(folder)
                deadline = time.monotonic() + CELLS_WORTH * self.timeout
                for index in range(len(self.numbers)):
                    if not await self._run_cell(index, deadline):
                        break
            finally:
                await self._end()
            self._collect(folder / examiner.ATTEMPTS)

    def process_message(self, msg: dict, cell: NotebookNode, cell_index: int) -> None:
        """Drop every output as it arrives."""
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)

    async def _start(self, folder: Path) -> None:
        (work := folder / "sheet").mkdir()
        (temporary := folder / "temporary").mkdir()
        own = dict.fromkeys(["IPYTHONDIR", "TMPDIR", "TEMP", "TMP"], str(temporary))
        env = {**kernel_environment(static_site=False), **SETTINGS, **own}
        self.km.connection_file = str(folder / "connection.json")
        try:
            await self.async_start_new_kernel(cwd=work, env=env, stdout=DEVNULL, stderr=DEVNULL)
            await self.async_start_new_kernel_client()
        except (OSError, RuntimeError) as error:
            raise NoKernel(str(error)) from None
        if not (folder / examiner.ATTEMPTS).exists():  # IPython goes on without an extension.
            raise NoKernel("the graders could not be loaded")

    def _collect(self, record: Path) -> None:
        try:
            self.attempts, finished = pickle.loads(record.read_bytes())
        except Exception:  # A damaged pickle may raise anything.
            raise Unmarkable(Status.NOT_MARKED, LOST) from None
        cut_short = any(status is not Status.DOES_NOT_RUN for status, _ in self.troubles.values())
        if not (finished or cut_short):
            raise Unmarkable(Status.NOT_MARKED, LOST)

    async def _run_cell(self, index: int, deadline: float) -> bool:
        """Whether the sheet may go on."""
        number, start = self.numbers[index], time.monotonic()
        running = asyncio.create_task(self.async_execute_cell(self.nb.cells[index], index))
        try:
            while not running.done():
                await asyncio.wait([running], timeout=POLL_SECONDS)
                if reason := await self._reason_to_stop(deadline):
                    self.troubles[number] = reason[0], f"{reason[1]}, and no later cell was run"
                    return False
        finally:
            running.cancel()
            with suppress(DeadKernelError):  # Also nbclient's answer to being cancelled
                await running
        if time.monotonic() - start > self.timeout:
            self.troubles[number] = Status.OUT_OF_TIME, f"was interrupted after {self.timeout} s"
        return True

    def _note_error(self, cell_index: int, execute_reply: dict, **_: object) -> None:
        error = "{ename}: {evalue:.300}".format_map(execute_reply["content"]).rstrip(".: ")
        error = re.sub(r"\(\d+\.py, (line \d+\))$", r"(\1", error)  # IPython's name for the cell
        self.troubles[self.numbers[cell_index]] = Status.DOES_NOT_RUN, f"failed with {error}"

    async def _reason_to_stop(self, deadline: float) -> tuple[Status, str] | None:
        if (code := await self.km.provisioner.poll()) is not None:
            return Status.CRASHED, f"ended Python (exit code {code})"
        if self._survey() > self.megabytes * 10**6:
            return Status.OUT_OF_MEMORY, f"went over the limit of {self.megabytes} MB"
        if time.monotonic() > deadline:
            return Status.OUT_OF_TIME, f"used up the sheet's {CELLS_WORTH * self.timeout} s"
        return None

    def _survey(self) -> int:
        """The bytes held. New processes are remembered, since an orphan cannot be traced."""
        held = 0
        with suppress(psutil.Error):
            kernel = psutil.Process(self.km.provisioner.pid)
            self.processes.update([kernel, *kernel.children(recursive=True)])
        for process in self.processes:
            with suppress(psutil.Error):
                held += process.memory_info().rss
        return held

    async def _end(self) -> None:
        if not (self.km and self.km.has_kernel):  # nbclient drops one that did not start.
            return
        self._survey()
        for process in self.processes:
            with suppress(psutil.Error):
                process.kill()
        if self.kc:
            self.kc.stop_channels()
        await self.km.shutdown_kernel(now=True)
