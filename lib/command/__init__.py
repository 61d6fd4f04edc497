"""`regularize`: compare linear models on a CSV file, and predict a second one."""

import io
import sys
from collections.abc import Sequence

from lib.command.arguments import parse
from lib.command.folder import Folder
from lib.command.terminal import say

REFUSED, INTERRUPTED = 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command on `arguments`, or on the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        settings = parse(arguments)
        folder = Folder(settings.out, settings.inputs)
        folder.check()
        # This loads pandas, which --help and a simple mistake should not wait for.
        from lib.command.run import run

        run(settings, folder)
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except MemoryError:
        return _stop("there is not enough memory for this table: sample the rows or drop columns")
    except (ValueError, OSError) as error:
        return _stop(str(error))
    except Exception as error:
        return _stop(f"stopped by a fault of its own, {type(error).__name__}: {error}")
    return 0


def _stop(reason: str, status: int = REFUSED) -> int:
    say([f"regularize: {reason.removesuffix('.')}."], sys.stderr)
    return status
