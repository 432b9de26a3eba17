"""Unpack a platform's download into a folder for each student, under the files' own names."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...handouts.assignment import SELF_CHECK_FILE
from ...running.source import MAX_BYTES
from ..submissions import Submission, is_code
from .archives import ZIP_ERRORS, Entry, entries_of
from .file_names import OWNERS, Student

MAX_DOWNLOAD_BYTES = 4 * 10**9
MAX_STUDENT_BYTES = 2 * MAX_BYTES
MAX_STUDENT_FILES = 50
MAX_NAME_LENGTH = 50  # of a student's name, where it is used as the name of a file
# Canvas calls a second upload of work.py work-1.py, and after many uploads work-UUID.py.
UPLOADED_AGAIN = re.compile(r"(-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))+(?=\.py$)")


def unpack(download: Path, platform: str, folder: Path) -> tuple[list[Submission], list[str]]:
    """Copy the code into `folder`. Return the submissions, and the names of files of no student."""
    if not download.exists():
        raise ValueError(f"There is no file or folder {download}. Name the platform's zip.")
    with entries_of(download) as entries:
        by_id: dict[str, tuple[Student, list[Entry]]] = {}
        of_no_student = []
        for entry in entries:
            if owner := OWNERS[platform](entry.parts):
                student, parts = owner
                by_id.setdefault(student.id, (student, []))[1].append(entry._replace(parts=parts))
            else:
                of_no_student.append(entry.name)
        if not by_id:
            raise ValueError(_not_this_platform(download, platform, entries))
        submissions, written = [], 0
        for index, (student, own) in enumerate(by_id.values()):
            name = _safe_file_name(f"{student.name[:MAX_NAME_LENGTH]}_{student.id}".lstrip("_"))
            student_folder = StudentFolder(folder / str(index), Submission(name, student=student))
            student_folder.add(own)
            student_folder.restore_imports()
            submissions.append(student_folder.submission)
            if (written := written + student_folder.bytes_written) > MAX_DOWNLOAD_BYTES:
                raise ValueError(
                    f"{download} unpacks to more than {MAX_DOWNLOAD_BYTES / 10**9:g} GB of code. "
                    "Split it into parts."
                )
    return submissions, of_no_student


def _not_this_platform(download: Path, platform: str, entries: Sequence[Entry]) -> str:
    fitting = [name for name, owner in OWNERS.items() if any(owner(e.parts) for e in entries)]
    remedy = f"Use --lms {fitting[0]}." if fitting else "For plain files, leave out --lms."
    return f"No file in {download} is named as {platform.capitalize()} names them. {remedy}"


def _safe_file_name(name: str) -> str:
    """Replace what some system would read as part of a path, such as a drive or a pair of dots."""
    return re.sub(r'[\x00-\x1f<>:"|?*]|[. ]$', "_", name)


@dataclass
class StudentFolder:
    """A file that cannot be copied into it gets a note, and does not affect other students."""

    folder: Path
    submission: Submission
    bytes_written: int = 0
    files_copied: int = 0

    def add(self, entries: Sequence[Entry], inside: Entry | None = None) -> None:
        """`inside` is the student's own zip, if the entries come from one."""
        for entry in sorted(entries, key=lambda entry: len(entry.parts)):  # the top folder first
            if entry.parts[-1] == SELF_CHECK_FILE:
                continue
            try:
                if not (refusal := self._refusal(entry, inside)):
                    self._copy(entry, inside)
            except (*ZIP_ERRORS, OSError, ValueError):
                refusal = "it could not be unpacked"
            if refusal:
                where = f" in {inside.name}" if inside else ""
                self.submission.notes.append(f"{entry.name}{where} is not marked: {refusal}.")

    def restore_imports(self) -> None:
        """Let `import helpers` find helpers-1.py. The copy is not marked a second time."""
        for path in reversed(self.submission.files.values()):
            first = path.with_name(UPLOADED_AGAIN.sub("", path.name))
            if not first.exists():
                shutil.copyfile(path, first)

    def _refusal(self, entry: Entry, inside: Entry | None) -> str:
        if entry.refusal:
            return entry.refusal
        if not is_code(entry.parts[-1]) and (inside or not entry.name.lower().endswith(".zip")):
            return "it is not a .py file or a notebook"
        if self.files_copied >= MAX_STUDENT_FILES:
            return f"only {MAX_STUDENT_FILES} files of a student are read"
        if self.bytes_written + entry.size > MAX_STUDENT_BYTES:
            return f"only {MAX_STUDENT_BYTES / 10**6:g} MB of a student's files are read"
        return ""

    def _copy(self, entry: Entry, inside: Entry | None) -> None:
        parts = (*(inside.parts[:-1] if inside else ()), *entry.parts)
        path = _unused_path(self.folder.joinpath(*map(_safe_file_name, parts)))
        self.bytes_written, self.files_copied = (
            self.bytes_written + entry.size,
            self.files_copied + 1,
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        with entry.open() as source, path.open("xb") as copy:
            shutil.copyfileobj(source, copy)
        if is_code(path.name):
            self.submission.files[path.relative_to(self.folder).as_posix()] = path
        else:
            with entries_of(path) as entries:
                self.add(entries, inside=entry)


def _unused_path(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(other for other in others if not other.exists()) if path.exists() else path
