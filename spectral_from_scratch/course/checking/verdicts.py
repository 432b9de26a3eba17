"""From a function's trials to its verdict: right, or a counterexample and its likely cause."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..answers import Function
from ..printing import paragraph
from ..running.isolation import quiet, seeded
from ..slips.slip import recognize
from .exercises import Exercise, exercises
from .feedback import counterexample
from .restarts import RestartingTrialRunner
from .substitutes import namespace_of, with_our_helpers
from .trials import TOO_SLOW, CheckOptions, Trial, TrialRunner

NOT_WRITTEN = "It is not written yet."


class Verdict(NamedTuple):
    feedback: str | None = None  # None for a right function
    summary: str = ""  # the same words for all students with this slip, so that it can be counted
    right_except_for: Sequence[str] = ()  # "convention", "in_place" or both, if all else is right


def verdicts(function: Function, name: str, options: CheckOptions) -> Iterator[Verdict]:
    """Yield one or two verdicts. The last counts, so the first stands if the second try crashes.

    A function may rely on a detail of the student's own helpers, such as degrees that come as a
    vector. So a function that fails with our helpers is also tried with the student's.
    """
    table = exercises(options.conventions)
    others = {called: table[other] for other, called in options.names.items() if other != name}
    with with_our_helpers(function, others) as (ours_called, students_called):
        with_ours = TrialResults(function, table[name], options)
    yield (verdict := with_ours.verdict(students_called))
    if not verdict.feedback or not ours_called or verdict.summary == TOO_SLOW:
        return
    with_own = TrialResults(function, table[name], options)
    if with_own.quality() > with_ours.quality():
        wrong_helpers = {
            helper
            for helper in ours_called
            if with_own.failed
            and callable(own := namespace_of(function).get(helper))
            and TrialResults(own, others[helper], options).failed
        }
        yield with_own.verdict(students_called | wrong_helpers)


class TrialResults:
    """Runs the trials of one function, and holds what they show."""

    def __init__(self, function: Function, exercise: Exercise, options: CheckOptions) -> None:
        runner = RestartingTrialRunner if exercise.name == "spectral_clustering" else TrialRunner
        with seeded(options.seed), quiet():
            self.exercise, self.trials = exercise, runner(function, exercise, options).trials()
            self.wrong = [trial for trial in self.trials if trial.fault]
            evidence = [(t.case, t.answer, bool(t.fault)) for t in self.trials if t.returned]
            # Two inputs must fit, because on one tiny input an unknown slip can equal a known one.
            self.slip = recognize(exercise.slips, evidence, min_inputs=2) if self.wrong else None
        self.in_place = [trial for trial in self.trials if trial.changed_arguments]
        # The smallest input with a wrong answer, or else the smallest that was changed in place.
        self.failed: Trial | None = next(iter(self.wrong + self.in_place), None)

    def right_except_for(self) -> list[str]:
        is_convention = self.slip is not None and self.slip.is_convention
        if self.wrong and not (is_convention and all(trial.returned for trial in self.trials)):
            return []
        reasons = {"convention": self.wrong, "in_place": self.in_place}
        return [reason for reason, trials in reasons.items() if trials]

    def quality(self) -> tuple[bool, ...]:
        """Of two results, the greater is nearer to right, or else says more about the fault."""
        if self.failed is None:
            return (True,)
        return False, bool(self.right_except_for()), self.failed.returned, self.slip is not None

    def verdict(self, doubtful_helpers: Collection[str]) -> Verdict:
        """`doubtful_helpers` are the student's own helpers that ran, and may be wrong."""
        if self.failed is None:
            return Verdict()
        if (
            all(isinstance(t.error, NotImplementedError) for t in self.trials)
            and not doubtful_helpers
        ):
            return Verdict(NOT_WRITTEN, NOT_WRITTEN)
        text = counterexample(self.exercise, self.failed, self.slip)
        summary = self.failed.summary if self.wrong else "It changes an argument in place."
        summary = self.slip.cause if self.slip else summary
        if doubtful_helpers:
            names = " and ".join(sorted(doubtful_helpers))
            text += "\n" + paragraph(
                f"It ran with your own {names}, since ours does not suit the way it is used "
                f"here. So the slip may be in {names}, and not in this function."
            )
            summary += " This may come from a helper."
        return Verdict(text, summary, self.right_except_for())
