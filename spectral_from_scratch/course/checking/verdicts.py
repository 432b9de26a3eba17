"""From a function's trials to its verdict: right, or the counterexample and what lies behind it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..printing import counterexample, paragraph
from ..running.isolation import namespace_of, quiet, seeded
from ..slips import Mistake, known_mistakes, recognize
from .cases import Function
from .exercises import Exercise, exercises
from .restarts import PatientExaminer
from .substitutes import standing_in
from .trials import Examiner, Marking, Trial

NOT_WRITTEN = "It is not written yet."
TOO_SLOW = "It runs past the time limit."


class Verdict(NamedTuple):
    feedback: str | None = None  # None for a right function
    slip: str = ""  # the same words for all who made it, so that a class's slips can be counted
    right_but_for: Sequence[str] = ()  # "convention", "in_place" or both, if nothing else is wrong


def verdicts(function: Function, name: str, marking: Marking) -> Iterator[Verdict]:
    """The last verdict stands. Each is yielded at once, in case what follows ends the process.

    A function may rely on the ways of the student's own helpers, such as degrees that come as a
    vector. So one that fails with our stand-ins is tried without them too.
    """
    table = exercises(marking.conventions)
    others = {called: table[other] for other, called in marking.names.items() if other != name}
    with standing_in(function, others) as helpers:
        first = _examine(function, table[name], marking)
    yield (verdict := first.verdict(helpers.own))
    if verdict.feedback and helpers.ours and verdict.slip != TOO_SLOW:
        second = _examine(function, table[name], marking)
        if second.standing > first.standing:
            own = {helper: namespace_of(function).get(helper) for helper in helpers.ours}
            faulty = _faulty(own, others, marking) if second.failed else set()
            yield second.verdict(helpers.own | faulty)


def _faulty(own: Mapping[str, object], table: Mapping[str, Exercise], marking: Marking) -> set[str]:
    """Those of the student's functions that fail their own exercises."""
    defined = {name: function for name, function in own.items() if callable(function)}
    return {name for name in defined if _examine(defined[name], table[name], marking).failed}


class Findings(NamedTuple):
    exercise: Exercise
    trials: list[Trial]
    mistake: Mistake | None

    @property
    def failed(self) -> Trial | None:
        """The smallest input with a wrong answer, or else the smallest that was changed."""
        wrong = [trial for trial in self.trials if trial.wrong]
        return next(iter(wrong or [trial for trial in self.trials if trial.changed]), None)

    @property
    def right_but_for(self) -> list[str]:
        wrong = any(trial.wrong for trial in self.trials)
        is_convention = self.mistake is not None and self.mistake.is_convention
        if wrong and not (is_convention and all(trial.returned for trial in self.trials)):
            return []
        reasons = {"convention": wrong, "in_place": any(trial.changed for trial in self.trials)}
        return [reason for reason, holds in reasons.items() if holds]

    @property
    def standing(self) -> tuple[bool, ...]:
        """The greater of two is nearer to right, or else says more about what is wrong."""
        if self.failed is None:
            return (True,) * 4
        return False, bool(self.right_but_for), self.failed.returned, self.mistake is not None

    def verdict(self, suspects: Collection[str]) -> Verdict:
        """The suspects are helpers of the student's that ran, and are not known to be right."""
        if (failed := self.failed) is None:
            return Verdict()
        if all(isinstance(t.error, NotImplementedError) for t in self.trials) and not suspects:
            return Verdict(NOT_WRITTEN, NOT_WRITTEN)
        text = counterexample(self.exercise, failed, self.mistake)
        slip = self._slip(failed)
        if suspects:
            names = " and ".join(sorted(suspects))
            text += "\n" + paragraph(
                f"It ran with your own {names}, since ours does not suit the way it is used "
                f"here. So the slip may be in {names}, and not in this function."
            )
            slip = f"{slip} This may come from a helper."
        return Verdict(text, slip, self.right_but_for)

    def _slip(self, failed: Trial) -> str:
        if self.mistake:
            return self.mistake.cause
        if failed.was_stopped:
            return TOO_SLOW
        if failed.error is not None:
            return f"It raises {type(failed.error).__name__}."
        if not failed.wrong:
            return "It changes an argument in place."
        return "It returns None." if failed.answer is None else failed.in_general


def _examine(function: Function, exercise: Exercise, marking: Marking) -> Findings:
    kind = PatientExaminer if exercise.name == "spectral_clustering" else Examiner
    with seeded(marking.seed), quiet():
        trials = kind(function, exercise, marking).trials()
        evidence = [(t.case, t.answer, bool(t.wrong)) for t in trials if t.returned]
        if not any(wrong for *_, wrong in evidence):
            return Findings(exercise, trials, None)
        # On one tiny input, a slip that we do not know may well agree with one that we do.
        mistakes = known_mistakes(marking.conventions)[exercise.name]
        return Findings(exercise, trials, recognize(mistakes, evidence, fewest_fits=2))
