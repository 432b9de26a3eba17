"""Lay out sentences and arrays as text for a student."""

import re
import reprlib
import textwrap
from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

WIDTH = 96


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def printable(text: str) -> str:
    """Replace the characters that would control a terminal, or that cannot be encoded."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def closest_or_all(name: str, known: Sequence[str], opening: str) -> str:
    """A hint for an unknown name: the known name that is most like it, or else all of them."""
    close = get_close_matches(name, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"{opening} {', '.join(known)}."


def value_lines(value: object) -> list[str]:
    """Any answer or argument, as a few short lines."""
    if isinstance(value, tuple) and len(value) == 2:
        return [line for part in value for line in value_lines(part)]
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        array = np.asarray(None)
    if array.dtype.kind not in "biufc":
        return reprlib.repr(value).splitlines()[:20]
    width = max((len(_without_round_off(x)) for x in array.real.flat[:2000]), default=0)
    return np.array2string(
        array,
        max_line_width=4 * WIDTH if array.ndim > 1 else WIDTH,
        precision=6,
        separator=", ",
        threshold=1000,
        formatter={"float_kind": lambda x: _without_round_off(x).rjust(width)},
    ).splitlines()


def _without_round_off(x: float | np.floating) -> str:
    return f"{0.0 if np.abs(x) < 1e-12 else x:.6g}"


def argument_lines(name: str, value: object) -> list[str]:
    """`name = value`, with the rows of a matrix under each other."""
    first, *rest = value_lines(value)
    return [f"  {name} = {first}", *(" " * (len(name) + 5) + line for line in rest)]
