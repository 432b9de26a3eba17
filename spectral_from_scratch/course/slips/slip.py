"""A known slip: what to tell the student, and how to recognise the slip from an answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..answers import Case, agree, as_numbers


@dataclass(frozen=True)
class KnownSlip:
    """`formula` takes the arguments of the exercise, and returns the wrong answer."""

    cause: str
    formula: Callable[..., Any]
    is_convention: bool = False  # then the answer is right, but under another convention

    def fits(self, case: Case, answer: object, tolerance: float) -> bool | None:
        """Does the slip give this answer? None means that this input cannot tell."""
        predicted = np.asarray(self.formula(*case), dtype=float)
        if not np.isfinite(predicted).all():
            return None  # the slip divides by 0 here, and students guard against that in many ways
        if not agree(predicted, as_numbers(answer), tolerance):
            return False
        return True if predicted.any() else None  # many different slips give nothing but zeros


class SlipWithManyAnswers(KnownSlip):
    """A slip that gives no single wrong answer, since any signs, basis or labels may be used.

    Its `formula` takes the answer and then the arguments, and tests a property of the answer.
    """

    def fits(self, case: Case, answer: object, tolerance: float) -> bool | None:
        return None if (holds := self.formula(answer, *case)) is None else bool(holds)


def recognize(
    slips: Iterable[KnownSlip],
    evidence: Sequence[tuple[Case, object, bool]],
    tolerance: float = 1e-9,
    min_inputs: int = 1,
) -> KnownSlip | None:
    """The slip that fits a wrong answer, if no answer contradicts it and no other slip fits too.

    `evidence` holds (case, answer, whether the answer is wrong) for each call that returned.
    The slip must give the student's answer on at least `min_inputs` of them.
    If another convention fits, it takes priority over any slips that give the same answers.
    """
    fitting: dict[str, KnownSlip] = {}
    for slip in slips:
        fits = [(slip.fits(case, answer, tolerance), wrong) for case, answer, wrong in evidence]
        decided = [fit for fit, _ in fits if fit is not None]
        explains_a_wrong_answer = any(fit and wrong for fit, wrong in fits)
        if explains_a_wrong_answer and all(decided) and len(decided) >= min_inputs:
            fitting[slip.cause] = slip
    if conventions := [slip for slip in fitting.values() if slip.is_convention]:
        return replace(conventions[0], cause=" Or: ".join(slip.cause for slip in conventions))
    return fitting.popitem()[1] if len(fitting) == 1 else None
