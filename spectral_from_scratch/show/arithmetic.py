"""Worked entries whose arithmetic adds up as it is printed.

A Term carries both the text of an expression and the value of that very text, rounding included.
`work` gives the operands more digits until the printed sum gives the printed result. If it never
does, as when round-off decides the recorded number, the entry is left out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from ..stages.arrays import Number, Vector
from .digits import DIGITS, number
from .document import Worked

MOST_TERMS = 8  # of a sum; the others are shown as one subtotal
_SUM, _PRODUCT, _ATOM = range(3)  # the precedence of an expression, which decides its brackets


@dataclass(frozen=True)
class Term:
    text: str
    value: Decimal  # unlike a float, it can hold the square of 1e160
    precedence: int = _ATOM

    def _within(self, precedence: int) -> str:
        loose = self.precedence < precedence or self.text.startswith("-")
        return f"({self.text})" if loose else self.text

    def __add__(self, other: "Term") -> "Term":
        return Term(f"{self.text} + {other._within(_PRODUCT)}", self.value + other.value, _SUM)

    def __sub__(self, other: "Term") -> "Term":
        return Term(f"{self.text} - {other._within(_PRODUCT)}", self.value - other.value, _SUM)

    def __mul__(self, other: "Term") -> "Term":
        text = f"{self._within(_PRODUCT)} * {other._within(_ATOM)}"
        return Term(text, self.value * other.value, _PRODUCT)

    def __truediv__(self, other: "Term") -> "Term":
        is_fraction = "/" in self.text and " " not in self.text
        top = f"({self.text})" if is_fraction or self.precedence == _SUM else self.text
        return Term(f"{top} / {other._within(_ATOM)}", self.value / other.value, _PRODUCT)

    def __neg__(self) -> "Term":
        if self.text == "0":
            return self
        misread = "^" in self.text and self.text[0].isdigit()  # -3^2 could be read as 9
        text = f"({self.text})" if misread else self._within(_ATOM)
        return Term(f"-{text}", -self.value, _PRODUCT)

    def power(self, exponent: int) -> "Term":
        base = f"({self.text})" if "e" in self.text else self._within(_ATOM)
        return Term("0" if self.text == "0" else f"{base}^{exponent}", self.value**exponent)

    def squared(self) -> "Term":
        return self.power(2)

    def larger(self, other: "Term") -> "Term":
        return Term(f"max({self.text}, {other.text})", max(self.value, other.value))

    def smaller(self, other: "Term") -> "Term":
        return Term(f"min({self.text}, {other.text})", min(self.value, other.value))

    def sqrt(self) -> "Term":
        return Term(f"sqrt({self.text})", self.value.sqrt())

    def exp(self) -> "Term":
        return Term(f"exp({self.text})", self.value.exp())


@dataclass
class Put:
    """Puts recorded numbers into an expression: put(x) is the Term for x, with so many digits."""

    digits: int
    in_subtotal: int = 0  # how many terms of a long sum were written as one

    def __call__(self, value: Number) -> Term:
        text = number(value, self.digits)
        return Term(text, _read(text), _PRODUCT if "/" in text else _ATOM)

    def total(
        self,
        values: Sequence[Number] | Vector,
        term: Callable[[int], Term] | None = None,
        exact: Callable[[Number], Number] = lambda value: value,
    ) -> Term:
        """The sum of the values. Each is written as term(position), or else as exact(value)."""
        shown = len(values) if len(values) <= MOST_TERMS else MOST_TERMS - 2
        terms = [term(i) if term else self(exact(values[i])) for i in range(shown)]
        if shown < len(values):
            self.in_subtotal = len(values) - shown
            terms.append(self(exact(np.asarray(values[shown:]).sum())))
        return sum(terms[1:], terms[0]) if terms else self(0)

    def dot(self, x: Vector, y: Vector) -> Term:
        return self.total(x * y, lambda i: self(x[i]) * self(y[i]))

    def length(self, x: Vector) -> Term:
        return self.total(x**2, lambda i: self(x[i]).squared()).sqrt()

    def distance(self, x: Vector, y: Vector) -> Term:
        return self.total((x - y) ** 2, lambda i: (self(x[i]) - self(y[i])).squared()).sqrt()

    def ratio(self, top: Number, bottom: Number) -> Term:
        return self(top) / self(bottom) if bottom else self(0)


def ratio(top: Number, bottom: Number) -> Number:
    """A quotient in which 0/0 is 0."""
    return top / bottom if bottom else top * 0


def _read(text: str) -> Decimal:
    top, _, bottom = text.partition("/")
    return Decimal(top) / Decimal(bottom or 1)


def work(
    name: str, formula: str, expression: Callable[[Put], Term], recorded: Number, remark: str = ""
) -> Worked | None:
    """Put this run's numbers into a formula, or return None if they do not give `recorded`.

    >>> work("x", "a - b", lambda put: put(1.00004) - put(1.00001), 0.00003).text
    '$x = a - b = 1.00004 - 1.00001 = 3e-05$'
    >>> work("x", "a + b", lambda put: put(1) + put(1), 3) is None
    True
    """
    with localcontext(Context(traps=[])):
        for result_digits in (DIGITS, DIGITS + 2):  # the second is for a result on a rounding tie
            result = number(recorded, result_digits)
            for digits in range(DIGITS, 18):
                term = expression(put := Put(digits))
                if _rounds_to(term.value, result, result_digits):
                    rest = f"the last {put.in_subtotal:,} terms are shown as one"
                    remarks = "; ".join(filter(None, [remark, rest if put.in_subtotal else ""]))
                    return Worked(name, formula, term.text, result, remarks)
    return None


def _rounds_to(value: Decimal, result: str, digits: int) -> bool:
    if not value.is_finite():
        return False
    target = _read(result)
    return abs(value - target) <= abs(target) / 10**20 or number(float(value), digits) == result
