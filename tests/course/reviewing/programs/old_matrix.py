"""np.matrix, where * is the product, and labels that are floats."""

import numpy as np
from scipy.cluster import vq


def program(adjacency, k):
    A = np.asmatrix(adjacency)
    D = np.asmatrix(np.diagflat(1 / np.sqrt(A.sum(axis=1))))
    L = np.identity(len(A)) - D * A * D
    values, vectors = np.linalg.eig(L)
    pairs = sorted(zip(values.real, range(len(A)), strict=True))
    features = np.asarray(D * vectors[:, [place for _, place in pairs[:k]]]).real
    book, _ = vq.kmeans(features, k, iter=3)
    return vq.vq(features, book)[0] * 1.0
