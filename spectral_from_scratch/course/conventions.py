"""The choices on which courses differ, with the words that describe each."""

from dataclasses import dataclass

from ..methods import METHODS
from ..support.limits import one_of

SUMS = {"sum": "the sum", "half": "half the sum", "mean": "the mean"}
SYMMETRIZATIONS = {
    "mean": "1 if each of i and j chose the other, 1/2 if only one did, and 0 if neither did",
    "or": "1 if either of i and j chose the other, and 0 if neither did",
    "and": "1 if each of i and j chose the other, and 0 otherwise",
}
DIAGONALS = {
    "zero": "No point is joined to itself: the diagonal is 0.",
    "one": "Each point is joined to itself too, at distance 0: the diagonal is 1.",
    "either": "The diagonal may be all 0 or all 1.",
}


@dataclass(frozen=True)
class Conventions:
    """The choices that an instructor makes for an assignment."""

    convention: str = "sum"
    symmetrize: str = "mean"
    gaussian_diagonal: str = "zero"

    def __post_init__(self) -> None:
        one_of("convention", self.convention, SUMS)
        one_of("symmetrize", self.symmetrize, SYMMETRIZATIONS)
        one_of("gaussian_diagonal", self.gaussian_diagonal, DIAGONALS)


def standard_methods() -> list[str]:
    """The methods that textbooks derive from a cut. A student may follow any of them."""
    return [name for name, method in METHODS.items() if method.relaxes]
