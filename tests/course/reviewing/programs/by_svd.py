"""Local scales, and singular vectors."""

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist, squareform


def program(X, k):
    distances = squareform(pdist(X))
    scale = np.sort(distances)[:, 7]
    S = np.exp(-(distances**2) / np.outer(scale, scale))
    np.fill_diagonal(S, 0)
    d = S.sum(1)
    left, _, _ = np.linalg.svd(S / np.sqrt(np.outer(d, d)))
    Y = left[:, :k] / np.linalg.norm(left[:, :k], axis=1, keepdims=True)
    return kmeans2(Y, k, minit="++")[1]
