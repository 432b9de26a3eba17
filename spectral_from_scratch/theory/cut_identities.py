"""RatioCut and Ncut written in other ways. Each identity needs the convention "sum"."""

import numpy as np

from ..stages.arrays import Matrix, Number, Vector, divide_or_zero
from ..stages.cuts import ncut, ratio_cut
from ..stages.degree import degree_matrix, degrees
from ..stages.kernel_kmeans import center_distances, mean_shares
from ..stages.laplacians import laplacian
from ..support.types import GraphLike, LabelsLike
from .arguments import weights_and_partition
from .claim import Claim, round_off


def ratio_cut_trace(W: GraphLike, labels: LabelsLike) -> Claim:
    """RatioCut is a trace, once each column of H is scaled to length 1.

    Source: von Luxburg (2007), section 5.2.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    labels : n labels, one for each node

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> ratio_cut_trace([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    RatioCut = Tr(H~^T L H~), where H~ = H (H^T H)^(-1/2)
      1.5 = 1.5: holds
    """
    W, labels, H = weights_and_partition(W, labels)
    statement = "RatioCut = Tr(H~^T L H~), where H~ = H (H^T H)^(-1/2)"
    trace = _scaled_trace(W, H, H.sum(axis=0))
    return Claim(statement, ratio_cut(W, labels), "=", trace, round_off(degrees(W).sum()))


def ncut_trace(W: GraphLike, labels: LabelsLike) -> Claim:
    """Ncut is the same trace, with each column of H scaled by its cluster's volume instead.

    A cluster of volume 0 adds 0.
    Source: von Luxburg (2007), section 5.3.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    labels : n labels, one for each node

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> ncut_trace([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    Ncut = Tr(H~^T L H~), where H~ = H (H^T D H)^(-1/2)
      1.2 = 1.2: holds
    """
    W, labels, H = weights_and_partition(W, labels)
    statement = "Ncut = Tr(H~^T L H~), where H~ = H (H^T D H)^(-1/2)"
    trace = _scaled_trace(W, H, degrees(W) @ H)
    return Claim(statement, ncut(W, labels), "=", trace, round_off(H.shape[1]))


def ncut_random_walk(W: GraphLike, labels: LabelsLike) -> Claim:
    """Ncut adds up, over the clusters, the chance that a walker in one leaves it in one step.

    The walker steps along an edge in proportion to its weight, and starts at a node in proportion
    to its degree, the distribution that stepping leaves unchanged. It is never in a cluster of
    volume 0, whose term counts as 0.
    Source: von Luxburg (2007), section 6.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    labels : n labels, one for each node

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> ncut_random_walk([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    Ncut = the sum over clusters A of P(the next step leaves A | the walker is in A)
      1.2 = 1.2: holds
    """
    W, labels, H = weights_and_partition(W, labels)
    d = degrees(W)
    if not d.any():
        raise ValueError("This graph has no edges, so there is no random walk. Add an edge.")
    start, step = d / d.sum(), divide_or_zero(W, d[:, None])
    leaves = (step @ (1 - H)) * H  # [i, A]: the chance to step out of A from its node i
    chances = divide_or_zero(start @ leaves, start @ H)
    statement = "Ncut = the sum over clusters A of P(the next step leaves A | the walker is in A)"
    return Claim(statement, ncut(W, labels), "=", chances.sum(), round_off(H.shape[1]))


def ncut_kernel_kmeans(W: GraphLike, labels: LabelsLike) -> Claim:
    """With K = D^-1 + D^-1 W D^-1 and the degrees as weights, kernel k-means minimizes Ncut.

    Its inertia is Ncut plus a number that is the same for all partitions into k clusters. The term
    D^-1 only adds to that number, and it keeps K free of negative eigenvalues. But it also
    ties each node to its own cluster, so on a sparse graph kernel_kmeans may hardly move.
    Source: Dhillon, Guan and Kulis (2004).

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes, with no isolated node
    labels : n labels, one for each node

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> ncut_kernel_kmeans([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    The inertia of kernel k-means = Ncut + n - 2k + Tr(D^-1 W)
      0.2 = 0.2: holds
    """
    W, labels, H = weights_and_partition(W, labels)
    d, (n, k) = degrees(W), H.shape
    if not d.all():
        raise ValueError(
            f"Node {np.argmin(d != 0)} (counting from 0) has no edge, so D has no inverse. "
            "Drop the isolated nodes from W and from the labels."
        )
    K = (degree_matrix(W) + W) / d[:, None] / d
    shares = mean_shares(labels, d, k)
    inertia = d @ center_distances(K, shares, K @ shares)[np.arange(n), labels]
    constant = n - 2 * k + (W.diagonal() / d).sum()
    statement = "The inertia of kernel k-means = Ncut + n - 2k + Tr(D^-1 W)"
    return Claim(statement, inertia, "=", ncut(W, labels) + constant, round_off(n))


def _scaled_trace(W: Matrix, H: Matrix, sizes: Vector) -> Number:
    """Tr(H~^T L H~). Each term has the factor 1 / sqrt(size) twice, so Fractions stay exact."""
    return divide_or_zero((H * (laplacian(W) @ H)).sum(axis=0), sizes).sum()
