"""The markup of markup.py as HTML, or as the text of an SVG."""

from html import escape

from ..markup import math_tokens, spans, spell

_WORDS = {
    "lambda": "λ",
    "sigma": "σ",
    "tau": "τ",
    "epsilon": "ε",
    "sum": "Σ",
    "sqrt": "√",
    "phi": "φ",
}
_SIGNS = {"*": "·", "-": "−", "<=": "≤", ">=": "≥", "~=": "≈", "...": "…"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def inline(text: str, *, bare: bool = False) -> str:
    """A sentence. `bare` leaves its mathematics in the font of the rest, which is shorter."""
    return spell(
        spans(text),
        _isolated,
        math=math if bare else _in_math_font,
        code=lambda code: f"<code>{escape(code)}</code>",
    )


def _in_math_font(formula: str) -> str:
    short = " sfs-short" if len(formula) < 24 else ""
    return f'<span class="sfs-math{short}">{math(formula)}</span>'


def _isolated(text: str) -> str:
    """Escape text, and keep a name written right to left from reordering what is around it."""
    return escape(text) if text.isascii() else f"<bdi>{escape(text)}</bdi>"


def math(formula: str) -> str:
    return spell(
        math_tokens(formula),
        lambda token: escape(_WORDS.get(token) or _SIGNS.get(token, token)),
        literal=_isolated,
        sup=lambda power: f"<sup>{math(power)}</sup>",
        sub=lambda index: f"<sub>{math(index)}</sub>",
    )


def letters(text: str) -> str:
    """A short label with no tags, and not yet escaped.

    >>> letters("$lambda_12$ and $u_2$")
    'λ₁₂ and u₂'
    """
    return spell(spans(text), str, math=_letters)


def _letters(formula: str) -> str:
    return spell(
        math_tokens(formula),
        lambda token: _WORDS.get(token, token),
        sub=lambda index: index.translate(_SUBSCRIPTS),
    )
