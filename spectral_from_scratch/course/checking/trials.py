"""Try a function on one input after another, within the time limit of its exercise."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from ..answers import Case, Function
from ..conventions import Conventions
from ..running.isolation import do_nothing, error_in_words, quiet
from ..running.time_limit import DEFAULT_SECONDS, LimitedCall, past_the_limit
from ..slips.calls import NO_RETURN
from .exercises import Exercise
from .substitutes import namespace_of

TOO_SLOW = "It runs past the time limit."


@dataclass(frozen=True)
class CheckOptions:
    names: Mapping[str, str]  # for each exercise that is set, the name of the student's function
    conventions: Conventions = Conventions()
    seed: int = 0
    seconds: float = DEFAULT_SECONDS
    before_call: Callable[[], None] = do_nothing
    on_frame: Callable[[FrameType], None] | None = None  # runs at each call in the student's code


@dataclass(eq=False)
class Trial:
    """One call of the student's function, and how it went."""

    case: Case
    expected: Any
    call: LimitedCall
    answer: object = None
    error: BaseException | None = None
    printed: str = ""
    made_nan: bool = False  # whether numpy computed a NaN, as it does for the mean of no rows
    fault: str | None = None  # why the answer is wrong, or why there is no answer
    # The fault without this input's numbers, so that equal faults in a class can be counted.
    summary: str = "It is wrong, for no known cause."
    changed_arguments: Sequence[str] = ()

    def note_nan(self, kind: str, flag: int) -> None:
        self.made_nan = True

    @property
    def was_stopped(self) -> bool:
        return self.call.is_out_of_time or self.call.stopped_at is not None

    @property
    def returned(self) -> bool:
        return self.error is None and not self.was_stopped


class TrialRunner:
    def __init__(self, function: Function, exercise: Exercise, options: CheckOptions) -> None:
        self.function, self.exercise, self.options = function, exercise, options
        self.seconds_left = options.seconds

    def trials(self) -> list[Trial]:
        """One trial for each input, until the time runs out."""
        trials: list[Trial] = []
        for case in self.exercise.cases(self.options.seed):
            trials.append(self.trial_for(case, trials))
            self.seconds_left -= trials[-1].call.seconds_used
            if trials[-1].call.is_out_of_time:
                break
        return trials

    def trial_for(self, case: Case, earlier: list[Trial]) -> Trial:
        """The trial that counts for this input. A subclass may choose among several."""
        return self.call_once(case, self.exercise.reference(*case))

    def call_once(self, case: Case, expected: object, max_lines: float = math.inf) -> Trial:
        call = LimitedCall(self.seconds_left, max_lines, self.options.on_frame)
        trial, arguments = Trial(case, expected, call), copy.deepcopy(case)
        self.options.before_call()
        with quiet() as tail, np.errstate(invalid="call", call=trial.note_nan):
            try:
                trial.answer = call.run(self.function, *arguments)
            except (Exception, SystemExit) as error:
                trial.error = error
        with suppress(Exception):  # a generator cannot be copied, but it is a wrong answer anyway
            trial.answer = copy.deepcopy(trial.answer)  # the next call may reuse the same array
        trial.printed = tail.text
        trial.fault, trial.summary = self._fault_and_summary(trial)
        if trial.returned:
            compared = zip(self.exercise.arguments, case, arguments, strict=True)
            trial.changed_arguments = [
                n for n, old, new in compared if not np.array_equal(old, new)
            ]
        return trial

    def _fault_and_summary(self, trial: Trial) -> tuple[str | None, str]:
        if trial.was_stopped:
            hint = "\nA NaN arose on the way, and NaN equals nothing." if trial.made_nan else ""
            return past_the_limit(self.options.seconds, trial.call.stopped_at) + hint, TOO_SLOW
        if trial.error is not None:
            fault = error_in_words(trial.error, namespace_of(self.function))
            return fault, f"It raises {type(trial.error).__name__}."
        if trial.answer is None:
            return f"It returns None. {NO_RETURN}", "It returns None."
        return self.exercise.fault(trial.case, trial.expected, trial.answer), trial.summary
