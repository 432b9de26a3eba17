"""Find the cells of an edge list that would become nodes, although they are something else."""

import re
import unicodedata

import numpy as np

from ..stages.arrays import Matrix
from ..support.warning import warn
from .header import ambiguous_header
from .headings import count_usual_headings
from .names import Name, is_numeral
from .numbers import is_missing
from .table import Table
from .text import quoted


def check_first_edge(table: Table, used: list[int], names: list[Name], ends: Matrix) -> None:
    """A header, or a line that gives the numbers of nodes and edges, can look like an edge."""
    if len(ends) < 2:
        return
    first = [names[code] for code in ends[0]]
    recurs = [bool((ends[1:] == code).any()) for code in ends[0]]
    line = table.place(0)
    if not any(recurs) and len(used) == 2 and not all(c in table.numeric for c in used):
        raise ambiguous_header(line, first, "an edge between two nodes that have no other edge")
    if len(ends) > 3 and all(isinstance(name, int) for name in first):
        sizes = [*first, *(int(table.numbers(c)[0]) for c in used[2:])]
        if (
            sizes[-1] == len(ends) - 1
            and sizes[0] == sizes[-2]
            and _could_be_node_count(names, ends)
        ):
            raise ambiguous_header(line, sizes, "an edge: it gives the numbers of nodes and edges")


def _could_be_node_count(names: list[Name], ends: Matrix) -> bool:
    """Whether the first id could be the number of nodes, some of which may have no edge."""
    count, others = int(names[ends[0, 0]]), [names[code] for code in np.unique(ends[1:])]
    within = all(isinstance(name, int) and 0 <= name <= count for name in others)
    return count == len(others) or (within and len(others) < count <= 2 * len(others))


def check_node_names(
    table: Table, names: list[Name], ends: Matrix, *, picked: bool, headed: bool
) -> None:
    """Refuse a cell that is probably not a node.

    If the user `picked` the columns, only an empty cell is refused. If they are `headed` like a
    source and a target, a number such as 1.5 may be a node.
    """
    texts = [code for code, name in enumerate(names) if isinstance(name, str)]
    words = {code for code in texts if not is_numeral(names[code])}
    few_words = len(words) <= 2 and len(names) >= 3 * len(words) + 1
    padded = {int(name) for name in map(names.__getitem__, texts) if str(name).isdecimal()}
    unpadded = padded.intersection(names)
    known = set(map(str, names)) if texts else set()
    for code in texts:
        name = str(names[code])
        if name == "":
            fault = "has an empty cell, and an edge needs two nodes. Fill it, or delete the row."
        elif picked:
            continue
        elif name in (table.header or ()) and count_usual_headings([name]):
            fault = f"repeats the heading {quoted(name)}. Delete the row."
        elif name.isdecimal():
            if int(name) not in unpadded:
                continue
            fault = f"has the id {quoted(name)}, and {int(name)} occurs too. Write them alike."
        elif code not in words and not headed:
            fault = f"has {quoted(name)} for a node, which looks like a weight or a coordinate."
        elif name.endswith(":") or _is_list(name, known):
            fault = f"has {quoted(name)}, as in a list of neighbours. Write one edge a line."
        elif _has_stray_bracket(name):
            fault = f"has {quoted(name)} for a node. Remove the brackets round the edges."
        elif (code in words and few_words) or (is_missing(name) and name not in ("Nan", "Na")):
            fault = f"has {quoted(name)} where a node should be. Mend or delete the row."
        else:
            continue
        remedy = " To take every cell as a name, pick the `columns`." if name else ""
        raise ValueError(f"{_first_place(table, ends, code)} {fault}{remedy}")


def _is_list(name: str, known: set[str]) -> bool:
    """'Bob; Cy' is two nodes, if each also stands alone somewhere."""
    parts = re.split(r"\s*[,;|]\s*", name)
    return len(parts) > 1 and known.issuperset(parts)


def _has_stray_bracket(name: str) -> bool:
    """What is left of an edge that Python printed as (1, 2) or [1, 2]."""
    return any(name[0] == left and right not in name for left, right in ("()", "[]", "{}"))


def warn_of_similar_names(table: Table, names: list[Name], ends: Matrix) -> None:
    """'Ada', 'ADA' and 'Ada.' are probably one node, but only the user can know."""
    first: dict[str, str] = {}
    for code, name in enumerate(names):
        if isinstance(name, str) and len(name) > 1:
            letters = "".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
            if first.setdefault(letters, name) != name:
                warn(
                    f"{quoted(name)}, on {_first_place(table, ends, code)}, and "
                    f"{quoted(first[letters])} are kept as two nodes. "
                    "If they are one, spell them alike."
                )
                return


def _first_place(table: Table, ends: Matrix, code: int) -> str:
    return table.place(int((ends == code).any(axis=1).argmax()))
