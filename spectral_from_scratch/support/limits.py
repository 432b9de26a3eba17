"""The values and sizes that the package accepts. Anything else is refused, with a remedy."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import TypeGuard

import numpy as np

AUTO_DENSE_NODES = 400  # up to here solver="auto" keeps dense matrices and all n eigenpairs
DENSE_LIMIT = 20_000  # the most nodes that a sparse matrix is ever expanded for
PLAIN_CELLS = 5 * 10**6  # up to here sparse points are written out, so that trace.X is an array
MEMORY_LIMIT = 8 * 10**9  # bytes that one run may plan to use
BYTES_PER_EIGENVECTOR_ENTRY = 10 * 8


def require_memory(n_bytes: float, what: str, remedy: str) -> None:
    """Refuse a request before it allocates, saying what it needs and what would work."""
    if n_bytes > MEMORY_LIMIT:
        raise ValueError(
            f"{what} needs about {n_bytes / 1e9:,.1f} GB of memory, "
            f"and the limit is {MEMORY_LIMIT / 1e9:g} GB. {remedy}"
        )


def require_eigenvector_memory(n: int, count: int) -> None:
    """A run holds about ten arrays with a row for each node and a column for each cluster."""
    what = f"Working with {count:,} eigenvectors or clusters on {n:,} nodes"
    remedy = "Use fewer clusters, a smaller n_eigenpairs, or fewer nodes."
    require_memory(BYTES_PER_EIGENVECTOR_ENTRY * n * count, what, remedy)


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices, and list them."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise ValueError(f"{name} must be one of {listed}; it is {value!r}.")


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole_number(name: str, value: object, least: int, most: float = np.inf) -> int:
    if not is_whole(value) or not least <= value <= most:
        span = f"of at least {least}" if most == np.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {span}; it is {value!r}.")
    return int(value)


def positive_number(name: str, value: object, alternative: str = "") -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number above 0{alternative}; it is {value!r}.")
    return float(value)


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False; it is {value!r}.")
    return bool(value)
