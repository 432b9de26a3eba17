"""Mark submissions, each file in a process of its own."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..checking.trials import TOO_SLOW, CheckOptions
from ..checking.verdicts import NOT_WRITTEN, Verdict
from ..handouts.assignment import Assignment
from ..running.process import Event, run_in_process
from ..running.time_limit import DEFAULT_SECONDS
from .library_calls import library_with_answers
from .marks import NOT_DEFINED, NOT_RUN, Marks
from .submissions import Submission
from .worker import mark_file


def grade_all(
    submissions: Sequence[Submission], assignment: Assignment, seed: int, seconds: float, jobs: int
) -> Iterator[Marks]:
    """Yield the marks in order, with several submissions running at a time."""

    def mark(submission: Submission) -> Marks:
        files = [grade(*file, assignment, seed, seconds) for file in submission.files.items()]
        return _combine_files(submission, files, assignment) if submission.student else files[0]

    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(mark, submissions)
    finally:
        pool.shutdown(cancel_futures=True)


def grade(
    name: str, path: Path, assignment: Assignment, seed: int = 0, seconds: float = DEFAULT_SECONDS
) -> Marks:
    names = {exercise: assignment.name_of(exercise) for exercise in assignment.points}
    options = CheckOptions(names, assignment.conventions, seed, seconds)
    work = partial(mark_file, Path(os.path.abspath(path)), options)
    marks = Marks(name, assignment, dict.fromkeys(names, Verdict(NOT_RUN, NOT_RUN)))
    _add_events(marks, run_in_process(work, seconds))
    # A second process loads the file again, and repeats the notes and flags of the first.
    marks.notes, marks.flags = list(dict.fromkeys(marks.notes)), list(dict.fromkeys(marks.flags))
    return marks


def _add_events(marks: Marks, events: list[Event]) -> None:
    exercise_of = {marks.assignment.name_of(each): each for each in marks.assignment.points}
    syntax_errors: dict[str, str] = {}  # by exercise
    for kind, name, detail in events:
        if kind == "syntax error" and (lost := exercise_of.keys() & name.split()):
            syntax_errors |= {exercise_of[function]: detail for function in lost}
        elif kind in ("syntax error", "note", "unreadable"):
            marks.notes.append(detail)
        elif kind == "verdict":
            marks.verdicts[name] = _with_syntax_error(Verdict(*detail), syntax_errors.get(name))
        elif kind == "fatal" and name in marks.verdicts and marks.verdicts[name].summary == NOT_RUN:
            marks.verdicts[name] = Verdict(detail, TOO_SLOW if "time limit" in detail else detail)
        elif kind == "flag":
            marks.flags.append(f"{name} {detail}")
        elif kind == "missing module":
            marks.missing_modules.add(name)
            if library := library_with_answers(name):
                marks.flags.append(f"{detail} imports {library}")


def _with_syntax_error(verdict: Verdict, error: str | None) -> Verdict:
    """A file may define a function twice, once with a syntax error. Then both are reported."""
    if not error or not verdict.feedback:
        return verdict
    other = "" if verdict.summary in (NOT_DEFINED, NOT_WRITTEN) else verdict.feedback
    return verdict._replace(feedback=f"{error}\n{other}".rstrip(), summary="It has a syntax error.")


def _combine_files(submission: Submission, files: list[Marks], assignment: Assignment) -> Marks:
    """The file that earns most counts. What it leaves out is taken from the next that has it."""
    marks = Marks(submission.name, assignment, student=submission.student)
    if not files:
        marks.verdicts = dict.fromkeys(assignment.points, Verdict(NOT_DEFINED, NOT_DEFINED))
        marks.notes = ["There is no .py file or notebook to mark.", *submission.notes]
        return marks
    files = sorted(files, key=lambda file: (-file.total, not file.has_any_attempt))
    counted: dict[str, Marks] = {}
    for exercise in assignment.points:
        if source := next((file for file in files if file.has_attempt_at(exercise)), None):
            counted[source.name] = source
        marks.verdicts[exercise] = (source or files[0]).verdicts[exercise]
    if counted and len(files) > 1:
        marks.notes.append(f"Of {len(files)} files, the marks are from {' and '.join(counted)}.")
    for file in files:
        opening = f"{file.name}: " if len(files) > 1 else ""
        if file.name in counted or not any(map(file.has_attempt_at, assignment.points)):
            marks.notes += [opening + note for note in file.notes]
        if file.name in counted:
            marks.flags += [opening + flag for flag in file.flags]
            marks.missing_modules |= file.missing_modules
    marks.notes += submission.notes
    return marks
