"""Markdown as GitHub and Jupyter read it: pipe tables, and each step's formula between $$."""

import html
import re

from ..document import Bullets, Document, Printed, Section, Table, Worked
from ..markup import math_tokens, spans, unmarked
from .latex import math

# Markup characters, and what would start a link, a list or an emoji.
_SPECIAL = re.compile(r"[\\`*_\[\]|~$#@]|:(?=\S)|(?<=www)\.|^[-+](?=\s|-)|(?<=\d)[.)](?=\s)", re.I)


def render(document: Document) -> str:
    chunks = [f"# {_inline(document.title)}"] if document.title else []
    chunks.append(_inline(document.introduction))
    for part in document.parts:
        chunks += [f"## {_inline(part.title)}"] if part.title else []
        for section in part.sections:
            chunks += _section(section, "###" if part.title else "##")
    return "\n\n".join(filter(None, chunks)) + "\n"


def _section(section: Section, marks: str) -> list[str]:
    chunks = [f"{marks} {_inline(section.title)}"] if section.title else []
    chunks += [f"$$\n{_formula(section.formula)}\n$$"] if section.formula else []
    return chunks + [_block(block) for block in section.printed()]


def _formula(formula: str) -> str:
    """GitHub reads what is between $$ as Markdown first, and drops a backslash before a comma."""
    return math(formula).replace(r"\,", r"\thinspace ")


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
    pieces = []
    for kind, content in spans(text):
        if kind == "literal" or (kind == "math" and _has_markup(content)):
            pieces.append(_escape(unmarked(content)))
        elif kind == "plain":
            pieces.append(content)
        else:
            code = unmarked(content)
            pieces.append("`" + (code.replace("|", r"\|") if in_table else code) + "`")
    return "".join(pieces)


def _has_markup(formula: str) -> bool:
    """A name with markup in it could end a code span, so its formula is escaped instead."""
    return any(kind == "literal" and _escape(name) != name for kind, name in math_tokens(formula))


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", html.escape(text, quote=False))
