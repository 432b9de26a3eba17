"""The command grade: from files, or a course platform's download, to marks and feedback."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ..files.writers import BYTE_ORDER_MARK, refuse_overwrite
from .course_files import CONFIG_HELP, read_config, refuse_existing, time_limit, write
from .flags import EXCEL_HELP
from .messages import say

if TYPE_CHECKING:
    from ..course.grading.marks import Marks
    from ..course.grading.submissions import Submission

MAX_FILES_OF_ONE_STUDENT = 10
# The download does not show whether an id is that of a group or of a student.
MOODLE_GROUPS = (
    "Do not upload marks for group work: Moodle would take a group's id for a student's."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a .py file, a notebook or a folder; with --lms, the download"
    add("paths", metavar="PATH", type=Path, nargs="+", help=kinds)
    add("--lms", choices=("canvas", "moodle"), help="PATH is this platform's zip, or its folder")
    add("--config", metavar="FILE", type=Path, help=CONFIG_HELP.format("."))
    add("--csv", metavar="FILE", type=Path, help="write a gradebook")
    add("--excel", action="store_true", help=EXCEL_HELP)
    add("--upload", metavar="FILE", type=Path, help="write the totals as the --lms takes them back")
    add("--feedback", metavar="DIR", type=Path, help="write each student's feedback to a file")
    add("--gradescope", metavar="FILE", type=Path, help="write results.json for one submission")
    add("--seed", type=int, default=0, help="draw other inputs than the self-check's (default: 0)")
    add("--timeout", metavar="SECONDS", type=float, help="of CPU for each exercise (default: 10)")
    add("--jobs", type=int, help="submissions at a time (default: one a core, up to 8)")


def run(args: argparse.Namespace) -> int:
    from ..course.grading.grader import grade_all
    from ..course.grading.reports import headline, missing_module_warnings
    from ..course.handouts.assignment import ASSIGNMENT_FILE
    from ..course.printing import printable

    seconds = time_limit(args)
    jobs = min(8, _cores()) if args.jobs is None else args.jobs
    if args.seed < 0 or jobs < 1:
        raise ValueError("--seed must be 0 or more, and --jobs 1 or more.")
    _check_flags(args)
    assignment, source = read_config(args.config, Path(ASSIGNMENT_FILE))
    everyone = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as unpacked:
        submissions, unmarked = _find(args, Path(unpacked))
        _check_outputs(args, submissions, source)
        rules = source or "the default assignment"
        print(f"Marking against {rules}, with seed {args.seed}.", file=sys.stderr)
        for marks in grade_all(submissions, assignment, args.seed, seconds, jobs):
            everyone.append(marks)
            print(f"[{len(everyone)}/{len(submissions)}] {headline(marks)}", file=sys.stderr)
    _report(args, everyone)
    sys.stdout.flush()  # so that these come last, and are seen
    for line in unmarked:
        print(printable(line), file=sys.stderr)
    if args.upload and args.lms == "moodle":
        print(MOODLE_GROUPS, file=sys.stderr)
    for line in missing_module_warnings(everyone):
        say("warning", line)
    return 0


def _find(args: argparse.Namespace, folder: Path) -> tuple[list["Submission"], list[str]]:
    """What is to be marked, and the reason for each thing that is not."""
    from ..course.grading.platforms.downloads import unpack
    from ..course.grading.submissions import find_submissions

    if not args.lms:
        found, others = find_submissions(args.paths)
        return found, [
            f"Not marked, since it is not a .py file or a notebook: {each}" for each in others
        ]
    found, of_no_student = unpack(args.paths[0], args.lms, folder)
    return found, [
        *(
            f"Not marked, since its name does not say which student it belongs to: {name}"
            for name in of_no_student
        ),
        *(f"{each.name} has no code to mark, and gets 0." for each in found if not each.files),
    ]


def _report(args: argparse.Namespace, everyone: list["Marks"]) -> None:
    from ..course.grading import reports
    from ..course.grading.platforms import uploads

    if args.gradescope:
        write(args.gradescope, uploads.gradescope_results(_only_attempt(everyone)))
    if args.csv:
        write(args.csv, (BYTE_ORDER_MARK if args.excel else "") + reports.gradebook(everyone))
    if args.upload:
        write(args.upload, uploads.upload_table(args.lms, everyone))
    for marks in everyone:
        if args.feedback:
            write(args.feedback / f"{marks.name}.txt", reports.feedback_text(marks))
        else:
            print(reports.feedback_text(marks))
    if len(everyone) > 1 and not args.gradescope:
        print(reports.summary(everyone))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _check_flags(args: argparse.Namespace) -> None:
    if args.excel and not args.csv:
        raise ValueError("--excel is for the gradebook. Add --csv FILE, or leave it out.")
    if args.upload and not args.lms:
        raise ValueError("--upload needs a platform's ids. Add --lms canvas or --lms moodle.")
    if args.lms and len(args.paths) > 1:
        raise ValueError("--lms takes one download. Name only its zip or its folder.")
    if args.lms and args.gradescope:
        raise ValueError("--gradescope is for one submission. With --lms, use --upload instead.")


def _check_outputs(
    args: argparse.Namespace, submissions: Sequence["Submission"], config: Path | None
) -> None:
    """Refuse now whatever would be refused after minutes of marking."""
    if args.gradescope and len(submissions) > MAX_FILES_OF_ONE_STUDENT:
        raise ValueError(
            f"--gradescope takes one submission, not {len(submissions)}. Use --csv in its place."
        )
    if args.upload and not all(s.student and s.student.id.isdecimal() for s in submissions):
        raise ValueError(
            "The download is anonymous, so it has no ids for --upload. Use --csv in its place."
        )
    files = (file for submission in submissions for file in submission.files.values())
    taken = {path.resolve() for path in (*files, *args.paths, config) if path}
    for path in filter(None, (args.csv, args.upload, args.gradescope)):
        if path.resolve() in taken:
            raise ValueError(f"{path} is already an input or an output. Choose another name.")
        taken.add(path.resolve())
        refuse_overwrite(path, args.force)
    if args.feedback:
        refuse_existing(args.feedback, (f"{each.name}.txt" for each in submissions), args.force)


def _only_attempt(everyone: list["Marks"]) -> "Marks":
    """A student may hand in a helper module or an untouched starter beside their work."""
    attempts = [marks for marks in everyone if marks.has_any_attempt] or everyone[:1]
    if len(attempts) > 1:
        names = ", ".join(marks.name for marks in attempts)
        raise ValueError(f"--gradescope takes one submission, but found {names}. Name one file.")
    return attempts[0]
