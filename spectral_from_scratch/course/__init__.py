"""Check a student's work stage by stage, and say what went wrong."""

import os
from pathlib import Path

from .checking.check import check
from .checking.exercises import EXERCISES
from .comparing.comparison import Comparison, compare
from .reviewing.report import review

__all__ = ["EXERCISES", "Comparison", "check", "compare", "review", "self_check"]


def self_check(submission: str | os.PathLike[str], config: str | os.PathLike[str]) -> bool:
    """Print what `grade` would say of one file. Return True if all of it is right.

    Parameters
    ----------
    submission : path of a .py file or a notebook
    config : path of an assignment.ini

    Returns
    -------
    bool

    Examples
    --------
    >>> import pathlib, tempfile
    >>> folder = pathlib.Path(tempfile.mkdtemp())
    >>> _ = (folder / "assignment.ini").write_text("[points]\\nlaplacian = 2")
    >>> _ = (folder / "mine.py").write_text("def laplacian(W): raise NotImplementedError")
    >>> self_check(folder / "mine.py", folder / "assignment.ini")
    == mine.py: 0/2
    laplacian            0/2  It is not written yet.
    False
    """
    # Imported here, because check and compare need neither processes nor files.
    from .grading.grader import grade
    from .grading.reports import feedback_text
    from .handouts.assignment import read_assignment

    marks = grade(Path(submission).name, Path(submission), read_assignment(Path(config)))
    print(feedback_text(marks), end="")
    return not any(verdict.feedback for verdict in marks.verdicts.values())
