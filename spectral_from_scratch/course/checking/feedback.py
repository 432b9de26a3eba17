"""The words for a failed exercise: the input, expected beside actual, and the likely cause."""

from collections.abc import Sequence
from itertools import zip_longest

from ..printing import WIDTH, argument_lines, paragraph, value_lines
from ..slips.calls import changes_argument
from ..slips.slip import KnownSlip
from .exercises import Exercise
from .trials import Trial


def counterexample(exercise: Exercise, trial: Trial, slip: KnownSlip | None) -> str:
    lines = ["The smallest input tried on which it fails:"]
    for name, value in zip(exercise.arguments, trial.case, strict=True):
        lines += argument_lines(name, value)
    actual = value_lines(trial.answer) if trial.returned else ["(no result)"]
    columns = _side_by_side(["expected", *value_lines(trial.expected)], ["actual", *actual])
    lines += ["", *(f"  {line}" for line in columns), "", *filter(None, [trial.fault])]
    lines += [f"{changes_argument(name)} Work on a copy." for name in trial.changed_arguments]
    if slip:
        opening = "Right under another convention." if slip.is_convention else "Likely cause:"
        lines.append(paragraph(f"{opening} {slip.cause}"))
    if trial.printed.strip():
        lines.append("The end of what it printed:")
        lines += [f"  {line}" for line in trial.printed.splitlines()[-6:]]
    return "\n".join(lines)


def _side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    width = max(map(len, left)) + 5
    if width + max(map(len, right)) > WIDTH:
        return [*left, *right]
    return [(a.ljust(width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]
