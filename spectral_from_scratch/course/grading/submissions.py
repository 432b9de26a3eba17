"""What is to be marked, and how it is found among plain files and folders."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..handouts.assignment import SELF_CHECK_FILE
from .platforms.file_names import Student

FOR_DOWNLOADS = "For a course platform's download, add --lms canvas or --lms moodle."


@dataclass
class Submission:
    """One row of the gradebook: a file, or all the files that a platform has from one student."""

    name: str
    files: dict[str, Path] = field(default_factory=dict)
    student: Student | None = None
    notes: list[str] = field(default_factory=list)


def find_submissions(paths: Sequence[Path]) -> tuple[list[Submission], list[Path]]:
    """One submission for each file of code, and the other files, so that they can be reported.

    Each is named by its path from the folder that all of them share.
    """
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise ValueError(f"There is no file or folder {path}. Check the name.")
        if not path.is_dir() and not is_code(path.name):
            raise ValueError(
                f"{path} is not a .py file, a notebook or a folder of them. {FOR_DOWNLOADS}"
            )
        files = sorted(_files(path)) if path.is_dir() else [path]
        if not any(is_code(file.name) for file in files):
            raise ValueError(
                f"{path} holds no .py file or notebook. Name a folder that does. {FOR_DOWNLOADS}"
            )
        found += files
    folders = [os.path.abspath(path if path.is_dir() else path.parent) for path in paths]
    root = os.path.commonpath(folders)
    code = [Path(os.path.abspath(file)) for file in found if is_code(file.name)]
    named = {file.relative_to(root).as_posix(): file for file in code}
    others = sorted({file for file in found if not is_code(file.name)})
    return [Submission(name, {name: file}) for name, file in named.items()], others


def is_code(name: str) -> bool:
    return name.lower().endswith((".py", ".ipynb"))


def _files(folder: Path) -> Iterator[Path]:
    """Leave out what tools put beside the work: checkpoints, environments, our own self-check."""
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__", SELF_CHECK_FILE):
            continue
        if path.is_dir():
            is_loop = path.is_symlink() and folder.resolve().is_relative_to(path.resolve())
            if not is_loop and not (path / "pyvenv.cfg").exists():
                yield from _files(path)
        else:
            yield path
