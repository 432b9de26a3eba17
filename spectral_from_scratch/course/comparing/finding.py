"""What compare found at one step."""

from typing import NamedTuple

from ..slips import Mistake

RIGHT = "right"
CONVENTION = "right under another convention"
VALID = "not unique, and this is one valid answer"
WRONG = "wrong"
NOT_COMPARED = "not compared"


class Finding(NamedTuple):
    verdict: str
    detail: str = ""


def wrong(fault: str, mistake: Mistake | None = None) -> Finding:
    if mistake is None:
        return Finding(WRONG, fault)
    if mistake.is_convention:
        return Finding(CONVENTION, mistake.cause)
    return Finding(WRONG, f"{fault} Likely cause: {mistake.cause}")
