"""Sort a platform's download into a folder for each student, with the files' own names back."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...running.source import MAX_BYTES
from ..submissions import SELF_CHECK, Submission, is_code
from .archives import DAMAGE, Entry, entries_of
from .file_names import OWNERS, Student

MOST_BYTES = 4 * 10**9  # that are written for a whole download
MOST_BYTES_EACH = 2 * MAX_BYTES
MOST_FILES_EACH = 50
NAME_KEPT = 50  # characters of a student's name, in that of their feedback's file
# Canvas calls a second upload of work.py work-1.py, and in the end uses a UUID for the number.
UPLOADED_AGAIN = re.compile(r"(-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))+(?=\.py$)")


def unpack(download: Path, platform: str, folder: Path) -> tuple[list[Submission], list[str]]:
    """One submission a student, with its code copied into `folder`, and the files of nobody."""
    if not download.exists():
        raise ValueError(f"There is no file or folder {download}. Name the platform's zip.")
    with entries_of(download) as entries:
        by_id: dict[str, tuple[Student, list[Entry]]] = {}
        strays = []
        for entry in entries:
            if owner := OWNERS[platform](entry.parts):
                student, parts = owner
                by_id.setdefault(student.id, (student, []))[1].append(entry._replace(parts=parts))
            else:
                strays.append(entry.name)
        if not by_id:
            raise ValueError(_not_this_platform(download, platform, entries))
        submissions, written = [], 0
        for index, (student, own) in enumerate(by_id.values()):
            name = _file_name(f"{student.name[:NAME_KEPT]}_{student.id}".lstrip("_"))
            desk = Desk(folder / str(index), Submission(name, student=student))
            desk.take(own)
            desk.restore_imports()
            submissions.append(desk.submission)
            if (written := written + desk.written) > MOST_BYTES:
                raise ValueError(
                    f"{download} unpacks to more than {MOST_BYTES / 10**9:g} GB of code. "
                    "Split it into parts."
                )
    return submissions, strays


def _not_this_platform(download: Path, platform: str, entries: Sequence[Entry]) -> str:
    fitting = [name for name, owner in OWNERS.items() if any(owner(e.parts) for e in entries)]
    remedy = f"Use --lms {fitting[0]}." if fitting else "For plain files, leave out --lms."
    return f"No file in {download} is named as {platform.capitalize()} names them. {remedy}"


def _file_name(name: str) -> str:
    """Without what some system would read as a path, such as a drive or a pair of dots."""
    return re.sub(r'[\x00-\x1f<>:"|?*]|[. ]$', "_", name)


@dataclass
class Desk:
    """One student's folder. What cannot go into it is noted, and costs no other student."""

    folder: Path
    submission: Submission
    written: int = 0
    copied: int = 0

    def take(self, entries: Sequence[Entry], inside: Entry | None = None) -> None:
        """`inside` is the student's own zip, if the entries come from one."""
        for entry in sorted(entries, key=lambda entry: len(entry.parts)):  # the top folder first
            if entry.parts[-1] == SELF_CHECK:
                continue
            try:
                if not (refusal := self._refusal(entry, inside)):
                    self._take(entry, inside)
            except (*DAMAGE, OSError, ValueError):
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
            return "it is no .py file or notebook"
        if self.copied >= MOST_FILES_EACH:
            return f"only {MOST_FILES_EACH} files of a student are read"
        if self.written + entry.size > MOST_BYTES_EACH:
            return f"only {MOST_BYTES_EACH / 10**6:g} MB of a student's files are read"
        return ""

    def _take(self, entry: Entry, inside: Entry | None) -> None:
        parts = (*(inside.parts[:-1] if inside else ()), *entry.parts)
        path = _unused(self.folder.joinpath(*map(_file_name, parts)))
        self.written, self.copied = self.written + entry.size, self.copied + 1
        path.parent.mkdir(parents=True, exist_ok=True)
        with entry.open() as source, path.open("xb") as copy:
            shutil.copyfileobj(source, copy)
        if is_code(path.name):
            self.submission.files[path.relative_to(self.folder).as_posix()] = path
        else:
            with entries_of(path) as entries:
                self.take(entries, inside=entry)


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(other for other in others if not other.exists()) if path.exists() else path
