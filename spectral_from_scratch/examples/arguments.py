"""Check the arguments of the generators, and divide n items into k groups."""

from numbers import Real

import numpy as np

from ..stages.arrays import Labels
from ..support.limits import whole_number


def require_non_negative(name: str, value: object, most: float = np.inf) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= most and np.isfinite(float(value))):
        allowed = "0 or more" if most == np.inf else f"from 0 to {most:g}"
        raise ValueError(f"{name} must be a finite number, {allowed}; got {value!r}.")


def even_groups(n: int, k: int) -> Labels:
    """Label n items in k consecutive groups whose sizes differ by at most one.

    >>> even_groups(7, 3)
    array([0, 0, 0, 1, 1, 2, 2])
    """
    whole_number("k", k, 1)
    whole_number("n", n, k)
    return np.arange(n) * k // n
