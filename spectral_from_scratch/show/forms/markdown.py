"""Markdown as GitHub and Jupyter read it: pipe tables, and each step's formula between $$."""

import html
import re

from ..document import Bullets, Document, Printed, Table, Worked
from ..markup import math_tokens, spans, spell, unmarked
from .latex import math

# Markup characters, and what would start a link, a list or an emoji.
_SPECIAL = re.compile(r"[\\`*_\[\]|~$#@]|:(?=\S)|(?<=www)\.|^[-+](?=\s|-)|(?<=\d)[.)](?=\s)", re.I)


def render(document: Document) -> str:
    deepest = 3 if any(part.title for part in document.parts) else 2
    return document.paragraphs(
        lambda title, level: f"{'#' * min(level, deepest)} {_inline(title)}", _formula, _block
    )


def _formula(formula: str) -> str:
    """GitHub reads what is between $$ as Markdown first, and drops a backslash before a comma."""
    return "$$\n" + math(formula).replace(r"\,", r"\thinspace ") + "\n$$"


def _block(block: Printed) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Bullets):
        return "\n".join(f"- {_inline(item).strip()}" for item in block.items)
    return _inline(block.text if isinstance(block, Worked) else block).strip()


def _table(table: Table) -> str:
    header, *body = ([_inline(cell, in_table=True) for cell in line] for line in table.grid())
    rule = [":--"] + ["--:"] * len(table.columns)
    lines = [f"| {' | '.join(line)} |" for line in (header, rule, *body)]
    return "\n".join([_inline(table.caption), "", *lines] if table.caption else lines)


def _inline(text: str, *, in_table: bool = False) -> str:
    def as_code(content: str) -> str:
        return "`" + unmarked(content).replace("|", r"\|" if in_table else "|") + "`"

    return spell(
        spans(text),
        _escape,
        plain=str,
        code=as_code,
        math=lambda each: _escape(unmarked(each)) if _has_markup(each) else as_code(each),
    )


def _has_markup(formula: str) -> bool:
    """A name with markup in it could end a code span, so its formula is escaped instead."""
    return any(kind == "literal" and _escape(name) != name for kind, name in math_tokens(formula))


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", html.escape(text, quote=False))
