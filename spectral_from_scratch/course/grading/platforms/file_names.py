"""Find the student that a file belongs to, from the name that the platform gave the file.

Sources: lib/content_zipper.rb of Canvas, and mod/assign/classes/downloader.php of Moodle.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

# Canvas writes name_[LATE_]userid_attachmentid_file, or text.html or link.html after the user's id.
# With anonymous grading there is no name, and the id is five letters and digits.
CANVAS_FILE = r"_(?:\d+_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
CANVAS = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>[0-9]+){CANVAS_FILE}")
ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?(?P<id>anon_(?!\d+_)[^\W_]{{5}}){CANVAS_FILE}")
# Moodle names a folder like this. If folders are switched off, each file's name starts like this.
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z0-9]+_?(?P<file>.*)")


class Student(NamedTuple):
    name: str
    id: str
    late: bool | None = None  # None where the download does not say


Owner = tuple[Student, tuple[str, ...]]  # with the path that the student gave the file


def canvas_owner(parts: tuple[str, ...]) -> Owner | None:
    """
    >>> canvas_owner(("onestudent_LATE_31_9001_my_work-1.py",))
    (Student(name='onestudent', id='31', late=True), ('my_work-1.py',))
    """
    if not (found := ANONYMOUS.fullmatch(parts[-1]) or CANVAS.fullmatch(parts[-1])):
        return None
    student = Student(found["name"], found["id"], bool(found["late"]))
    return student, (found["file"] or found["page"],)


def moodle_owner(parts: tuple[str, ...]) -> Owner | None:
    """
    >>> moodle_owner(("Student One_31_assignsubmission_file", "code", "work.py"))
    (Student(name='Student One', id='31', late=None), ('code', 'work.py'))
    """
    for depth, part in enumerate(parts, start=1):
        if (found := MOODLE.fullmatch(part)) and (own := parts[depth:] or (found["file"],))[-1]:
            return Student(found["name"], found["id"]), own
    return None


OWNERS: dict[str, Callable[[tuple[str, ...]], Owner | None]] = {
    "canvas": canvas_owner,
    "moodle": moodle_owner,
}
