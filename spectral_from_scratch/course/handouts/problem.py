"""Make a pencil-and-paper problem: a small graph whose Fiedler vector is in whole numbers.

The vector is drawn first, and the weights are then solved for, so L f = lambda f holds exactly.
"""

import math
import random
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector, relabel
from ...stages.laplacians import laplacian
from ...theory import best_partition

DISTINCT_SEEDS = 1000  # any run of this many seeds gives this many different matrices W
HEAVIEST = 9

Step = tuple[int | None, int]  # (the row of L f = lambda f, or None for sum f = 0; the node found)


@dataclass(frozen=True)
class Problem:
    seed: int
    W: Matrix
    value: int  # the second smallest eigenvalue of L
    f: Vector  # its eigenvector
    given: tuple[int, ...]  # the nodes whose entry of f the question gives
    steps: list[Step]
    circle: list[int]  # an order of the nodes round a circle in which no edges cross

    @property
    def labels(self) -> Labels:
        return relabel(self.f > 0)


def make_problem(seed: int) -> Problem:
    if seed < 0:
        raise ValueError(f"The seed must be 0 or more, not {seed}.")
    rng = random.Random(seed)
    n = rng.choice((5, 6, 6, 6, 7, 7, 7, 8, 8, 8))
    while True:
        if not (drawn := _draw(rng, n)):
            continue
        W, value, f = drawn
        if not (_is_unique(W, value, f) and _route(W, value) and _circle(W)):
            continue
        # Name the nodes so that W carries a mark of the seed: no nearby seed can then repeat it.
        for _ in range(min(math.factorial(n), 3 * DISTINCT_SEEDS)):
            order = rng.sample(range(n), n)
            named = W[order][:, order]
            if zlib.crc32(bytes(named.ravel().tolist())) % DISTINCT_SEEDS == seed % DISTINCT_SEEDS:
                route, circle = _route(named, value), _circle(named)
                if route and circle:
                    return Problem(seed, named, value, f[order], *route, circle)


def _draw(rng: random.Random, n: int) -> tuple[Matrix, int, Vector] | None:
    """Draw f and an edge or two. Then join each node to one nearer the cut, as its row needs."""
    n_positive = rng.randint(2 if n < 7 else 3, n // 2)
    positive = sorted(rng.choices(range(1, 7), k=n_positive))
    if not (balancing := _sizes_by_sum(n - n_positive).get(sum(positive))):
        return None
    f = positive + [-size for size in rng.choice(balancing)]
    value = rng.randint(1, 3)
    W = [[0] * n for _ in range(n)]
    for _ in range(rng.randint(1, 2)):
        i, j = rng.sample(range(n), 2)
        W[i][j] = W[j][i] = rng.randint(1, 4)
    for node in range(n - 1, 0, -1):  # row 0 then holds by itself, because f sums to 0
        lacking = value * f[node] - sum(w * (f[node] - x) for w, x in zip(W[node], f, strict=True))
        parents = range(0 if node < n_positive else n_positive, node) or range(n_positive)
        fitting = [
            (parent, weight)
            for parent in parents
            for weight in range(1, HEAVIEST + 1 - W[node][parent])
            if weight * (f[node] - f[parent]) == lacking
        ]
        if not fitting:
            return None
        parent, weight = rng.choice(fitting)
        W[node][parent] = W[parent][node] = W[node][parent] + weight
    return np.array(W), value, np.array(f) // math.gcd(*f)


@cache
def _sizes_by_sum(count: int) -> dict[int, list[tuple[int, ...]]]:
    table: dict[int, list[tuple[int, ...]]] = {}
    for sizes in combinations_with_replacement(range(1, 7), count):
        table.setdefault(sum(sizes), []).append(sizes)
    return table


def _is_unique(W: Matrix, value: int, f: Vector) -> bool:
    """Is value the second eigenvalue, well apart from the third, and f's split the one optimum?"""
    values = np.linalg.eigvalsh(laplacian(W))
    if abs(values[1] - value) > 1e-9 or values[2] < value + 0.25:
        return False
    optima = (best_partition(W, 2, objective).labels for objective in ("ratio_cut", "ncut"))
    return all(len(best) == 1 and (relabel(best[0]) == relabel(f > 0)).all() for best in optima)


def _route(W: Matrix, value: int) -> tuple[tuple[int, ...], list[Step]] | None:
    """The fewest entries to give, so that the rest follow from equations with one unknown each."""
    n = len(W)
    involves = laplacian(W) - value * np.eye(n) != 0
    equations: dict[int | None, set[int]] = {
        row: set(np.flatnonzero(involves[row]).tolist()) for row in range(n)
    }
    equations[None] = set(range(n))
    for given in (*combinations(range(n), 1), *combinations(range(n), 2)):
        known = set(given)
        steps: list[Step] = []
        while ready := [row for row, nodes in equations.items() if len(nodes - known) == 1]:
            (node,) = equations[ready[0]] - known
            steps.append((ready[0], node))
            known.add(node)
        if len(known) == n:
            return given, steps
    return None


def _circle(W: Matrix, order: tuple[int, ...] = (0,)) -> list[int] | None:
    """Place the nodes one by one, going back as soon as two edges cross."""
    edges = [(a, b) for a, b in combinations(range(len(order)), 2) if W[order[a], order[b]]]
    if any(a < c < b < d for a, b in edges for c, d in edges):
        return None
    if len(order) == len(W):
        return list(order)
    rest = sorted(set(range(len(W))) - set(order), key=lambda node: -W[order[-1], node])
    return next(filter(None, (_circle(W, (*order, node)) for node in rest)), None)
