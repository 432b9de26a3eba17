"""The little markup that the wording is written in, once, for all four forms.

A sentence is a string. `$L = D - W$` is mathematics, spelled in ASCII, and backticks hold code.
Text that is not ours, such as a node's name, goes through `literal` and is never read as markup.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

_OPEN, _CLOSE = "\x02", "\x03"  # `literal` removes control characters, so no name holds these
_LITERAL = f"{_OPEN}(?P<literal>[^{_CLOSE}]*){_CLOSE}"
_SPAN = re.compile(
    rf"{_LITERAL}|\$(?P<math>(?:{_OPEN}[^{_CLOSE}]*{_CLOSE}|[^${_OPEN}])*)\$"
    rf"|`(?P<code>[^`]*)`|(?P<plain>[^$`{_OPEN}]+)"
)
_MATH_TOKEN = re.compile(
    rf"{_LITERAL}|\^\((?P<power>[^()]*)\)|\^(?P<sup>T|\d+)|_(?P<sub>[A-Za-z0-9]+)"
    r"|(?P<number>\d+(?:\.\d+)?(?:e[-+]\d+)?)|(?P<word>[A-Za-z]+)|(?P<sign>[<>~]=|\.\.\.|.)"
)
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in Indic scripts


def literal(value: object) -> str:
    """Mark a value as plain text. Line breaks and other controls become visible escapes."""
    return _OPEN + visible(str(value)) + _CLOSE


def visible(text: str) -> str:
    r"""Spell out the characters that would break a line or reorder it.

    >>> print(visible("two\nlines"))
    two\nlines
    """
    if text.isprintable():
        return text
    return "".join(
        char
        if char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"
        else char.encode("unicode_escape").decode()
        for char in text
    )


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Split a sentence into (kind, content): "plain", "math", "code" or "literal"."""
    return map(_kind_and_content, _SPAN.finditer(text))


def math_tokens(formula: str) -> Iterator[tuple[str, str]]:
    """Split a formula into "literal", "sup", "sub", "number", "word" and "sign" tokens.

    >>> list(math_tokens("D^(-1/2)"))
    [('word', 'D'), ('sup', '-1/2')]
    """
    return map(_kind_and_content, _MATH_TOKEN.finditer(formula))


def spell(
    pieces: Iterable[tuple[str, str]],
    otherwise: Callable[[str], str],
    **rules: Callable[[str], str],
) -> str:
    """Write spans or tokens in one of the forms, each by the rule for its kind.

    >>> spell(spans("so $x$ is small"), str, math="<i>{}</i>".format)
    'so <i>x</i> is small'
    """
    return "".join(rules.get(kind, otherwise)(content) for kind, content in pieces)


def _kind_and_content(match: re.Match[str]) -> tuple[str, str]:
    kind = str(match.lastgroup)
    return "sup" if kind == "power" else kind, match[kind]


def subscripted(letter: str, first: int, last: int) -> list[str]:
    """The names in a formula from first to last, with dots if there are more than three.

    >>> subscripted("u", 1, 2), subscripted("u", 2, 9)
    (['u_1', 'u_2'], ['u_2', '...', 'u_9'])
    """
    names = [f"{letter}_{j}" for j in range(first, last + 1)]
    return names if len(names) <= 3 else [names[0], "...", names[-1]]


def unmarked(formula: str) -> str:
    """The content of a math span, with the names in it as they are."""
    return formula.replace(_OPEN, "").replace(_CLOSE, "")


def plain(text: str) -> str:
    """A sentence without its markup.

    >>> plain("so $L = D - W$ for " + literal("$5"))
    'so L = D - W for $5'
    """
    return spell(spans(text), unmarked)


def width(text: str) -> int:
    """The columns that plain text takes in a terminal: two for a wide character."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def head(text: str, columns: int) -> str:
    """The longest start of the text that fits in so many columns."""
    ends = list(accumulate(map(_character_width, text)))
    return text[: bisect_right(ends, columns)]
