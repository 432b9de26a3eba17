"""The types of what a caller hands in, and of what a run keeps."""

from collections.abc import Hashable, Mapping
from typing import Any

# In front of the door (inputs.py, checks.py, matching.py) these may be any object. Behind it they
# are arrays.
GraphLike = object
PointsLike = object
LabelsLike = object

Names = tuple[Hashable, ...]  # one for each row
Steps = Mapping[str, Any]  # each step and setting has a type of its own: see docs/api.md
Settings = Mapping[str, Any]


class GivenNames(Names):
    """Names that the caller chose. They are no row numbers, even if they read 0, 1, 2, ..."""

    __slots__ = ()
