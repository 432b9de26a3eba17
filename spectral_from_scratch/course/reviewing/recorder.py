"""Run a program under Python's tracing hook, which sees its variables and patches nothing."""

import re
import sysconfig
from collections import Counter
from collections.abc import Callable
from functools import cache
from numbers import Real
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..checking.cases import Function
from ..running.isolation import quiet, seeded
from ..running.time_limit import PACKAGE, Stopped, Watch
from .probes import Probe
from .recording import Run, as_array
from .solver_calls import OnReturn, Tamper, arguments_of, library_handoff, own_handoff

Hook = Callable[[FrameType, str, Any], "Hook | None"]

LIBRARIES = {"numpy", "scipy", "sklearn", "pandas", "networkx", "matplotlib", "joblib", "tqdm"}
STANDARD_LIBRARY = (sysconfig.get_path("stdlib"), "<frozen")
# A library's decorators and shortcuts, which stand between the program and the function it named.
GO_BETWEENS = re.compile(r"wrapper|wrapped|inner|fit_predict|fit_transform|k_means")
NEIGHBOR_NAME = re.compile(r"(?i)k|m|.*(neigh|near|nn|top|nbr).*|.*_k|k_.*")
LOOKS = 2  # at each line: a loop's later turns show nothing new
MOST_HELD = 400


class TookTooLong(Exception):
    """Stands for the answer of a run that was stopped. Its message is the place."""


def watch(
    program: Function, probe: Probe, seed: int, seconds: float, tamper: Tamper | None = None
) -> Run:
    """Run it once, for at most so many seconds of CPU time."""
    run, data = Run(probe), probe.data.copy()
    watcher = Watcher(run, seconds, tamper)
    with seeded(seed), quiet():
        try:
            run.answer = watcher.run(program, data, probe.k)
        except (Exception, SystemExit) as error:
            run.error = run.error or error
    if watcher.stopped_at:
        run.error = run.error or TookTooLong(watcher.stopped_at)
    run.changed_input = not np.array_equal(data, probe.data)
    return run


def is_own(frame: FrameType) -> bool:
    return _is_own(frame.f_code.co_filename, str(frame.f_globals.get("__name__")))


@cache
def _is_own(file: str, module: str) -> bool:
    """Our stages count as the program's own, since a student may build on them."""
    package = module.partition(".")[0]
    if package == PACKAGE:
        return not Path(file).is_relative_to(Path(__file__).parents[1])
    is_installed = "site-packages" in file or "dist-packages" in file
    return not (package in LIBRARIES or is_installed or file.startswith(STANDARD_LIBRARY))


class Watcher(Watch):
    """Beside keeping the time, it fills in a Run."""

    def __init__(self, run: Run, seconds: float, tamper: Tamper | None) -> None:
        super().__init__(seconds)
        self.seen, self.tamper = run, tamper
        self.looks: Counter[tuple[object, ...]] = Counter()
        self.known: set[object] = set()
        self.hold(run.probe.data)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Hook | None:
        if is_own(frame):
            if frame.f_code.co_name == "<module>" and frame.f_globals.get("__spec__"):  # an import
                return None
            is_new = self.is_new(frame.f_code)
            if is_new:
                self.read_code(frame)
            return self.follow(own_handoff(frame, self.seen) if is_new else None)
        caller = frame.f_back
        while caller and not is_own(caller) and GO_BETWEENS.match(caller.f_code.co_name):
            caller = caller.f_back
        if not caller or not is_own(caller):
            return None
        self.seen.words.add(frame.f_code.co_name)
        if self.is_new(caller.f_code, caller.f_lasti, frame.f_code):
            for value in arguments_of(frame).values():
                self.hold(value)
        if not (on_return := library_handoff(frame, self.seen, self.tamper)):
            return None
        if self.seen.error:
            self.most_lines = 0
            raise Stopped(self)
        frame.f_trace_lines = False
        return lambda _, event, result: self.finish(on_return, event, result)

    def finish(self, on_return: OnReturn, event: str, result: object) -> None:
        if event == "return":
            on_return(result)

    def follow(self, on_return: OnReturn | None) -> Hook:
        def on_event(frame: FrameType, event: str, result: object) -> Hook:
            self._on_line(frame, event, result)
            if self.is_new(frame.f_code, frame.f_lineno, event):
                self.look(frame)
                if event == "return":
                    for part in result if isinstance(result, tuple) else [result]:
                        self.hold(part)
            if event == "return" and on_return:
                on_return(result)
            return on_event

        return on_event

    def is_new(self, code: CodeType, *place: object) -> bool:
        """The count starts again after a solver, so a helper is seen on both sides of it."""
        key = (id(code), len(self.seen.solves), *map(hash, place))
        self.looks[key] += 1
        return self.looks[key] <= LOOKS

    def read_code(self, frame: FrameType) -> None:
        code = frame.f_code
        self.seen.words |= {code.co_name, *code.co_names}
        for name, value in [*(("", c) for c in code.co_consts), *arguments_of(frame).items()]:
            self.note(name, value)

    def look(self, frame: FrameType) -> None:
        settings = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
        for name, value in list(frame.f_locals.items()):
            self.hold(value)
            # Other whole numbers may be a loop's counter, or a running sum.
            if NEIGHBOR_NAME.fullmatch(name) or (isinstance(value, float) and value % 1):
                self.note(name, value)
            if name == "self":
                settings |= getattr(value, "__dict__", {})
        for name, value in settings.items():
            self.hold(value)
            self.note(name, value)

    def note(self, name: str, value: object) -> None:
        if isinstance(value, str):
            self.seen.words.add(value)
        elif isinstance(value, Real) and abs(float(value)) < 1e9:
            self.seen.numbers[name].add(float(value))

    def hold(self, value: object) -> None:
        array = as_array(value)
        if array is None or self.seen.probe.n not in array.shape or len(self.known) >= MOST_HELD:
            return
        if (key := (array.shape, hash(array.tobytes()))) not in self.known:
            self.known.add(key)
            self.seen.held.append(array)
