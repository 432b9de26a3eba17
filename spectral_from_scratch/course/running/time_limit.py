"""Stop a student's call that goes on too long, without ending the process.

Python's tracing hook sees each line of the student's own code. Unlike a signal it works in any
thread and on any system, it never breaks off a library's work, and a count of lines is the same on
every machine. It cannot stop one long call into compiled code: limited.py does that.
"""

import math
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from .process import wall_seconds

LOOK_EVERY = 0.01  # seconds between looks at the CPU clock, which is slow to read
PACKAGE = __name__.partition(".")[0]


def is_students(frame: FrameType) -> bool:
    """Is this the student's code, and not Python's, ours or an installed library's?"""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    file = str(frame.f_globals.get("__file__"))  # the code of a dataclass has no file of its own
    is_installed = "site-packages" in file or "dist-packages" in file
    return not (is_installed or package == PACKAGE or package in sys.stdlib_module_names)


class Stopped(BaseException):
    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        self.watch.resume()  # a bare `except:` may have swallowed it


class Watch:
    """The limits on one call, and afterwards what the call used."""

    def __init__(
        self,
        seconds: float,
        most_lines: float = math.inf,
        on_frame: Callable[[FrameType], None] | None = None,
    ) -> None:
        self.seconds, self.most_lines, self.on_frame = seconds, most_lines, on_frame
        self.lines = 0
        self.used = 0.0  # seconds of CPU
        self.is_late = False
        self.stopped_at: str | None = None
        self._caller: FrameType | None = None

    def run(self, function: Callable[..., object], *arguments: object) -> object:
        """The function's answer, which means nothing if it was stopped."""
        self._began, self._next_look = time.thread_time(), time.monotonic()
        self._deadline = self._next_look + wall_seconds(self.seconds)
        self._caller, debugger = sys._getframe(), sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        except Stopped:
            return None
        finally:
            self._caller = None
            sys.settrace(debugger)
            self._read_clocks()

    def resume(self) -> None:
        """Python drops a hook that raises. Put it back, if the call is still going on."""
        if self._caller is None:
            return
        sys.settrace(self._on_call)
        frame: FrameType | None = sys._getframe()
        while frame and frame is not self._caller:
            if is_students(frame):
                frame.f_trace = self._on_line
            frame = frame.f_back

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if self.on_frame:
            self.on_frame(frame)
        return self._on_line if is_students(frame) else None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self.lines += 1
        if time.monotonic() >= self._next_look:
            self._read_clocks()
        is_over = self.is_late or self.lines > self.most_lines
        if is_over and event == "line" and not self._is_importing(frame):
            self.stopped_at = self.stopped_at or _place(frame)
            raise Stopped(self)
        return self._on_line

    def _read_clocks(self) -> None:
        now, self.used = time.monotonic(), time.thread_time() - self._began
        self.is_late = self.used > self.seconds or now > self._deadline
        self._next_look = now + LOOK_EVERY

    def _is_importing(self, frame: FrameType | None) -> bool:
        """A library that is stopped halfway through its import may not load again."""
        while frame and frame is not self._caller:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return not self.is_late
            frame = frame.f_back
        return False


def _place(frame: FrameType) -> str:
    _, is_submission, cell = frame.f_code.co_filename.partition("submission: ")
    return f"{cell if is_submission else ''}line {frame.f_lineno}, in {frame.f_code.co_name}"
