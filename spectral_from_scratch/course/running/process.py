"""Run a job in a process of its own, in steps that each have a limit on CPU time.

This is no sandbox: it contains accidents. The process logs each step as it begins, so that when
one ends the process, that step alone is blamed and a new process carries on without it.
"""

import faulthandler
import json
import os
import re
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

SECONDS = 10.0  # of CPU time, unless the instructor sets another limit
IMPORT_SECONDS = 30.0  # a first import of scipy is not the student's fault
MEMORY_BYTES = 2 * 2**30
MOST_PROCESSES = 20  # for one job
# os._exit, because a thread that a student left running would hold up an ordinary exit.
START = (
    "import os, sys; sys.path.append(sys.argv.pop()); "
    f"from {__name__} import serve; serve(); os._exit(0)"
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
    """What a job logged. The kind "fatal" names a step that ended the process, and says why."""

    kind: str
    name: str = ""
    detail: Any = None  # anything that JSON holds


def wall_seconds(seconds: float) -> float:
    """The backstop for code that waits and uses no CPU. A busy machine must not reach it."""
    return 10 + 10 * seconds


def past_the_limit(seconds: float, place: str = "") -> str:
    where = f", and was stopped at {place}" if place else ""
    return f"It ran past the time limit of {seconds:g} s{where}. Is there an endless loop?"


class Job:
    """What the function in the new process is handed: its order, and a way to report."""

    def __init__(self, folder: Path) -> None:
        given = json.loads((folder / "job.json").read_text(encoding="utf-8"))
        self.work: list[str] = given["work"]
        self.order: dict[str, Any] = given["order"]
        self.seconds: float = given["seconds"]
        self.earlier = [Event(*event) for event in given["earlier"]]  # of this job's dead processes
        self.fatal = {event.name for event in self.earlier if event.kind == "fatal"}
        self._events = (folder / "events").open("w", encoding="utf-8", buffering=1)
        self._stack = (folder / "stack").open("w")
        if sys.platform != "win32":
            # Write where the program is, and die. That stops even a loop in compiled code.
            faulthandler.register(signal.SIGPROF, self._stack, chain=True)

    def log(self, kind: str, name: str = "", detail: object = None) -> None:
        self._events.write(json.dumps([kind, name, detail]) + "\n")

    @contextmanager
    def step(self, name: str, seconds: float) -> Iterator[None]:
        """Leave out a step whose name is in `fatal`: a second death there ends the job."""
        self.log("begin", name)
        self.allow(seconds)
        try:
            yield
        finally:
            self.allow(IMPORT_SECONDS)  # for our own work, up to the next step

    def allow(self, seconds: float) -> None:
        """End the process after this much more CPU time. Windows has only the backstop."""
        self._events.write("\n")  # a sign of life
        faulthandler.dump_traceback_later(wall_seconds(seconds), exit=True, file=self._stack)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, seconds)


def run_limited(
    work: Callable[[Job], None], order: Mapping[str, object], seconds: float = SECONDS
) -> list[Event]:
    """Call work(job) in a new process, in a scratch folder, and return what it logged.

    `work` is a top-level function of a module, and `order` is what JSON can hold.
    """
    events: list[Event] = []
    job = {"work": [work.__module__, work.__name__], "order": order, "seconds": seconds}
    for _ in range(MOST_PROCESSES):
        logged, stack = _run_once({**job, "earlier": events}, seconds)
        events += [event for event in logged if event.kind not in ("begin", "end")]
        if Event("end") in logged:
            break
        step = next((event.name for event in reversed(logged) if event.kind == "begin"), "")
        if any(event[:2] == ("fatal", step) for event in events):
            break
        events.append(Event("fatal", step, _why_it_ended(stack, seconds)))
    return events


def _run_once(job: Mapping[str, object], seconds: float) -> tuple[list[Event], str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        (folder / "events").touch()
        (folder / "scratch").mkdir()  # whatever the student's code saves lands here
        process = subprocess.Popen(
            [sys.executable, "-c", START, str(folder), str(Path(__file__).parents[3])],
            cwd=folder / "scratch",
            env={**os.environ, **ENVIRONMENT},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _wait(process, folder / "events", 2 * wall_seconds(max(seconds, IMPORT_SECONDS)))
        if not (folder / "stack").exists():
            raise OSError(f"The grader could not start: check that {sys.executable} has numpy.")
        lines = (folder / "events").read_text(encoding="utf-8").split("\n")[:-1]
        events = [Event(*json.loads(line)) for line in lines if line]
        return events, (folder / "stack").read_text(errors="replace")


def _wait(process: "subprocess.Popen[bytes]", log: Path, patience: float) -> None:
    """Wait as long as the log grows, in case the process's own watchdogs were switched off."""
    size = -1
    try:
        while process.poll() is None and size < (size := log.stat().st_size):
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience)
    finally:
        process.kill()
        process.wait()


def _why_it_ended(stack: str, seconds: float) -> str:
    if not stack:
        return "It ends the Python process, by a crash, a forced exit or lack of memory."
    # The backstop reads the stack while the program runs on, so the line may be missing.
    place = re.search(r'File "submission: (.*)", (line \d+)', stack)
    return past_the_limit(seconds, place[1] + place[2] if place else "")


def serve() -> None:
    """The new process begins here."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    sys.dont_write_bytecode = True  # leave nothing in the student's folder
    warnings.simplefilter("ignore")
    job = Job(Path(sys.argv.pop()))
    module, function = job.work
    getattr(import_module(module), function)(job)
    job.log("end")
