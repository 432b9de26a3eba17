"""Marks as feedback for a student, as a gradebook, and as a summary for the next lecture."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from ...files.writers import csv_table
from ..handouts.assignment import add_points, number
from ..printing import WIDTH
from .marks import Marks

SLIPS_SHOWN = 3
NOTES_SHOWN = 8


def printable(text: str) -> str:
    """A student's text, without the characters that would steer a terminal or fail to encode."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def headline(marks: Marks) -> str:
    flagged = " (flagged)" if marks.flags else ""
    return printable(
        f"{marks.name}: {number(marks.total)}/{number(marks.assignment.total)}{flagged}"
    )


def remarks(marks: Marks) -> list[str]:
    lines = [f"Flagged: {flag}" for flag in marks.flags]
    lines += [f"Note: {note}" for note in marks.notes[:NOTES_SHOWN]]
    if len(marks.notes) > NOTES_SHOWN:
        lines.append(f"There are {len(marks.notes) - NOTES_SHOWN} more such notes.")
    return lines


def feedback_text(marks: Marks) -> str:
    lines = [f"== {headline(marks)}", *remarks(marks)]
    for exercise, points in marks.assignment.points.items():
        text = marks.verdicts[exercise].feedback or "Right."
        name = marks.assignment.name_of(exercise)
        score = f"{name:<20} {number(marks.score(exercise))}/{number(points)}"
        is_long = "\n" in text
        lines += [score, textwrap.indent(text, "    ")] if is_long else [f"{score}  {text}"]
    return printable("\n".join(lines)) + "\n"


def gradebook(everyone: Sequence[Marks]) -> str:
    assignment = everyone[0].assignment
    rows = (
        [
            *map(printable, _who(marks).values()),
            *(number(marks.score(exercise)) for exercise in assignment.points),
            number(marks.total),
            number(assignment.total),
            *(printable(" | ".join(texts).replace("\n", " ")) for texts in _remark_lists(marks)),
        ]
        for marks in everyone
    )
    names = map(assignment.name_of, assignment.points)
    return csv_table([*_who(everyone[0]), *names, "total", "out_of", "flags", "notes"], rows)


def _who(marks: Marks) -> dict[str, str]:
    if (student := marks.student) is None:
        return {"submission": marks.name}
    late = {} if student.late is None else {"late": "late" if student.late else ""}
    return {"student": student.name, "id": student.id, **late}


def _remark_lists(marks: Marks) -> tuple[list[str], list[str]]:
    return marks.flags, marks.notes[:NOTES_SHOWN]


def missing_modules(everyone: Sequence[Marks]) -> list[str]:
    """Marks that were lost with an import may be the fault of the grader's machine."""
    losers = [marks for marks in everyone if marks.total < marks.assignment.total]
    counts = Counter(name for marks in losers for name in sorted(marks.absent) if "." not in name)
    return [
        printable(
            f"{name} is neither installed nor handed in, and is imported by {count} of those who "
            "lost marks. If it is a library that you allow, install it and mark again."
        )
        for name, count in counts.most_common()
    ]


def summary(handed_in: Sequence[Marks]) -> str:
    """Each exercise's pass rate, and how many made each of its commonest slips."""
    everyone = [marks for marks in handed_in if marks.attempted] or handed_in
    assignment, size = everyone[0].assignment, len(everyone)
    mean = number(round(add_points(marks.total for marks in everyone) / size, 2))
    lines = [f"== Summary: the mean is {mean}/{number(assignment.total)}"]
    if size < len(handed_in):
        lines.append(f"It leaves out the {len(handed_in) - size} with no exercise attempted.")
    for exercise in assignment.points:
        verdicts = [marks.verdicts[exercise] for marks in everyone]
        slips = Counter(verdict.slip for verdict in verdicts if verdict.feedback)
        passed = size - slips.total()
        lines.append(
            f"{assignment.name_of(exercise):<20} {passed} of {size} pass ({passed / size:.0%})"
        )
        lines += [
            textwrap.fill(slip, WIDTH, initial_indent=f"{times:>6}  ", subsequent_indent=" " * 8)
            for slip, times in slips.most_common(SLIPS_SHOWN)
        ]
    return printable("\n".join(lines))
