import signal
import sys

from book._kit.marking.command import main

# Being told to end is handled as Ctrl+C is, even in a background job, which would ignore that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
main(sys.argv[1:])
