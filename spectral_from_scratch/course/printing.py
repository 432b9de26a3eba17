"""The words for a failed exercise: the input, expected beside actual, and the likely cause."""

import reprlib
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from .checking.exercises import Exercise
from .checking.trials import Trial
from .slips import Mistake

WIDTH = 96


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def value_lines(value: object) -> list[str]:
    """An answer or an argument as a few short lines, whatever it is."""
    if isinstance(value, tuple) and len(value) == 2:
        return [line for part in value for line in value_lines(part)]
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        array = np.asarray(None)
    if array.dtype.kind not in "biufc":
        return reprlib.repr(value).splitlines()[:20]
    tidy = {"float_kind": lambda x: f"{0.0 if abs(x) < 1e-12 else x:.6g}"}
    width = max((len(tidy["float_kind"](x)) for x in array.real.flat[:2000]), default=0)
    return np.array2string(
        array,
        max_line_width=4 * WIDTH if array.ndim > 1 else WIDTH,
        precision=6,
        separator=", ",
        threshold=1000,
        formatter={"float_kind": lambda x: tidy["float_kind"](x).rjust(width)},
    ).splitlines()


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    width = max(map(len, left)) + 5
    if width + max(map(len, right)) > WIDTH:
        return [*left, *right]
    return [(a.ljust(width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def cause_in_words(mistake: Mistake) -> str:
    opening = "Right under another convention." if mistake.is_convention else "Likely cause:"
    return f"{opening} {mistake.cause}"


def counterexample(exercise: Exercise, trial: Trial, mistake: Mistake | None) -> str:
    lines = ["The smallest input tried on which it fails:"]
    for name, value in zip(exercise.arguments, trial.case, strict=True):
        first, *rest = value_lines(value)
        lines += [f"  {name} = {first}", *(" " * (len(name) + 5) + line for line in rest)]
    actual = value_lines(trial.answer) if trial.returned else ["(no result)"]
    columns = side_by_side(["expected", *value_lines(trial.expected)], ["actual", *actual])
    lines += ["", *(f"  {line}" for line in columns), "", *trial.faults]
    if mistake:
        lines.append(paragraph(cause_in_words(mistake)))
    if trial.printed.strip():
        lines.append("The end of what it printed:")
        lines += [f"  {line}" for line in trial.printed.splitlines()[-6:]]
    return "\n".join(lines)
