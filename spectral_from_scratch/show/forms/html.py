"""One HTML file that needs no network. Its script only adds to a page that is whole without it."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from ..document import (
    Bullets,
    Contents,
    Document,
    Part,
    Printed,
    Rounds,
    Section,
    Table,
    Worked,
)
from ..markup import plain, width
from .svg import figure
from .typeset import inline, math

PAPER_COLUMNS = 96  # characters of a table that fit across a printed page
FEWEST_LISTED = 3  # sections; fewer need no list
NO_MATHJAX = "tex2jax_ignore mathjax_ignore"  # or a notebook would typeset a name such as $x$


def render(document: Document) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(plain(document.title))}</title>\n</head>\n"
        f'<body style="margin:0">\n<main>\n{fragment(document)}</main>\n</body>\n</html>\n'
    )


def fragment(document: Document, *, boxed: bool = False) -> str:
    """The explanation as one element, whose styles and script touch nothing outside it."""
    classes = f"sfs {'sfs-boxed' if boxed else 'sfs-page'} {NO_MATHJAX}"
    pieces = [
        f'<div class="{classes}">',
        f"<style>\n{_asset('page.css')}</style>",
        '<div class="sfs-whole"><div class="sfs-title">',
        _heading(document.title, 1),
        f"<p>{inline(document.introduction)}</p>" if document.introduction else "",
        "</div>",
        *_body(document.parts, boxed),
        "</div>",
        f"<script>\n{_asset('page.js')}</script>",
        "</div>",
    ]
    return "\n".join(filter(None, pieces)) + "\n"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _heading(text: str, level: int) -> str:
    # Notebooks would list real headings in their table of contents, and add anchors to them.
    role = f'class="sfs-h{level}" role="heading" aria-level="{level}"'
    return f"<div {role}><strong>{inline(text)}</strong></div>" if text else ""


def _body(parts: Sequence[Part], boxed: bool) -> list[str]:
    """The sections, with the list of them after the opening.

    A notebook may show many traces, whose ids would clash. There the script makes the links.
    """
    pieces, lists, listed = [], [], 0
    for part in parts:
        pieces.append(_heading(part.title, 2))
        items = []
        for section in part.sections:
            anchor = ""
            if section.title:
                listed += 1
                anchor = ' class="sfs-step"' + ("" if boxed else f' id="step-{listed}"')
                target = "" if boxed else f' href="#step-{listed}"'
                items.append(
                    f"<li><a{target}>{inline(section.title.removeprefix('Step '))}</a></li>"
                )
            inside = _section(section, 3 if part.title else 2, boxed)
            pieces.append(f"<section{anchor}>\n{inside}\n</section>")
        lists += [f"<p>{inline(part.title)}</p>" if part.title else "", "<ul>", *items, "</ul>"]
    if listed >= FEWEST_LISTED:
        opens = bool(parts[0].sections) and not parts[0].sections[0].title
        pieces.insert(2 if opens else 0, f'<nav aria-label="Steps">{"".join(lists)}</nav>')
    return pieces


def _section(section: Section, level: int, boxed: bool) -> str:
    formula = f'<p class="sfs-formula">{math(section.formula)}</p>' if section.formula else ""
    return "\n".join(filter(None, [_heading(section.title, level), formula, _row(section, boxed)]))


def _row(section: Section, boxed: bool) -> str:
    """Words and tables, with their pictures beside them."""
    figures = "".join(figure(picture, as_image=boxed) for picture in section.pictures())
    blocks = (_block(block, boxed) for block in filter(None, section.blocks))
    words = "\n".join(['<div class="sfs-words">', *blocks, "</div>"])
    if not figures:
        return words
    return f'<div class="sfs-row"><div class="sfs-pictures">{figures}</div>\n{words}</div>'


def _block(block: Printed | Rounds, boxed: bool) -> str:
    if isinstance(block, Contents):  # the links stand for it
        return ""
    if isinstance(block, Rounds):
        frames = (_row(frame, boxed) for frame in block.frames)
        return "\n".join(['<div class="sfs-rounds">', *frames, "</div>"])
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Bullets):
        return "<ul>" + "".join(f"<li>{inline(item)}</li>" for item in block.items) + "</ul>"
    if isinstance(block, Worked):
        return f'<p class="sfs-worked">{inline(block.text)}</p>'
    return f"<p>{inline(block)}</p>"


def _table(table: Table) -> str:
    """A table that scrolls. For printing, a wide one is also written in pieces."""
    caption = f'<p class="sfs-caption">{inline(table.caption)}</p>' if table.caption else ""
    whole, slices = grid(table.grid(), table), table.slices(PAPER_COLUMNS, gap=2)
    if len(slices) == 1:
        return f'{caption}<div class="sfs-scroll">{whole}</div>'
    return (
        f'{caption}<div class="sfs-scroll sfs-wide">{whole}</div>'
        f'<div class="sfs-scroll sfs-paper" hidden>{"".join(map(grid, slices))}</div>'
    )


def grid(lines: list[list[str]], table: Table | None = None) -> str:
    heads = "".join(_head(head, "col") for head in lines[0])
    header = f"<thead><tr>{heads}</tr></thead>" if any(lines[0][1:]) else ""
    rows = [
        f"<tr>{_head(label, 'row')}"
        + "".join(
            f"<td{_attributes(table, row, column) if table else ''}>{inline(cell)}</td>"
            for column, cell in enumerate(cells)
        )
        + "</tr>\n"
        for row, (label, *cells) in enumerate(lines[1:])
    ]
    return f"<table>{header}<tbody>\n{''.join(rows)}</tbody></table>"


def _head(text: str, scope: str) -> str:
    """A long name wraps, since cutting it short could make it look like another."""
    long = ' class="sfs-long"' if width(plain(text)) > 14 and "$" not in text else ""
    return f'<th scope="{scope}"{long}>{inline(text)}</th>'


def _attributes(table: Table, row: int, column: int) -> str:
    attributes = ' class="sfs-zero"' if table.cells[row][column] == "0" else ""
    if pointer := table.pointer and table.pointer(row, column):
        tooltip, typeset = escape(plain(pointer.text)), inline(pointer.text, bare=True)
        attributes += f' title="{tooltip}"'
        if typeset != tooltip:
            attributes += f' data-typeset="{escape(typeset)}"'
        for name, nodes in (("nodes", pointer.nodes), ("partners", pointer.partners)):
            if lit := " ".join(map(str, nodes)):
                attributes += f' data-{name}="{lit}"'
    return attributes
