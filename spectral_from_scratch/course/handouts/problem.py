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

from ...stages.arrays import Matrix, Vector, same_partition
from ...stages.laplacians import laplacian
from ...support.limits import whole_number
from ...theory import best_partition

DISTINCT_SEEDS = 1000  # seeds that are less than this far apart never give the same W
MAX_WEIGHT = 9

# The equation that is used, and the node whose entry of f it gives. The equation is a row of
# L f = lambda f, or None for sum(f) = 0.
Step = tuple[int | None, int]


@dataclass(frozen=True)
class Problem:
    seed: int
    W: Matrix
    value: int  # the second smallest eigenvalue of L
    f: Vector  # its eigenvector
    given: tuple[int, ...]  # the nodes whose entry of f the question gives
    steps: list[Step]
    circle: list[int]  # an order of the nodes around a circle in which no edges cross


def make_problem(seed: int) -> Problem:
    rng = random.Random(whole_number("seed", seed, 0))
    n = rng.choice((5, 6, 6, 6, 7, 7, 7, 8, 8, 8))
    while True:
        if not (drawn := _draw(rng, n)):
            continue
        W, value, f = drawn
        if not (
            _has_unique_answer(W, value, f) and _solution_steps(W, value) and _circular_order(W)
        ):
            continue
        # Renumber the nodes until W's checksum matches the seed, so no nearby seed gives this W.
        for _ in range(min(math.factorial(n), 3 * DISTINCT_SEEDS)):
            order = rng.sample(range(n), n)
            renamed = W[order][:, order]
            if (
                zlib.crc32(bytes(renamed.ravel().tolist())) % DISTINCT_SEEDS
                == seed % DISTINCT_SEEDS
            ):
                solution, circle = _solution_steps(renamed, value), _circular_order(renamed)
                if solution and circle:
                    return Problem(seed, renamed, value, f[order], *solution, circle)


def _draw(rng: random.Random, n: int) -> tuple[Matrix, int, Vector] | None:
    """Draw f, lambda and one or two edges, and then complete W. Return None if that fails.

    Each node gets one more edge, to a node nearer the cut. Its weight is chosen so that the
    node's row of L f = lambda f holds.
    """
    n_positive = rng.randint(2 if n < 7 else 3, n // 2)
    positive = sorted(rng.choices(range(1, 7), k=n_positive))
    if not (negative_parts := _ways_to_sum(sum(positive), n - n_positive)):
        return None
    f = positive + [-size for size in rng.choice(negative_parts)]
    value = rng.randint(1, 3)
    W = [[0] * n for _ in range(n)]
    for _ in range(rng.randint(1, 2)):
        i, j = rng.sample(range(n), 2)
        W[i][j] = W[j][i] = rng.randint(1, 4)
    for node in range(n - 1, 0, -1):  # row 0 then holds by itself, because f sums to 0
        missing_term = value * f[node] - sum(
            w * (f[node] - x) for w, x in zip(W[node], f, strict=True)
        )
        nearer_nodes = range(0 if node < n_positive else n_positive, node) or range(n_positive)
        fitting = [
            (other, weight)
            for other in nearer_nodes
            for weight in range(1, MAX_WEIGHT + 1 - W[node][other])
            if weight * (f[node] - f[other]) == missing_term
        ]
        if not fitting:
            return None
        other, weight = rng.choice(fitting)
        W[node][other] = W[other][node] = W[node][other] + weight
    return np.array(W), value, np.array(f) // math.gcd(*f)


@cache
def _ways_to_sum(total: int, count: int) -> list[tuple[int, ...]]:
    """All the ways to choose `count` numbers from 1 to 6 that add up to `total`."""
    return [way for way in combinations_with_replacement(range(1, 7), count) if sum(way) == total]


def _has_unique_answer(W: Matrix, value: int, f: Vector) -> bool:
    """Is value the second eigenvalue, well apart from the third, and f's split the one optimum?"""
    values = np.linalg.eigvalsh(laplacian(W))
    if abs(values[1] - value) > 1e-9 or values[2] < value + 0.25:
        return False
    optima = (best_partition(W, 2, objective).labels for objective in ("ratio_cut", "ncut"))
    return all(len(best) == 1 and same_partition(best[0], f > 0) for best in optima)


def _solution_steps(W: Matrix, value: int) -> tuple[tuple[int, ...], list[Step]] | None:
    """The fewest entries to give, so that the rest follow from equations with one unknown each."""
    n = len(W)
    has_term = laplacian(W) - value * np.eye(n) != 0
    equations: dict[int | None, set[int]] = {
        row: set(np.flatnonzero(has_term[row]).tolist()) for row in range(n)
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


def _circular_order(W: Matrix, order: tuple[int, ...] = (0,)) -> list[int] | None:
    """Place the nodes around a circle one by one, and backtrack as soon as two edges cross."""
    edges = [(a, b) for a, b in combinations(range(len(order)), 2) if W[order[a], order[b]]]
    if any(a < c < b < d for a, b in edges for c, d in edges):
        return None
    if len(order) == len(W):
        return list(order)
    rest = sorted(set(range(len(W))) - set(order), key=lambda node: -W[order[-1], node])
    return next(filter(None, (_circular_order(W, (*order, node)) for node in rest)), None)
