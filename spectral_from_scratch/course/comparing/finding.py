"""What compare found at one step."""

from typing import NamedTuple

from ..slips.slip import KnownSlip

RIGHT = "right"
CONVENTION = "right under another convention"
VALID = "not unique, and this is one valid answer"
WRONG = "wrong"
NOT_COMPARED = "not compared"


class Finding(NamedTuple):
    verdict: str
    detail: str = ""


def wrong(fault: str, cause: str | None = None) -> Finding:
    return Finding(WRONG, f"{fault} Likely cause: {cause}" if cause else fault)


def from_slip(fault: str, slip: KnownSlip | None) -> Finding:
    if slip and slip.is_convention:
        return Finding(CONVENTION, slip.cause)
    return wrong(fault, slip.cause if slip else None)
