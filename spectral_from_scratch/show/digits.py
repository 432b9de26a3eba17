"""Numbers as a reader wants them: short, exact where they can be, and never -0.000."""

from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from ..stages.arrays import ArrayLike, Number

DIGITS = 4
LONGEST_FRACTION = 15  # characters; a longer one says less than its decimals do
LARGEST_WHOLE = 10**12


def number(value: Number, digits: int = DIGITS) -> str:
    """Whole numbers and fractions as they are; anything else to `digits` figures or decimals.

    >>> [number(x) for x in (3.0, Fraction(9, 2), -0.0, 2 / 3, 12.34567, 1.23456e-9)]
    ['3', '9/2', '0', '0.6667', '12.3457', '1.235e-09']
    """
    if isinstance(value, Fraction | int):
        if max(abs(value.numerator), value.denominator) < LARGEST_WHOLE and (
            len(str(value)) <= LONGEST_FRACTION
        ):
            return str(value)
        if not 1e-300 < abs(Fraction(value)) < 1e300:
            return f"{Context(digits).divide(Decimal(value.numerator), value.denominator):e}"
    value = float(value)
    if value.is_integer() and abs(value) < LARGEST_WHOLE:
        return str(int(value))
    if 1 <= abs(value) < 1e6:
        decimals = digits if abs(value) < 100 else digits - 2
        return _trimmed(f"{value:.{decimals}f}", value)
    text = f"{value:.{digits}g}"
    return _trimmed(f"{value:.{digits}f}", value) if text in ("1", "-1") else text


def _trimmed(text: str, value: float) -> str:
    """Drop the final zeros, unless a rounded number would then look like a whole one."""
    short = text.rstrip("0")
    if not short.endswith("."):
        return short
    return short[:-1] if abs(float(text) - value) < 1e-12 * abs(value) else text


def fixed(value: Number, decimals: int) -> str:
    """A fixed number of decimals, so that a column lines up.

    >>> fixed(-1e-17, 3)
    '0.000'
    """
    text = f"{float(value):.{decimals}f}"
    return text.lstrip("-") if float(text) == 0 else text


def column_format(values: ArrayLike, decimals: int) -> Callable[[float], str]:
    """One format for computed values, which shows their round-off as 0 at any scale."""
    largest = float(np.max(np.abs(values), initial=0))
    if largest == 0 or 10.0 ** (2 - min(decimals, 5)) <= largest < 1e4:
        return lambda value: fixed(value, decimals)
    return lambda value: f"{value:.{decimals - 1}e}" if abs(value) > 1e-12 * largest else "0"


def with_decimals(value: Number) -> str:
    """A number, and after a fraction its decimals.

    >>> with_decimals(Fraction(9, 2)), with_decimals(Fraction(4))
    ('9/2 = 4.5', '4')
    """
    text = number(value)
    return f"{text} = {number(float(value))}" if "/" in text else text


def decimals_remark(value: Number) -> str:
    """For a fraction, its decimals in words.

    >>> decimals_remark(Fraction(9, 2)), decimals_remark(Fraction(1, 3)), decimals_remark(0.5)
    ('that is 4.5', 'about 0.3333', '')
    """
    if "/" not in number(value):
        return ""
    decimals = number(float(value))
    return f"{'that is' if Fraction(decimals) == value else 'about'} {decimals}"


def as_fraction(recorded: Number, exact: Number) -> Number:
    """A recorded score, or the Fraction `exact` if the two differ only by round-off."""
    agrees = isinstance(exact, Fraction) and (
        abs(exact - Fraction(recorded)) * 10**12 <= 1 + abs(exact)
    )
    return exact if agrees else recorded
