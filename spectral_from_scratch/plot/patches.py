"""The part of a large graph that is laid out. Random nodes would have few edges between them."""

import numpy as np

from ..large.sparse import SparseMatrix, Weights
from ..stages.arrays import Labels, as_floats

MAX_LAID_OUT = 400


def patches(W: Weights, codes: Labels) -> Labels:
    """A connected patch of each cluster, grown from where it meets the others."""
    d, sizes = as_floats(W.sum(axis=1)), np.bincount(codes)
    largest_first = np.argsort(-sizes, kind="stable")
    priority = d / (d.max() or 1) + 2 * (W @ as_floats(codes != largest_first[0]) > 0)
    chosen: list[int] = []
    for code in largest_first[: MAX_LAID_OUT // 4]:
        quota = max(4, MAX_LAID_OUT * sizes[code] // len(W))
        patch = [int(np.where(codes == code, priority, -1).argmax())]
        for node in patch:  # a breadth-first search: the loop reaches the nodes that it adds
            near = (
                W.indices[W.indptr[node] : W.indptr[node + 1]]
                if isinstance(W, SparseMatrix)
                else np.flatnonzero(W[node])
            )
            priority[near] += 4  # the next patch should start next to this one
            near = near[(codes[near] == code) & ~np.isin(near, patch)]
            patch += near[np.argsort(-d[near], kind="stable")][: quota - len(patch)].tolist()
        chosen += patch
    return np.sort(chosen)
