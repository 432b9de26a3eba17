"""Notice when a function hands its work to a library that has the answer."""

import linecache
from collections.abc import Callable
from types import FrameType

from ..running.time_limit import PACKAGE, is_students

NO_ANSWERS = ("course", "trace", "tracer", "plot", "show", "examples", "moved")  # parts of ours
ANSWERS_IN_COURSE = f"{PACKAGE}.course.checking.exercises"
# By package or by module. The rest of scipy and of networkx is a student's to use.
LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy.sparse.csgraph._laplacian": "scipy's Laplacian module",
    "networkx.linalg.laplacianmatrix": "networkx's Laplacian module",
    "networkx.linalg.algebraicconnectivity": "networkx's Fiedler module",
}


def library_of(module: object) -> str | None:
    package, _, inner = str(module).partition(".")
    if package == PACKAGE:
        is_harmless = inner.partition(".")[0] in NO_ANSWERS and module != ANSWERS_IN_COURSE
        return None if is_harmless else PACKAGE
    return LIBRARIES.get(package) or LIBRARIES.get(str(module))


def watch_for_borrowing(flag: Callable[[str], None]) -> Callable[[FrameType], None]:
    """A hook for each new frame. It flags calls that are made, so an idle import is no offence."""
    seen = set()

    def on_frame(frame: FrameType) -> None:
        library = library_of(frame.f_globals.get("__name__"))
        if library and library not in seen and (caller := _student_behind(frame)):
            seen.add(library)
            line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
            flag(f"calls {library}: {line.strip()[:120]}")

    return on_frame


def _student_behind(frame: FrameType) -> FrameType | None:
    """The student's line that made this call, directly or through networkx's own wrappers."""
    caller = frame.f_back
    while caller and str(caller.f_globals.get("__name__")).startswith("networkx."):
        caller = caller.f_back
    return caller if caller and is_students(caller) else None
