"""Progress reports for long runs."""

import sys
import time
from collections.abc import Callable

Report = Callable[[str], None]

QUIET_SECONDS = 2.0  # a run shorter than this prints nothing
SECONDS_BETWEEN_LINES = 1.0


def reporter(progress: bool | Report) -> Report:
    """False reports nothing, True prints to stderr, and a function is given every message."""
    if callable(progress):
        return progress
    started = time.monotonic()
    next_line = started + QUIET_SECONDS

    def report(message: str) -> None:
        nonlocal next_line
        if progress and (now := time.monotonic()) >= next_line:
            print(f"[{now - started:5.1f} s] {message}", file=sys.stderr, flush=True)
            next_line = now + SECONDS_BETWEEN_LINES

    return report
