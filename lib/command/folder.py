"""The output folder, in which the command replaces only what it wrote itself.

The report's last line holds a digest of the page and one of the predictions. Files that match
those digests are the command's own, and unedited.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPORT, PREDICTIONS = "report.html", "predictions.csv"
_SEAL = re.compile(rb"<!-- regularize: report (\w+), predictions (\w+) -->\n\Z")


@dataclass(frozen=True)
class Folder:
    """A folder at `path`, which need not exist yet, for the results of a run on `inputs`."""

    path: Path
    inputs: list[Path]

    def check(self) -> None:
        """Raise a ValueError unless `save` can write here and lose nothing. Nothing is made."""
        with self._explained():
            above = (self.path, *self.path.parents)
            nearest = next(filter(_is_there, above))
            if not nearest.is_dir():
                raise ValueError(f"'{nearest}' is not a folder: choose another --out")
            tempfile.TemporaryFile(dir=nearest).close()
            for name, digest in self._own_digests().items():
                if why := self._why_precious(self.path / name, digest):
                    raise ValueError(
                        f"'{self.path / name}' {why}: move it, or choose another --out"
                    )

    def save(self, page: bytes, predictions: bytes | None) -> None:
        """Replace the last run's files. At no moment is one half-written, or from another run."""
        files = {REPORT: page + _seal(page, predictions)}
        if predictions is not None:
            files[PREDICTIONS] = predictions
        self.check()  # Again, as a file may have been edited during the fit.
        with self._explained():
            self.path.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".regularize-", dir=self.path) as drafts:
                for name, contents in files.items():
                    Path(drafts, name).write_bytes(contents)
                (self.path / PREDICTIONS).unlink(missing_ok=True)
                for name in files:
                    os.replace(Path(drafts, name), self.path / name)

    def _own_digests(self) -> dict[str, bytes | None]:
        """The digest that each file has if it is as the last run left it."""
        report = self.path / REPORT
        contents = report.read_bytes() if report.is_file() else b""
        seal = _SEAL.search(contents)
        if seal is None or seal[1] != _digest(contents[: seal.start()]):
            return {REPORT: None, PREDICTIONS: None}
        return {REPORT: _digest(contents), PREDICTIONS: seal[2]}

    def _why_precious(self, path: Path, digest: bytes | None) -> str:
        if path.is_symlink():
            return "is a link, which regularize does not write through"
        if not path.exists():
            return ""
        if any(map(path.samefile, self.inputs)):
            return "is an input of this run, and the results would replace it"
        if not path.is_file() or _digest(path.read_bytes()) != digest:
            return "is in the way, and is not known to be an unedited result of regularize"
        return ""

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ValueError(
                f"the results cannot be written in '{self.path}' ({error.strerror}): "
                "choose another --out"
            ) from None


def _seal(page: bytes, predictions: bytes | None) -> bytes:
    digests = _digest(page), b"none" if predictions is None else _digest(predictions)
    return b"<!-- regularize: report %s, predictions %s -->\n" % digests


def _digest(contents: bytes) -> bytes:
    return hashlib.sha256(contents).hexdigest().encode()


def _is_there(path: Path) -> bool:
    """Unlike `Path.exists`, this sees a broken link, and lets an impossible name raise."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True
