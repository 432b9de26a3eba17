"""The types of what pipeline.py is handed beside W, k and the method."""

from collections.abc import Mapping
from types import ModuleType
from typing import NamedTuple, Protocol, TypeVar

Value = TypeVar("Value")
Stages = ModuleType  # stages, or large


class Record(Protocol):
    """Tracer.record, or any function that keeps a value under a name and returns it."""

    def __call__(self, name: str, value: Value) -> Value: ...


class StageOptions(NamedTuple):
    """Further arguments for the eigensolver and for k-means."""

    n_eigenpairs: int | None = None  # by default, only as many as U needs
    eigensolver: Mapping[str, object] = {}  # further arguments of smallest_eigenpairs
    kmeans: Mapping[str, object] = {}  # further arguments of kmeans, such as the seed


NO_OPTIONS = StageOptions()
