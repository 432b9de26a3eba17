"""Find the cells of an edge list that would become nodes, although they are something else."""

import re
import unicodedata

from ..inputs.headings import count_usual_headings
from ..stages.arrays import Matrix
from ..support.phrases import quoted
from ..support.warning import warn
from .names import NUMERAL, Name
from .numbers import is_missing
from .table import Table


def check_node_names(
    table: Table, names: list[Name], ends: Matrix, *, picked: bool, headed: bool
) -> None:
    """Refuse a cell that is probably not a node.

    If the user `picked` the columns, only an empty cell is refused. If they are `headed` like a
    source and a target, a number such as 1.5 may be a node.
    """
    texts = [code for code, name in enumerate(names) if isinstance(name, str)]
    words = {code for code in texts if not NUMERAL.fullmatch(str(names[code]))}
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
