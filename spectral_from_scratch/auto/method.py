"""method="auto": the candidates that it tries, and how it judges them.

In most graphs, the least Ncut often just cuts off a few nodes of low degree. There the highest
modularity wins, since small clusters add little to it. But graph="auto" has no such nodes, and
modularity would count against clusters of unequal size. There the least Ncut wins.
"""

from typing import NamedTuple

from ..stages.arrays import Vector

MOST_VECTORS = 30  # unless k is more. With many clusters, further ones cost time and add noise
DIFFUSION_TIME = 3
SAME_SCORE = 1e-9  # relative: a later candidate must win by more than round-off


class Candidate(NamedTuple):
    """One way to cluster the graph, and how it did."""

    method: str
    n_vectors: int
    diffusion_time: int = 0  # as in Method: it makes the later eigenvectors count less
    tau: float | None = None
    score: float = float("nan")
    localized: bool = False  # its eigenvectors are near 0 on most nodes, so it cannot win
    kept: bool = False


def vector_counts(k: int, n: int) -> list[int]:
    """k, 2k and 3k, but at most n / 2, since later eigenvectors vary quickly along edges.

    >>> vector_counts(2, 100), vector_counts(12, 1000), vector_counts(3, 13)
    ([2, 4, 6], [12, 24], [3, 6])
    """
    return [k, *(count for count in (2 * k, 3 * k) if count <= min(MOST_VECTORS, n / 2))]


def general_candidates(k: int, n: int) -> list[Candidate]:
    """For any graph but "auto". "njw" suits grids, and "regularized" suits uneven degrees."""
    regularized = [Candidate("regularized", each, DIFFUSION_TIME) for each in vector_counts(k, n)]
    return [Candidate("njw", k), *regularized]


def rival_to_ncut(k: int, n_vectors: int, eigenvalues: Vector) -> Candidate:
    """Rows of length 1, with a diffusion time that shrinks eigenvector k + 1 to about 1/e."""
    return Candidate("njw", n_vectors, max(1, round(1 / max(eigenvalues[k], 1e-12))))


def is_better(candidate: Candidate, best: Candidate, objective: str) -> bool:
    """`objective` is "modularity" or "ncut"."""
    gain = (
        candidate.score - best.score if objective == "modularity" else best.score - candidate.score
    )
    return not candidate.localized and gain > SAME_SCORE * abs(best.score)
