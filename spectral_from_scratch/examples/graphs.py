"""Small graphs, each as a fresh 0/1 integer matrix W."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from ..stages.arrays import Labels, Matrix
from ..support.limits import require_memory, whole_number
from .arguments import even_groups, require_non_negative

# Each member's friends with a higher number, as in networkx.karate_club_graph.
_KARATE_FRIENDS = {
    0: (1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 17, 19, 21, 31),
    1: (2, 3, 7, 13, 17, 19, 21, 30),
    2: (3, 7, 8, 9, 13, 27, 28, 32),
    3: (7, 12, 13),
    4: (6, 10),
    5: (6, 10, 16),
    6: (16,),
    8: (30, 32, 33),
    9: (33,),
    13: (33,),
    14: (32, 33),
    15: (32, 33),
    18: (32, 33),
    19: (33,),
    20: (32, 33),
    22: (32, 33),
    23: (25, 27, 29, 32, 33),
    24: (25, 27, 31),
    25: (31,),
    26: (29, 33),
    27: (33,),
    28: (31, 33),
    29: (32, 33),
    30: (32, 33),
    31: (32, 33),
    32: (33,),
}
_KARATE_INSTRUCTORS_CLUB = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 16, 17, 19, 21)


def _from_edges(n: int, edges: Iterable[tuple[int, int]]) -> Matrix:
    remedy = "Ask for fewer nodes, or build a large graph as a sparse matrix."
    require_memory(8 * int(n) ** 2, f"A dense W of {n:,} nodes", remedy)
    W = np.zeros((n, n), dtype=np.int64)
    for i, j in edges:
        W[i, j] = W[j, i] = 1
    return W


def five_node() -> Matrix:
    """The square 0-3-1-4, with node 2 hanging from node 1.

    Returns
    -------
    W : (5, 5) array of 0 and 1

    Examples
    --------
    >>> five_node().sum(axis=1)
    array([2, 3, 1, 2, 2])
    """
    return _from_edges(5, [(0, 3), (0, 4), (1, 2), (1, 3), (1, 4)])


def seven_node() -> Matrix:
    """Seven nodes and nine edges, whose best three clusters are {0, 4}, {1, 2, 3} and {5, 6}.

    Returns
    -------
    W : (7, 7) array of 0 and 1

    Examples
    --------
    >>> seven_node().sum(axis=1)
    array([2, 4, 2, 3, 2, 3, 2])
    """
    return _from_edges(7, [(0, 1), (0, 4), (1, 2), (1, 3), (1, 6), (2, 3), (3, 5), (4, 5), (5, 6)])


def six_node() -> Matrix:
    """Two triangles joined by two edges.

    Example 10.19 in Leskovec, Rajaraman and Ullman, Mining of Massive Datasets. The book's
    node 1 is row 0.

    Returns
    -------
    W : (6, 6) array of 0 and 1

    Examples
    --------
    >>> six_node().sum(axis=1)
    array([3, 2, 3, 3, 2, 3])
    """
    return _from_edges(6, [(0, 1), (0, 2), (0, 3), (1, 2), (2, 5), (3, 4), (3, 5), (4, 5)])


def cockroach(m: int = 5) -> Matrix:
    """A ladder of m rungs with two antennae of m nodes each: 4m nodes in all.

    The rails are the paths 0..2m-1 and 2m..4m-1, and rung i joins m + i to 3m + i.
    From von Luxburg, A Tutorial on Spectral Clustering (2007), section 5.4.

    Parameters
    ----------
    m : int

    Returns
    -------
    W : (4m, 4m) array of 0 and 1

    Examples
    --------
    >>> cockroach(2).sum(axis=1)
    array([1, 2, 3, 2, 1, 2, 3, 2])
    """
    whole_number("m", m, 1)
    rails = ((i, i + 1) for i in range(4 * m - 1) if i != 2 * m - 1)
    rungs = ((m + i, 3 * m + i) for i in range(m))
    return _from_edges(4 * m, chain(rails, rungs))


def karate_club() -> Matrix:
    """The 78 friendships among the 34 members of a karate club, unweighted.

    Observed by Wayne Zachary: An Information Flow Model for Conflict and Fission in Small
    Groups, Journal of Anthropological Research 33 (1977). The edges are those of networkx.

    Returns
    -------
    W : (34, 34) array of 0 and 1

    Examples
    --------
    >>> karate_club().sum(axis=1)[:5]
    array([16,  9, 10,  6,  3])
    """
    return _from_edges(34, ((i, j) for i, friends in _KARATE_FRIENDS.items() for j in friends))


def karate_club_labels() -> Labels:
    """The club each member joined after the split: 0 is the instructor's, 1 the officers'.

    Returns
    -------
    (34,) array of 0 and 1

    Examples
    --------
    >>> np.bincount(karate_club_labels())
    array([17, 17])
    """
    return np.where(np.isin(np.arange(34), _KARATE_INSTRUCTORS_CLUB), 0, 1)


def path_graph(n: int = 6) -> Matrix:
    """n nodes in a row.

    Parameters
    ----------
    n : int

    Returns
    -------
    W : (n, n) array of 0 and 1

    Examples
    --------
    >>> path_graph(3)
    array([[0, 1, 0],
           [1, 0, 1],
           [0, 1, 0]])
    """
    whole_number("n", n, 1)
    return _from_edges(n, ((i, i + 1) for i in range(n - 1)))


def cycle_graph(n: int = 8) -> Matrix:
    """n nodes in a ring. Its second and third eigenvalues are equal, so no split is the best.

    Parameters
    ----------
    n : int, 3 or more

    Returns
    -------
    W : (n, n) array of 0 and 1

    Examples
    --------
    >>> cycle_graph(4)[0]
    array([0, 1, 0, 1])
    """
    whole_number("n", n, 3)
    return _from_edges(n, ((i, (i + 1) % n) for i in range(n)))


def planted_partition(
    n: int = 60, k: int = 3, p_in: float = 0.5, p_out: float = 0.05, *, seed: int | None = 0
) -> tuple[Matrix, Labels]:
    """A random graph with k even groups.

    Parameters
    ----------
    n, k : int
        The numbers of nodes and of groups.
    p_in, p_out : float
        The chance that two nodes are joined if they share a group, and if they do not.
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    W : (n, n) array of 0 and 1
    labels : (n,) array of each node's group

    Examples
    --------
    >>> W, labels = planted_partition(6, 2)
    >>> W.shape, labels
    ((6, 6), array([0, 0, 0, 1, 1, 1]))
    """
    whole_number("n", n, 1)
    require_non_negative("p_in", p_in, most=1)
    require_non_negative("p_out", p_out, most=1)
    W = _from_edges(n, [])
    labels = even_groups(n, k)
    rng = np.random.default_rng(seed)
    for i in range(n):
        chance = np.where(labels[:i] == labels[i], p_in, p_out)
        W[i, :i] = W[:i, i] = rng.random(i) < chance
    return W, labels
