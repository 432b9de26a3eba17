"""Try a function on one input after another, within its exercise's time."""

import copy
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from ..running.isolation import error_in_words, namespace_of, quiet
from ..running.process import SECONDS, past_the_limit
from ..running.time_limit import Watch
from .cases import Case, Function
from .exercises import EXERCISES, Conventions, Exercise


@dataclass(frozen=True)
class Marking:
    """How a function is to be marked. `names` maps each exercise that is set to its function."""

    conventions: Conventions = Conventions()
    seed: int = 0
    names: Mapping[str, str] = field(default_factory=lambda: {name: name for name in EXERCISES})
    seconds: float = SECONDS
    before_call: Callable[[], None] = lambda: None
    on_frame: Callable[[FrameType], None] | None = None


@dataclass(eq=False)
class Trial:
    case: Case
    expected: Any
    watch: Watch
    answer: object = None
    error: BaseException | None = None
    printed: str = ""
    made_nan: bool = False  # in numpy's arithmetic, as the mean of no rows does
    wrong: str | None = None  # the fact that shows the answer wrong, or why there is none
    changed: list[str] = field(default_factory=list)  # the arguments that it changed in place
    in_general: str = "It is wrong, for no known cause."  # for the summary of a class

    def note_nan(self, kind: str, flag: int) -> None:
        self.made_nan = True

    @property
    def was_stopped(self) -> bool:
        return self.watch.is_late or self.watch.stopped_at is not None

    @property
    def returned(self) -> bool:
        return self.error is None and not self.was_stopped

    @property
    def faults(self) -> list[str]:
        spoiled = [
            f"It changes its argument {name} in place, so the caller's {name} is spoiled. "
            "Work on a copy."
            for name in self.changed
        ]
        return [self.wrong, *spoiled] if self.wrong else spoiled


class Examiner:
    def __init__(self, function: Function, exercise: Exercise, marking: Marking) -> None:
        self.function, self.exercise, self.marking = function, exercise, marking
        self.seconds_left = marking.seconds

    def trials(self) -> list[Trial]:
        """One for each input, up to any on which the time runs out."""
        trials: list[Trial] = []
        for case in self.exercise.cases(self.marking.seed):
            trials.append(self.settle(case, trials))
            self.seconds_left -= trials[-1].watch.used
            if trials[-1].watch.is_late:
                break
        return trials

    def settle(self, case: Case, earlier: list[Trial]) -> Trial:
        """The trial that counts for this input."""
        return self.attempt(case, self.exercise.reference(*case))

    def attempt(self, case: Case, expected: object, most_lines: float = math.inf) -> Trial:
        trial = Trial(case, expected, Watch(self.seconds_left, most_lines, self.marking.on_frame))
        arguments = copy.deepcopy(case)
        self.marking.before_call()
        with quiet() as tail, np.errstate(invalid="call", call=trial.note_nan):
            try:
                trial.answer = trial.watch.run(self.function, *arguments)
            except (Exception, SystemExit) as error:
                trial.error = error
        with suppress(Exception):  # a generator, say, which is wrong anyway
            trial.answer = copy.deepcopy(trial.answer)  # the next call may reuse its array
        trial.printed, trial.wrong = tail.text, self._wrong(trial)
        if trial.returned:
            compared = zip(self.exercise.arguments, case, arguments, strict=True)
            trial.changed = [name for name, old, new in compared if not np.array_equal(old, new)]
        return trial

    def _wrong(self, trial: Trial) -> str | None:
        if trial.was_stopped:
            late = past_the_limit(self.marking.seconds, trial.watch.stopped_at or "")
            return (
                f"{late}\nA NaN arose on the way, and NaN equals nothing."
                if trial.made_nan
                else late
            )
        if trial.error is not None:
            return error_in_words(trial.error, namespace_of(self.function))
        if trial.answer is None:
            return "It returns None. Is a return statement missing?"
        return self.exercise.fault(trial.case, trial.expected, trial.answer)
