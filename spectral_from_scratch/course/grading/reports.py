"""Marks as feedback for a student, as a gradebook, and as a summary for the next lecture."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from ...files.writers import csv_table
from ..handouts.assignment import add_points, points_text
from ..printing import WIDTH, printable
from .marks import Marks

SLIPS_SHOWN = 3
NOTES_SHOWN = 8


def headline(marks: Marks) -> str:
    flagged = " (flagged)" if marks.flags else ""
    return printable(
        f"{marks.name}: {points_text(marks.total)}/{points_text(marks.assignment.total)}{flagged}"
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
        score = f"{name:<20} {points_text(marks.score(exercise))}/{points_text(points)}"
        is_long = "\n" in text
        lines += [score, textwrap.indent(text, "    ")] if is_long else [f"{score}  {text}"]
    return printable("\n".join(lines)) + "\n"


def gradebook(everyone: Sequence[Marks]) -> str:
    assignment = everyone[0].assignment
    rows = (
        [
            *map(printable, _student_columns(marks).values()),
            *(points_text(marks.score(exercise)) for exercise in assignment.points),
            points_text(marks.total),
            points_text(assignment.total),
            *(
                printable(" | ".join(texts).replace("\n", " "))
                for texts in (marks.flags, marks.notes[:NOTES_SHOWN])
            ),
        ]
        for marks in everyone
    )
    names = map(assignment.name_of, assignment.points)
    return csv_table(
        [*_student_columns(everyone[0]), *names, "total", "out_of", "flags", "notes"], rows
    )


def _student_columns(marks: Marks) -> dict[str, str]:
    if (student := marks.student) is None:
        return {"submission": marks.name}
    late = {} if student.late is None else {"late": "late" if student.late else ""}
    return {"student": student.name, "id": student.id, **late}


def missing_module_warnings(everyone: Sequence[Marks]) -> list[str]:
    """If a failed import cost marks, the module may only be missing on the grader's machine."""
    with_lost_marks = [marks for marks in everyone if marks.total < marks.assignment.total]
    counts = Counter(
        name
        for marks in with_lost_marks
        for name in sorted(marks.missing_modules)
        if "." not in name
    )
    return [
        printable(
            f"{name} is neither installed nor handed in, and is imported by {count} of those who "
            "lost marks. If it is a library that you allow, install it and mark again."
        )
        for name, count in counts.most_common()
    ]


def summary(handed_in: Sequence[Marks]) -> str:
    """Each exercise's pass rate, and how many made each of its commonest slips."""
    everyone = [marks for marks in handed_in if marks.has_any_attempt] or handed_in
    assignment, size = everyone[0].assignment, len(everyone)
    mean = points_text(round(add_points(marks.total for marks in everyone) / size, 2))
    lines = [f"== Summary: the mean is {mean}/{points_text(assignment.total)}"]
    if size < len(handed_in):
        lines.append(f"It leaves out the {len(handed_in) - size} with no exercise attempted.")
    for exercise in assignment.points:
        verdicts = [marks.verdicts[exercise] for marks in everyone]
        slips = Counter(verdict.summary for verdict in verdicts if verdict.feedback)
        passed = size - slips.total()
        lines.append(
            f"{assignment.name_of(exercise):<20} {passed} of {size} pass ({passed / size:.0%})"
        )
        lines += [
            textwrap.fill(slip, WIDTH, initial_indent=f"{times:>6}  ", subsequent_indent=" " * 8)
            for slip, times in slips.most_common(SLIPS_SHOWN)
        ]
    return printable("\n".join(lines))
