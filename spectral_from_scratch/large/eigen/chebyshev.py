"""A preconditioner for well-connected graphs: a polynomial in A that damps high eigenvalues.

Power iteration multiplies each eigenvector's share of x by a power of its eigenvalue. The
Chebyshev polynomial T does better: it stays within [-1, 1] over the unwanted eigenvalues, and
outside them it grows faster than any other polynomial of its degree that does so.
"""

import numpy as np

from ...stages.arrays import Matrix, Vector
from .scaled import Product

MAX_DEGREE = 30
GAIN = 3.5  # aim to amplify the wanted eigenvectors about e^3.5 times
MAX_GAIN = 12.0  # but none by more than e^12, or single precision would lose the others


def chebyshev_directions(
    multiply: Product, R: Matrix, values: Vector, wanted: float, low: float, high: float
) -> Matrix:
    """Turn each residual (A - value) x in R into the direction from x to T(A) x / T(value).

    T damps the eigenvalues from low to high, in favour of those up to `wanted`. The residual
    shrinks as x improves, so single precision is enough for it.
    """
    # Stay above the wanted values, or at a tie T would favour nothing.
    low = min(max(low, wanted + high / MAX_DEGREE**2), 0.9 * high)
    middle, radius = (high + low) / 2, (high - low) / 2

    def growth(value: Vector | float) -> Vector:  # T of degree j is cosh(j growth) there
        return np.arccosh(np.maximum((middle - value) / radius, 1 + 1e-9))

    degree = min(GAIN / float(growth(wanted)), MAX_GAIN / float(growth(0.0)), MAX_DEGREE)
    heights = 2 * np.cosh(np.arange(1, max(int(degree), 2))[:, None] * growth(values))
    # T's own recurrence, T_next = 2 t T - T_previous, with a term for the residual.
    previous, current = np.zeros_like(R), R
    for height in heights.astype(R.dtype):
        following = multiply(current)
        following -= middle * current
        following *= -2 / radius
        following -= previous
        following += height * R
        previous, current = current, following
    return current
