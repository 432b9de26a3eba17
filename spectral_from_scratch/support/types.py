"""The types of what a caller hands in, and of what a run keeps."""

from collections.abc import Hashable, Mapping
from typing import Any

# What a caller hands in may be any container. The functions of inputs/ make arrays of it.
GraphLike = object
PointsLike = object
LabelsLike = object

Names = tuple[Hashable, ...]  # one for each row
Steps = Mapping[str, Any]  # each step and setting has a type of its own: see docs/api.md
Settings = Mapping[str, Any]


class GivenNames(Names):
    """Names that the caller chose. They are no row numbers, even if they read 0, 1, 2, ..."""

    __slots__ = ()
