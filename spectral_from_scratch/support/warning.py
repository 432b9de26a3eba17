"""The warning of a doubtful result."""

import sys
import warnings


class SpectralWarning(UserWarning):
    """The run finished, but there is a reason to doubt its result."""


def warn(text: str) -> None:
    """Warn at the caller's own line, however deep in the package the doubt arose."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("spectral_from_scratch."):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, SpectralWarning, stacklevel=level)
