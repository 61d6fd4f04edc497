import signal
import sys

from book._kit.marking import main

# Being told to end is then handled as Ctrl+C is.
signal.signal(signal.SIGTERM, signal.default_int_handler)
main(sys.argv[1:])
