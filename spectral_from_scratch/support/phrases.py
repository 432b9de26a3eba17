"""Counts and lists in words, for messages, explanations and pictures alike."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..stages.arrays import Vector

Item = TypeVar("Item")


def count(amount: int, noun: str, plural: str = "", *, of: int | None = None) -> str:
    """A count with its noun.

    >>> count(1, "node"), count(12000, "entry", "entries"), count(1, "node", of=9)
    ('1 node', '12,000 entries', '1 of 9 nodes')
    """
    if of is not None and amount < of:
        return f"{amount:,} of {count(of, noun, plural)}"
    return f"{int(amount):,} {noun if amount == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    """A piece of the user's data, short enough for a message."""
    return repr(text if len(text) <= 50 else text[:47] + "...")


def listing(
    items: Sequence[Item] | Vector, word: Callable[[Item], str] = str, most: int = 8
) -> str:
    """Some items in words.

    >>> listing([1, 2, 3]), listing(range(100), most=3)
    ('1, 2 and 3', '0, 1, 2 and 97 more')
    """
    words = [word(item) for item in items[:most]]
    words += [f"{len(items) - most:,} more"] if len(items) > most else []
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
