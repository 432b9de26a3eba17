"""Flag a function that calls a library which already has the answer."""

import linecache
from collections.abc import Callable
from types import FrameType

from ..running.frames import PACKAGE, callers, is_student_code, module_of

# The parts of this package that hold no answers. The module of the exercises does hold one.
PARTS_WITHOUT_ANSWERS = ("course", "trace", "tracer", "plot", "show", "examples", "moved")
# By package or by module. Students may use the rest of scipy and of networkx.
LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy.sparse.csgraph._laplacian": "scipy's Laplacian module",
    "networkx.linalg.laplacianmatrix": "networkx's Laplacian module",
    "networkx.linalg.algebraicconnectivity": "networkx's Fiedler module",
}


def library_with_answers(module: object) -> str | None:
    """The name to show in a flag, or None if students may use this module."""
    package, _, inner = str(module).partition(".")
    if package == PACKAGE:
        is_harmless = (
            inner.partition(".")[0] in PARTS_WITHOUT_ANSWERS
            and inner != "course.checking.exercises"
        )
        return None if is_harmless else PACKAGE
    return LIBRARIES.get(package) or LIBRARIES.get(str(module))


def flag_library_calls(flag: Callable[[str], None]) -> Callable[[FrameType], None]:
    """A hook for each new frame. Only a call is flagged, not an import that is never used."""
    flagged = set()

    def on_frame(frame: FrameType) -> None:
        if not (library := library_with_answers(module_of(frame))) or library in flagged:
            return
        # networkx calls its functions through wrappers of its own.
        outside = (each for each in callers(frame) if not module_of(each).startswith("networkx."))
        if (caller := next(outside, None)) and is_student_code(caller):
            flagged.add(library)
            line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
            flag(f"calls {library}: {line.strip()[:120]}")

    return on_frame
