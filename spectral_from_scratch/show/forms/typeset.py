"""The markup of markup.py as HTML, or as the text of an SVG."""

from html import escape

from ..markup import math_tokens, spans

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
    pieces = []
    for kind, content in spans(text):
        if kind == "math" and bare:
            pieces.append(math(content))
        elif kind == "math":
            short = " sfs-short" if len(content) < 24 else ""
            pieces.append(f'<span class="sfs-math{short}">{math(content)}</span>')
        elif kind == "code":
            pieces.append(f"<code>{escape(content)}</code>")
        else:
            pieces.append(_isolated(content))
    return "".join(pieces)


def _isolated(text: str) -> str:
    """Escape text, and keep a name written right to left from reordering what is around it."""
    return escape(text) if text.isascii() else f"<bdi>{escape(text)}</bdi>"


def math(formula: str) -> str:
    pieces = []
    for kind, token in math_tokens(formula):
        if kind in ("sup", "sub"):
            pieces.append(f"<{kind}>{math(token)}</{kind}>")
        elif kind == "literal":
            pieces.append(_isolated(token))
        else:
            pieces.append(escape(_WORDS.get(token) or _SIGNS.get(token, token)))
    return "".join(pieces)


def letters(text: str) -> str:
    """A short label with no tags, and not yet escaped.

    >>> letters("$lambda_12$ and $u_2$")
    'λ₁₂ and u₂'
    """
    return "".join(
        _letters(content) if kind == "math" else content for kind, content in spans(text)
    )


def _letters(formula: str) -> str:
    return "".join(
        token.translate(_SUBSCRIPTS) if kind == "sub" else _WORDS.get(token, token)
        for kind, token in math_tokens(formula)
    )
