"""Run a job in a process of its own, in steps that each have a limit on CPU time.

This is no sandbox: it protects against accidents only. The process logs each step as it begins.
A step that ends the process is called fatal. Only that step fails: a new process runs the others.
"""

import faulthandler
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from .time_limit import past_the_limit, wall_seconds

IMPORT_SECONDS = 30.0  # a slow first import of scipy is not the student's fault
MEMORY_BYTES = 2 * 2**30
MAX_PROCESSES = 20  # for one job
# It ends with os._exit, because an ordinary exit waits for any thread that a student left running.
START_CODE = (
    "import os, sys; sys.path.append(sys.argv.pop()); "
    f"from {__name__} import main; main(); os._exit(0)"
)
ENVIRONMENT = {
    "MPLBACKEND": "Agg",  # plt.show() then returns at once
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}


class Event(NamedTuple):
    """One entry of a job's log. The kind "fatal" names a step that ended the process."""

    kind: str
    name: str = ""
    detail: Any = None  # anything that JSON can hold


class Job:
    """Inside the new process, this limits the time of each step and writes the log."""

    def __init__(self, folder: Path, seconds: float, earlier: list[Event]) -> None:
        self.seconds = seconds
        self.earlier = earlier  # the log of the processes that ended before the job was done
        self.fatal_steps = {name: reason for kind, name, reason in earlier if kind == "fatal"}
        self._log = (folder / "log").open("w", encoding="utf-8", buffering=1)
        self._stack = (folder / "stack").open("w")
        if sys.platform != "win32":
            # When the CPU timer runs out, write the call stack and end, even in compiled code.
            faulthandler.register(signal.SIGPROF, self._stack, chain=True)

    def log(self, kind: str, name: str = "", detail: object = None) -> None:
        self._log.write(json.dumps([kind, name, detail]) + "\n")

    @contextmanager
    def step(self, name: str, seconds: float) -> Iterator[None]:
        """The caller must skip the `fatal_steps`: the job ends if one is fatal a second time."""
        self.log("begin", name)
        self.set_timer(seconds)
        try:
            yield
        finally:
            self.set_timer(IMPORT_SECONDS)  # for our own work, until the next step

    def set_timer(self, seconds: float) -> None:
        """End the process after this much more CPU time. Windows can limit only the wall time."""
        self._log.write("\n")  # the parent process waits for as long as the log grows
        faulthandler.dump_traceback_later(wall_seconds(seconds), exit=True, file=self._stack)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, seconds)


def run_in_process(work: Callable[[Job], None], seconds: float) -> list[Event]:
    """Call work(job) in a new process, in an empty folder, and return what it logged.

    `work` is pickled, so it must be a top-level function or a `partial` of one.
    """
    events: list[Event] = []
    for _ in range(MAX_PROCESSES):
        logged, stack = _run_once(work, seconds, events)
        events += [event for event in logged if event.kind not in ("begin", "end")]
        step = next((event.name for event in reversed(logged) if event.kind == "begin"), "")
        if Event("end") in logged or any(event[:2] == ("fatal", step) for event in events):
            break
        events.append(Event("fatal", step, _why_it_ended(stack, seconds)))
    return events


def _run_once(
    work: Callable[[Job], None], seconds: float, earlier: list[Event]
) -> tuple[list[Event], str]:
    """The log of one process, and its call stack if a timer ended it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "job").write_bytes(pickle.dumps((work, seconds, earlier)))
        (folder / "log").touch()
        (folder / "scratch").mkdir()  # for any files that the student's code saves
        process = subprocess.Popen(
            [sys.executable, "-c", START_CODE, temporary, str(Path(__file__).parents[3])],
            cwd=folder / "scratch",
            env={**os.environ, **ENVIRONMENT},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _wait(process, folder / "log", 2 * wall_seconds(max(seconds, IMPORT_SECONDS)))
        if not (folder / "stack").exists():
            raise OSError(f"The grader could not start: check that {sys.executable} has numpy.")
        lines = (folder / "log").read_text(encoding="utf-8").split("\n")[:-1]
        events = [Event(*json.loads(line)) for line in lines if line]
        return events, (folder / "stack").read_text(errors="replace")


def _wait(process: "subprocess.Popen[bytes]", log: Path, interval: float) -> None:
    """End the process if its log stops growing, because its own timers may be switched off."""
    size = -1
    try:
        while process.poll() is None and size < (size := log.stat().st_size):
            with suppress(subprocess.TimeoutExpired):
                process.wait(interval)
    finally:
        process.kill()
        process.wait()


def _why_it_ended(stack: str, seconds: float) -> str:
    if not stack:
        return "It ends the Python process, by a crash, a forced exit or lack of memory."
    # The wall timer reads the stack while the program is still running, so the line may be missing.
    place = re.search(r'File "submission: (.*)", (line \d+)', stack)
    return past_the_limit(seconds, place[1] + place[2] if place else None)


def main() -> None:
    """The new process begins here."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is set already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    sys.dont_write_bytecode = True  # leave no __pycache__ in the student's folder
    warnings.simplefilter("ignore")
    folder = Path(sys.argv.pop())
    work, seconds, earlier = pickle.loads((folder / "job").read_bytes())
    job = Job(folder, seconds, earlier)
    work(job)
    job.log("end")
