"""Find where a table's data begin, below any title and header."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from .headings import count_usual_headings, is_heading_for
from .numbers import is_missing, looks_numeric, mostly_numeric
from .text import SAMPLE_LINES, Lines, quoted

Row = list[str]


def read_top(lines: Lines, has_header: bool | None) -> tuple[int, Row | None, list[int], Lines]:
    """The table's width, its header, the numbers of any title lines, and the lines of data.

    A row that could be a header or data is kept as data, so that a later check can name it.
    """
    sampled = list(islice(lines.rows(), SAMPLE_LINES))
    numbers = [number for number, _ in sampled]
    rows = [[cell.strip() for cell in cells] for _, cells in sampled]
    later = rows[len(rows) // 2 :]
    width = Counter(map(len, later)).most_common(1)[0][0]
    full = [row for row in later if len(row) == width]
    numeric = [c for c in range(width) if mostly_numeric(row[c] for row in full)]

    found = None if has_header is False else _find_header(rows, width, numeric, len(lines.texts))
    first = _count_titles(rows, numbers, width, len(numeric) == width) if found is None else found
    header = None
    if found is not None or has_header:
        header = [""] * (len(rows[first]) == width - 1) + rows[first]  # R omits the first cell
        header = _fit(header, width, numbers[first])
    start = first + (header is not None)
    if start == len(rows):
        raise ValueError("the file has a header, and no rows of data below it.")
    body = lines.without_first(lines.numbers.index(numbers[start]))
    if has_header is None and header is None:
        header = _commented_header(lines, width)
        _check_first_row(rows[start:], numbers[start], numeric, len(body.texts))
    return width, header, numbers[:first], body


def _find_header(rows: list[Row], width: int, numeric: list[int], n_lines: int) -> int | None:
    """The position of the row that names the columns."""
    candidates = []
    for position, row in enumerate(rows[:30]):
        below = rows[position + 1 :]
        if len(row) == width - 1 and _has_row_names(below):
            row = ["", *row]
        if len(row) < width - (below != [] and below[0][-1] == "") or any(row[width:]):
            continue
        row = _fit(row, width, 0)
        if not numeric:
            if _is_header_above_text(row, rows[:position], below):
                return position
        elif _is_header_of_numbers(row, below, numeric, n_lines - position):
            return position
        elif row[0].endswith(":"):  # a remark, such as "Exported:,2024"
            continue
        elif _holds_values([row[c] for c in numeric if row[c]]):
            break
        elif all(row[c] for c in numeric if c > 0) and any(row[c] for c in numeric):
            candidates.append((sum(map(bool, row)), count_usual_headings(row), -position))
    return -max(candidates)[2] if candidates else None


def _holds_values(cells: Row) -> bool:
    """Whether the cells are data. NA alone is a missing value, but beside Mg it is a heading."""
    others = [cell for cell in cells if not is_missing(cell)]
    return any(map(looks_numeric, others)) or (bool(cells) and not others)


def _has_row_names(rows: list[Row]) -> bool:
    """Whether each row is a name or a row number of its own, followed by numbers."""
    first = [row[0] for row in rows]
    counting = first == [str(number + 1) for number in range(len(first))]
    has_numbers = bool(rows) and len(rows[0]) > 2 and looks_numeric(rows[0][-1])
    return has_numbers and (counting or not mostly_numeric(first)) and len(set(first)) == len(first)


def _is_header_above_text(row: Row, above: list[Row], below: list[Row]) -> bool:
    """In a table without numbers, a header has usual headings, which no other row repeats."""
    names = {cell for other in below if other != row for cell in other}
    words = [cell for cell in row if len(cell) > 1]  # nodes are often named u, v, x or y
    is_known = count_usual_headings(words) >= min(2, len(row)) and (bool(below) or not above)
    return is_known and names.isdisjoint(cell for other in (*above, row) for cell in other if cell)


def _is_header_of_numbers(row: Row, below: list[Row], numeric: list[int], n_rows: int) -> bool:
    """A header may be numbers after a first cell that is not one: ',0,1' or 'name,2023,2024'."""
    corner, headings = row[0], row[1:]
    if not headings or not all(map(str.isdecimal, headings)) or len(set(headings)) < len(headings):
        return False
    first_column = [other[0] for other in below]
    if looks_numeric(corner) or corner in first_column:
        return False
    if n_rows == len(row) > 2 and sorted(headings[: len(below)]) == sorted(first_column):
        return len(numeric) >= len(headings)  # a matrix with its names on both sides
    if corner == "":
        return headings == [str(number) for number in range(len(headings))]
    return is_heading_for(corner, "name") and " " not in corner


def _count_titles(rows: list[Row], numbers: list[int], width: int, only_numbers: bool) -> int:
    """Count the first lines of words that do not fit the table.

    If the table has text too, they are titles only if a blank line follows them.
    """
    count = 0
    for position, row in enumerate(rows[:-1]):
        filled = [cell for cell in row if cell]
        fits = len(row) == width and (len(filled) > 1 or width == 1) and not row[0].endswith(":")
        if fits or not filled or looks_numeric(filled[0]):
            break
        if only_numbers or numbers[position + 1] > numbers[position] + 1:
            count = position + 1
    return count


def _fit(header: Row, width: int, line: int) -> Row:
    if any(header[width:]):
        raise ValueError(
            f"the header on line {line} has {len(header)} cells, and the rows have {width}. "
            f"Mend it, or leave it out with skip_rows={line}."
        )
    return (header + [""] * width)[:width]


def _commented_header(lines: Lines, width: int) -> Row | None:
    """numpy.savetxt and many archives write the header as the last comment: '# id x y'."""
    text = lines.last_comment.lstrip("#% ")
    cells = text.split(None if lines.separator == " " else lines.separator)
    cells = [cell.strip(' "') for cell in cells]
    is_header = len(cells) == width and not any(map(looks_numeric, cells))
    return cells if is_header and 2 * count_usual_headings(cells) >= width else None


def _check_first_row(rows: list[Row], line: int, numeric: list[int], n_rows: int) -> None:
    """A first row of whole numbers may be the headings 0, 1, 2, or years, or the table's size."""
    cells = [[row[c] for c in numeric if c < len(row)] for row in rows]
    if len(numeric) < 2 or len(rows) < 4 or not all(map(str.isdecimal, cells[0])):
        return
    first, rest = [int(cell) for cell in cells[0]], [cell for row in cells[1:] for cell in row]
    numbered = first == list(range(len(first))) and not any(map(str.isdecimal, rest))
    years = all(1900 <= year <= 2100 for year in first) and first == sorted(set(first))
    sized = first[0] == n_rows - 1 and len(first) == 2 == len(rows[0])
    if sized and 2 * sum(map(str.isdecimal, rest)) < len(rest):
        raise ambiguous_header(f"line {line}", rows[0], "data: it gives the number of rows")
    if numbered or (years and not any(cell.isdecimal() and len(cell) == 4 for cell in rest)):
        raise ambiguous_header(f"line {line}", rows[0], "data")


def ambiguous_header(place: str, row: Sequence[object], other_reading: str) -> ValueError:
    """The error for a first row that can be read in two ways."""
    return ValueError(
        f"{place}, {quoted(' '.join(map(str, row)))}, may be a header or {other_reading}. "
        "Say which with header=True or header=False."
    )
