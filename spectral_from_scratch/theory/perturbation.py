"""How far the edges between clusters can move the eigenvectors from the clusters' indicators."""

import numpy as np

from ..stages.arrays import as_floats
from ..stages.degree import degrees, root_degrees
from ..stages.laplacians import laplacian
from ..support.limits import one_of
from ..support.types import GraphLike, LabelsLike
from .arguments import weights_and_partition
from .claim import Claim, Claims, round_off


def davis_kahan(W: GraphLike, labels: LabelsLike, objective: str = "ncut") -> Claims:
    """Davis and Kahan's bound: light cut edges and a wide gap keep U near the indicators.

    Without its cut edges, the graph would have the k scaled indicators H~ as eigenvectors of 0.
    Those edges add their own Laplacian, E. If theta is the largest angle between the span of H~
    and that of the first k eigenvectors, then sin theta <= |E H~| / lambda_(k+1), which is at
    most the usual |E| / lambda_(k+1). |M| is the most that M stretches a vector.
    Source: von Luxburg (2007), section 7.1.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    labels : n labels, one for each node
    objective : "ncut" or "ratio_cut"
        Whether the eigenvectors are those of L_sym, with E normalized like it, or of L.

    Returns
    -------
    Claims
        The sharper bound, then the usual one. A sine is at most 1, so a bound above 1 says nothing.
        If lambda_(k+1) is 0, both bounds are infinite.

    Examples
    --------
    >>> W = [[0, 5, 0, 0], [5, 0, 1, 0], [0, 1, 0, 5], [0, 0, 5, 0]]
    >>> sharper, usual = davis_kahan(W, [0, 0, 1, 1], "ratio_cut")
    >>> print(f"{sharper.left:.3f} <= {sharper.right:.3f} <= {usual.right:.3f}")
    0.099 <= 0.141 <= 0.200
    """
    one_of("objective", objective, ("ratio_cut", "ncut"))
    W, labels, H = weights_and_partition(W, labels)
    W = as_floats(W)
    root = root_degrees(degrees(W)) if objective == "ncut" else np.ones(len(W))
    np.fill_diagonal(W, 0)  # loops cancel in L, but a heavy one would add round-off
    M = laplacian(W) / root / root[:, None]
    E = laplacian(W * (labels[:, None] != labels)) / root / root[:, None]
    H = H * root[:, None]
    H /= H.max(axis=0)  # so that the squares in the next line cannot overflow
    H /= np.linalg.norm(H, axis=0)

    k, (values, vectors) = H.shape[1], np.linalg.eigh(M)
    # With k = n no eigenvector is left out, so there is no angle.
    sine = float(np.linalg.norm(vectors[:, k:].T @ H, 2)) if k < len(W) else 0.0
    gap, noise = values[k] if k < len(W) else np.inf, round_off(M)
    claims = []
    for name, change in (("E H~", E @ H), ("E", E)):
        bound = float(np.linalg.norm(change, 2) / gap) if gap > noise else np.inf
        statement = f"sin of the largest angle from H~ to U <= |{name}| / lambda_{k + 1}"
        claims.append(Claim(statement, sine, "<=", bound, noise / gap if gap > noise else 0))
    return Claims(claims)
