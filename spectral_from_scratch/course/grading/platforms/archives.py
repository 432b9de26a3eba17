"""List the files of a zip or of a folder, and say which of them must not be read."""

import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MAX_ENTRIES = 100_000
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
TOOL_FILES = ("__MACOSX", "__pycache__", "site-packages", "Thumbs.db")
ENCRYPTED = 0x1  # a flag of an entry of a zip


class Entry(NamedTuple):
    parts: tuple[str, ...]
    size: int  # zipfile reads no more than this, whatever the data would unpack to
    open: Callable[[], IO[bytes]]
    refusal: str = ""  # why it must not be read

    @property
    def name(self) -> str:
        return "/".join(self.parts)


@contextmanager
def entries_of(path: Path) -> Iterator[list[Entry]]:
    """The files in order of name, without what tools put beside the work."""
    if path.is_dir():
        yield _without_tool_files(list(_in_folder(path)))
        return
    try:
        archive = ZipFile(path)
    except ZIP_ERRORS:
        raise ValueError(f"{path.name} is not a whole zip file. Download it again.") from None
    with archive:
        if len(members := archive.infolist()) > MAX_ENTRIES:
            raise ValueError(
                f"{path.name} holds more than {MAX_ENTRIES:,} files. Split it into parts."
            )
        yield _without_tool_files([_in_zip(archive, each) for each in members if not each.is_dir()])


def _in_folder(folder: Path) -> Iterator[Entry]:
    for place, folders, files in os.walk(folder):
        for path in (Path(place, name) for name in (*folders, *files)):
            if not stat.S_ISDIR((status := path.lstat()).st_mode):
                refusal = "" if stat.S_ISREG(status.st_mode) else "it is a link or a device"
                parts = _parts(path.relative_to(folder).as_posix())
                yield Entry(parts, status.st_size, partial(FileIO, path), refusal)


def _in_zip(archive: ZipFile, member: ZipInfo) -> Entry:
    name = member.filename
    refusals = {
        "its name leads out of the folder": re.match(r"[/\\]|[A-Za-z]:", name)
        or ".." in _parts(name),
        "it is a link": stat.S_ISLNK(member.external_attr >> 16),
        "it needs a password": member.flag_bits & ENCRYPTED,
        # With other compression methods, zipfile unpacks a whole block, whatever its size.
        "it is not packed in the usual way": member.compress_type not in (ZIP_STORED, ZIP_DEFLATED),
    }
    refusal = next((reason for reason, holds in refusals.items() if holds), "")
    return Entry(_parts(name), member.file_size, partial(archive.open, member), refusal)


def _parts(name: str) -> tuple[str, ...]:
    # macOS stores an accent apart from its letter, and Python's imports expect the two joined.
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", "."))


def _without_tool_files(entries: list[Entry]) -> list[Entry]:
    entries = [entry for entry in entries if entry.parts]
    environments = {entry.parts[:-1] for entry in entries if entry.parts[-1] == "pyvenv.cfg"} - {()}

    def is_from_a_tool(parts: tuple[str, ...]) -> bool:
        return any(
            part in TOOL_FILES or (part[0] == "." and part != "..") or parts[:depth] in environments
            for depth, part in enumerate(parts)
        )

    return sorted(
        (e for e in entries if not is_from_a_tool(e.parts)), key=lambda entry: entry.parts
    )
