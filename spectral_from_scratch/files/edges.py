"""A table as an edge list."""

import re
import unicodedata
import warnings
from dataclasses import replace

import numpy as np

from ..stages.arrays import Matrix
from ..support.warning import SpectralWarning
from .header import header_doubt
from .merge import graph_from_edges
from .names import Name, encode_names, is_numeral
from .numbers import counts_rows, is_missing, is_whole
from .results import GraphFile
from .table import Columns, Table
from .words import known_headings, means, quoted


def graph_from_edge_table(
    table: Table, columns: Columns | None, repeats: str | None, header: bool | None
) -> GraphFile:
    """Each row holds two nodes, and perhaps a weight."""
    used = _edge_columns(table) if columns is None else table.pick(columns)
    if len(used) not in (2, 3):
        raise ValueError("`columns` must pick the two ends of an edge, and perhaps its weight.")
    names, ends = encode_names(table, used[:2])
    weights = table.numbers(used[2]) if len(used) == 3 else None
    if header is None and table.header is None and not table.konect:
        _check_first_edge(table, used, names, ends)
    _check_names(table, names, ends, trusted=columns is not None)
    _warn_of_twins(table, names, ends)

    notes = list(table.notes)
    if table.header and not named_ends(table):
        notes.append(f"The header is {quoted(' '.join(table.header))}.")
    if weights is not None:
        notes.append(f"The weights come from {table.label(used[2])}.")
    if left_out := [c for c in table.filled if c not in used]:
        notes.append(f"Left out: {table.labels(left_out)}.")
    if table.konect == "bip":
        names, ends = _two_sides(names, ends)
        notes.append("Line 1 declares two sets of nodes, so 'left 1' and 'right 1' are two nodes.")
    notes += _notes_on_ids(names)
    graph = graph_from_edges(
        names, ends, weights, repeats, table.place, directed=table.konect == "asym", notes=notes
    )
    return replace(graph, from_edges=True)


def _two_sides(names: list[Name], ends: Matrix) -> tuple[list[Name], Matrix]:
    """Each column of a bipartite list numbers its own nodes."""
    (left, sources), (right, targets) = (np.unique(end, return_inverse=True) for end in ends.T)
    sides: list[Name] = [f"left {names[code]}" for code in left]
    sides += [f"right {names[code]}" for code in right]
    return sides, np.column_stack([sources, len(left) + targets])


def named_ends(table: Table) -> list[int]:
    """The two columns headed like source and target, if there are exactly two."""
    found = [
        [c for c in table.filled if means(table.heading(c), end)] for end in ("source", "target")
    ]
    return found[0] + found[1] if len(found[0]) == len(found[1]) == 1 else []


def _edge_columns(table: Table) -> list[int]:
    if len(table.filled) < 2:
        raise ValueError(
            f"{table.place(0)} has one cell, and an edge needs two nodes. "
            "If the cells were not told apart, name the `separator`."
        )
    if table.konect and not table.header:
        return table.filled[:3]  # a fourth column is a time
    weight = [c for c in table.filled if means(table.heading(c), "weight")]
    weight = sorted(weight, key=lambda c: table.heading(c).lower() != "weight")[:1]
    rest = [c for c in table.filled if c not in weight]
    if len(rest) < 2:
        raise ValueError(
            f"beside the weights in {table.labels(weight)}, an edge needs two nodes. "
            "If that column holds nodes, pick the `columns`."
        )
    if table.header and len(rest) > 2 and table.heading(rest[0]).lower() in ("", "id", "index"):
        rest = rest[1:]
    ends = named_ends(table) or rest[:2]
    rest = [c for c in rest if c not in ends]
    if named_ends(table):
        rest = [] if weight else sorted(set(rest).intersection(table.numeric))
    if not rest:
        return ends + weight
    if not table.header and len(rest) == 1 and _third_is_weight(table, *table.filled):
        return table.filled

    if not named_ends(table) and ends[1] not in table.numeric:  # as in "Ada likes Bo"
        sources = set(table.texts(ends[0]))
        ends[1], *rest = sorted([ends[1], *rest], key=lambda c: sources.isdisjoint(table.texts(c)))
    a, b, c = [column + 1 for column in (*ends, *rest, *weight)][:3]
    row = " ".join(table.texts(column)[0] for column in table.filled[:20])
    weighted = f' or columns="{a},{b},{c}" for weights in {table.label(c - 1)}'
    raise ValueError(
        f"{table.place(0)}, {quoted(row)}, does not show which columns are the two nodes, and "
        f'whether one is a weight. Pick them, as in columns="{a},{b}" for no weights'
        f"{weighted if c - 1 in table.numeric else ''}."
    )


def _third_is_weight(table: Table, first: int, second: int, third: int) -> bool:
    """It is, unless it holds text or Unix times, or the first column only numbers the rows."""
    if third not in table.numeric or (first in table.numeric) > (second in table.numeric):
        return False
    values = table.numbers(third)
    if not is_whole(values):
        return True
    plain = table.plain_numbers()
    if plain is not None and len(plain) >= 6 and counts_rows(plain[:, 0]):
        return len(np.unique(plain[:, 1:])) >= len(plain)
    return bool(values.min() < 5e8)


def _check_first_edge(table: Table, used: list[int], names: list[Name], ends: Matrix) -> None:
    """A header, or a line that gives the numbers of nodes and edges, can pass for an edge."""
    if len(ends) < 2:
        return
    first = [names[code] for code in ends[0]]
    recurs = [bool((ends[1:] == code).any()) for code in ends[0]]
    line = table.place(0)
    if not any(recurs) and len(used) == 2 and not all(c in table.numeric for c in used):
        raise header_doubt(line, first, "an edge between two nodes that have no other edge")
    if len(ends) > 3 and all(isinstance(name, int) for name in first):
        sizes = [*first, *(int(table.numbers(c)[0]) for c in used[2:])]
        if sizes[-1] == len(ends) - 1 and sizes[0] == sizes[-2] and _could_count(names, ends):
            raise header_doubt(line, sizes, "an edge: it gives the numbers of nodes and edges")


def _could_count(names: list[Name], ends: Matrix) -> bool:
    """Whether the first id could be the number of nodes, some of which may have no edge."""
    count, others = int(names[ends[0, 0]]), [names[code] for code in np.unique(ends[1:])]
    within = all(isinstance(name, int) and 0 <= name <= count for name in others)
    return count == len(others) or (within and len(others) < count <= 2 * len(others))


def _check_names(table: Table, names: list[Name], ends: Matrix, trusted: bool) -> None:
    """Refuse a cell that would become a node without being one."""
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
        elif trusted:
            continue
        elif name in (table.header or ()) and known_headings([name]):
            fault = f"repeats the heading {quoted(name)}. Delete the row."
        elif name.isdecimal():
            if int(name) not in unpadded:
                continue
            fault = f"has the id {quoted(name)}, and {int(name)} occurs too. Write them alike."
        elif code not in words and not named_ends(table):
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


def _notes_on_ids(names: list[Name]) -> list[str]:
    if names[0] in (0, 1) and all(isinstance(name, int) for name in names):
        absent = int(names[-1]) - int(names[0]) + 1 - len(names)
        if 0 < absent < len(names):
            return [
                f"No edge mentions {absent:,} of the ids up to {names[-1]}. They are not nodes."
            ]
    return []


def _warn_of_twins(table: Table, names: list[Name], ends: Matrix) -> None:
    """'Ada', 'ADA' and 'Ada.' are probably one node, but only the user can know."""
    first: dict[str, str] = {}
    for code, name in enumerate(names):
        if isinstance(name, str) and len(name) > 1:
            letters = "".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
            if first.setdefault(letters, name) != name:
                message = (
                    f"{quoted(name)}, on {_first_place(table, ends, code)}, and "
                    f"{quoted(first[letters])} are kept as two nodes. "
                    "If they are one, spell them alike."
                )
                warnings.warn(message, SpectralWarning, stacklevel=5)
                return


def _first_place(table: Table, ends: Matrix, code: int) -> str:
    return table.place(int((ends == code).any(axis=1).argmax()))
