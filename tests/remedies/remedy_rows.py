"""What a row of the tables is, and the data that its code can use.

A row's code is text, so that the code that a message quotes can be run just as it stands there.
"""

import ast
import re
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from io import StringIO
from pathlib import Path

import numpy as np
from oracles import igraph, nx, pd, scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.course.handouts import assignment
from spectral_from_scratch.course.handouts.problem import make_problem
from spectral_from_scratch.course.running import source
from spectral_from_scratch.large.sparse import SparseMatrix
from spectral_from_scratch.support import limits

SMALL, LARGE = 12, limits.AUTO_DENSE_NODES + 2
HOLDERS = {
    "array": lambda M, names: np.array(M),
    "lists": lambda M, names: M.tolist(),
    "frame": lambda M, names: pd.DataFrame(M, names, names),
    "csr_array": lambda M, names: scipy.sparse.csr_array(M),
    "coo_matrix": lambda M, names: scipy.sparse.coo_matrix(M),
    "ours": lambda M, names: SparseMatrix.from_dense(M),
    "networkx": lambda M, names: nx.relabel_nodes(
        nx.from_numpy_array(M, create_using=nx.DiGraph), dict(enumerate(names))
    ),
}
SCIPY = ("csr_array", "coo_matrix")
NOT_SCIPY = tuple(holder for holder in HOLDERS if holder not in SCIPY)


@dataclass(frozen=True)
class Row:
    fails: str
    words: str  # of the message. " ... " skips some, and <<code>> is quoted code
    follows: tuple[str, ...]  # one for each alternative. $1 is the first quoted code
    gives: str  # what each of them results in. A trace stands for its labels
    n: int = SMALL
    holder: str = "array"  # what held(M) makes of M

    def __str__(self):
        return f"{self.fails} [{self.holder}, {self.n}]"

    @property
    def pattern(self):
        return ".*".join(map(re.escape, re.sub("<<|>>", "", self.words).split(" ... ")))

    @property
    def alternatives(self):
        quoted = re.findall("<<(.*?)>>", self.words)
        return [re.sub(r"\$(\d)", lambda at: quoted[int(at[1]) - 1], f) for f in self.follows]


def row(fails, words, *follows, gives="truth", n=SMALL):
    assert follows, "a remedy has to be followed"
    return Row(fails, words, follows, gives, n)


def at_both_sizes(*rows, holders=("array",)):
    return [replace(r, n=n, holder=h) for r in rows for n in (SMALL, LARGE) for h in holders]


def held_as(holders, *rows):
    return [replace(each, holder=holder) for each in rows for holder in holders]


def run(code, scope):
    """Run the statements, and give the value of the last, if it has one."""
    *body, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        body, last = [*body, last], ast.parse("None").body[0]
    exec(compile(ast.Module(body, []), "<row>", "exec"), scope)
    return eval(compile(ast.Expression(last.value), "<row>", "eval"), scope)


@cache
def two_groups(n):
    """Two clouds of points, and two well-knit graphs that one edge joins."""
    half, nodes = n // 2, np.arange(n)
    truth = nodes // half
    X = np.random.default_rng(0).random((n, 2)) + 10 * np.eye(2)[truth]
    apart = abs(nodes[:, None] - nodes)
    W = (np.isin(apart, [1, 2, 3, 7, 31, 90]) & (truth[:, None] == truth)).astype(float)
    W[0, -1] = W[-1, 0] = 1
    return {"X": X, "W": W, "distances": sfs.pairwise_distances(X), "truth": truth}


def edited(array, place, value):
    array = np.array(array, dtype=object if isinstance(value, str | None) else float)
    array[place] = value
    return array


def joined(W, weight):
    """With this weight both ways between nodes 1 and 5, which have no edge."""
    return edited(W, ([1, 5], [5, 1]), weight)


def saved(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)
    return Path(name)


def recorded(**steps):
    return sfs.Trace(steps)


def printed(function, *arguments, **options):
    with redirect_stdout(StringIO()) as text:
        function(*arguments, **options)
    return text.getvalue()


def scope_of(row, monkeypatch):
    names = [f"n{i}" for i in range(row.n)]
    return {
        **{name: getattr(sfs, name) for name in sfs.__all__},
        **{name: array.copy() for name, array in two_groups(row.n).items()},
        **{f.__name__: f for f in (edited, joined, saved, recorded, printed, make_problem, Path)},
        **{"np": np, "pd": pd, "scipy": scipy, "networkx": nx, "igraph": igraph, "sfs": sfs},
        **{"n": row.n, "k": 2, "names": names, "SparseMatrix": SparseMatrix},
        "held": lambda M: HOLDERS[row.holder](M, names),
        "frame": lambda M, names=names: pd.DataFrame(M, names, names),
        "memory": lambda limit: monkeypatch.setattr(limits, "MEMORY_LIMIT", limit),
        "patch": monkeypatch.setattr,
        "ini": lambda *text: assignment.read_assignment(saved("assignment.ini", *text)),
        "statements": lambda *file: len(source.read_source(saved(*file))),
    }
