"""Mark submissions, each file in a process of its own."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path

from ..checking.verdicts import NOT_WRITTEN, TOO_SLOW, Verdict
from ..handouts.assignment import Assignment
from ..running.loading import READING
from ..running.process import SECONDS, Event, run_limited
from .library_calls import library_of
from .marks import NOT_DEFINED, NOT_RUN, Marks
from .submissions import Submission
from .worker import mark_file

SYNTAX = "It has a syntax error."


def grade_all(
    submissions: Sequence[Submission], assignment: Assignment, seed: int, seconds: float, jobs: int
) -> Iterator[Marks]:
    """Yield the marks in order, with several submissions running at a time."""

    def mark(submission: Submission) -> Marks:
        files = [grade(*file, assignment, seed, seconds) for file in submission.files.items()]
        return _together(submission, files, assignment) if submission.student else files[0]

    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(mark, submissions)
    finally:
        pool.shutdown(cancel_futures=True)


def grade(
    name: str, path: Path, assignment: Assignment, seed: int = 0, seconds: float = SECONDS
) -> Marks:
    order = {
        "path": os.path.abspath(path),
        "names": {exercise: assignment.name_of(exercise) for exercise in assignment.points},
        "conventions": astuple(assignment.conventions),
        "seed": seed,
    }
    marks = Marks(name, assignment)
    _record(marks, run_limited(mark_file, order, seconds))
    for exercise in assignment.points:
        marks.verdicts.setdefault(exercise, Verdict(NOT_RUN, NOT_RUN))
    marks.notes, marks.flags = list(dict.fromkeys(marks.notes)), list(dict.fromkeys(marks.flags))
    return marks


def _record(marks: Marks, events: list[Event]) -> None:
    exercise_of = {marks.assignment.name_of(each): each for each in marks.assignment.points}
    lost: dict[str, str] = {}  # to a syntax error
    for kind, name, detail in events:
        if kind == "broken":
            exercises = [exercise_of[each] for each in name.split() if each in exercise_of]
            lost.update(dict.fromkeys(exercises, detail))
            if not exercises:
                marks.notes.append(detail)
        elif kind in ("missing", "verdict"):
            verdict = Verdict(*detail) if detail else Verdict(NOT_DEFINED, NOT_DEFINED)
            if verdict.feedback and name in lost:  # either definition may be the intended one
                said = "" if verdict.slip in (NOT_DEFINED, NOT_WRITTEN) else verdict.feedback
                verdict = verdict._replace(feedback=f"{lost[name]}\n{said}".rstrip(), slip=SYNTAX)
            marks.verdicts[name] = verdict
        elif kind == "fatal" and name in marks.assignment.points:
            slip = TOO_SLOW if "time limit" in detail else detail
            marks.verdicts.setdefault(name, Verdict(detail, slip))
        elif kind in ("fatal", "raised") and name != READING:
            marks.notes.append(f"{name}: {detail}")
        elif kind == "flag":
            marks.flags.append(f"{name} {detail}")
        elif kind == "absent":
            marks.absent.add(name)
            if library := library_of(name):
                marks.flags.append(f"{detail} imports {library}")
        elif kind == "unreadable":
            marks.notes.append(detail)


def _together(submission: Submission, files: list[Marks], assignment: Assignment) -> Marks:
    """The file that earns most counts. What it leaves out is taken from the next that has it."""
    marks = Marks(submission.name, assignment, student=submission.student)
    if not files:
        marks.verdicts = dict.fromkeys(assignment.points, Verdict(NOT_DEFINED, NOT_DEFINED))
        marks.notes = ["There is no .py file or notebook to mark.", *submission.notes]
        return marks
    files = sorted(files, key=lambda file: (-file.total, not file.attempted))
    counted: dict[str, Marks] = {}
    for exercise in assignment.points:
        if source := next((file for file in files if file.attempts(exercise)), None):
            counted[source.name] = source
        marks.verdicts[exercise] = (source or files[0]).verdicts[exercise]
    if counted and len(files) > 1:
        marks.notes.append(f"Of {len(files)} files, the marks are from {' and '.join(counted)}.")
    for file in files:
        opening = f"{file.name}: " if len(files) > 1 else ""
        if file.name in counted or not any(map(file.attempts, assignment.points)):
            marks.notes += [opening + note for note in file.notes]
        if file.name in counted:
            marks.flags += [opening + flag for flag in file.flags]
            marks.absent |= file.absent
    marks.notes += submission.notes
    return marks
