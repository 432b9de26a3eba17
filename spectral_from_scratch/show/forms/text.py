"""Plain text: ASCII apart from the user's own names, in 100 columns."""

from ..document import Bullets, Document, Printed, Section, Table, Worked
from ..markup import head, plain, spans, unmarked, width

WIDTH = 100
FORMULA_COLUMN = 51
_NO_BREAK = "\x01"  # a space that a line may not break at


def render(document: Document) -> str:
    lines = _heading(document.title, "=")
    if document.introduction:
        lines += [*_wrap(document.introduction, "", ""), ""]
    for part in document.parts:
        lines += _heading(part.title, "-")
        for section in part.sections:
            lines += [*_section(section), ""]
    return "\n".join(lines).rstrip() + "\n"


def _heading(title: str, rule: str) -> list[str]:
    lines = _wrap(title, "", "")
    return [*lines, rule * max(map(width, lines)), ""] if title else []


def _section(section: Section) -> list[str]:
    lines = _title(section)
    after_table = False
    for position, block in enumerate(section.printed()):
        follows_title = position == 0 and isinstance(block, Table) and block.caption
        if lines and (after_table or isinstance(block, Table)) and not follows_title:
            lines.append("")
        lines += _block(block, "  " if section.title else "")
        after_table = isinstance(block, Table)
    return lines


def _title(section: Section) -> list[str]:
    title, formula = plain(section.title), section.formula
    start = min(FORMULA_COLUMN, WIDTH - len(formula))
    if formula and width(title) + 3 <= start:
        return [title + _padding(title, start) + formula]
    return _wrap(section.title, "", "") + _wrap(f"${formula}$", "    ", "      ")


def _block(block: Printed, indent: str) -> list[str]:
    if isinstance(block, Table):
        return table_lines(block)
    if isinstance(block, Bullets):
        return [line for item in block.items for line in _wrap(item, indent + "- ", indent + "  ")]
    if isinstance(block, Worked):
        return _wrap(block.text, indent, indent + "      ")
    return _wrap(block, indent, indent)


def table_lines(table: Table) -> list[str]:
    lines = _wrap(table.caption, "  ", "  ")
    for position, piece in enumerate(table.slices(WIDTH - 4, gap=3)):
        grid = [[plain(cell) for cell in line] for line in piece]
        widths = [max(map(width, column)) for column in zip(*grid, strict=True)]
        lines += [""] if position else []
        for label, *cells in grid if any(grid[0]) else grid[1:]:
            padded = (_padding(x, room) + x for x, room in zip(cells, widths[1:], strict=True))
            lines.append("   ".join([f"    {label}{_padding(label, widths[0])}", *padded]).rstrip())
    return lines


def _padding(text: str, room: int) -> str:
    return " " * (room - width(text))


def _wrap(text: str, first: str, later: str) -> list[str]:
    """Fill lines by their width on a terminal, which textwrap cannot measure."""
    lines: list[str] = []
    for word in _words(text, WIDTH - len(later)):
        if lines and width(lines[-1]) + 1 + width(word) <= WIDTH:
            lines[-1] += " " + word
        else:
            lines.append((later if lines else first) + word)
    return lines


def _words(text: str, room: int) -> list[str]:
    """What lines are filled with. A word longer than a line becomes several."""
    words = []
    for word in "".join(_unbreakable(*span) for span in spans(text)).split(" "):
        while word:
            start = head(word, room)
            words.append(start.replace(_NO_BREAK, " "))
            word = word[len(start) :]
    return words


def _unbreakable(kind: str, content: str) -> str:
    """Keep a name or a short formula on one line, and break a long formula between its terms."""
    content = unmarked(content)
    if kind != "plain" and len(content) <= 40:
        return content.replace(" ", _NO_BREAK)
    return content.replace(" * ", f"{_NO_BREAK}*{_NO_BREAK}") if kind == "math" else content
