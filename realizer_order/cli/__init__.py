"""The command line.

This module imports next to nothing, so that signals are handled from the start.
"""

import os
import signal
import sys
import threading

#: How many seconds the clean-up after a signal may take.
_GRACE = 10


def main() -> None:
    """Run the program on this process's arguments and standard streams.

    Ctrl-C and SIGTERM end it quietly, once unfinished files are removed.
    """
    statuses: list[int] = []

    def interrupt(number: int, _: object) -> None:
        # A second signal must not cut the clean-up short.
        if not statuses:
            statuses.append(128 + number)
            # Python drops an exception that is raised in a finaliser, and tells of it.
            sys.unraisablehook = lambda _: None
            deadline = threading.Timer(_GRACE, os._exit, statuses)
            deadline.daemon = True
            deadline.start()
            raise KeyboardInterrupt

    try:
        for number in signal.SIGINT, signal.SIGTERM:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, interrupt)
        from realizer_order.cli.program import run

        run()
    finally:
        # With the work over, later signals are ignored. An import that was interrupted
        # may have raised any error at all.
        statuses.append(0)
        if statuses[0]:
            sys.exit(statuses[0])


def __getattr__(name: str) -> object:
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from realizer_order.cli.program import app

    return app
