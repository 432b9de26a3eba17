"""Weights that no textbook has, a shifted Laplacian, and labels that are words."""

import numpy as np
from sklearn.cluster import KMeans


def length(p, q):
    return np.sqrt(np.sum((p - q) ** 2))


def program(X, k):
    W = np.array([[1 / (1 + length(p, q) ** 4) for q in X] for p in X])
    L = -W
    L[np.diag_indices_from(L)] = W.sum(axis=1)
    values, vectors = np.linalg.eigh(L)
    found = KMeans(k, n_init=2).fit_predict(vectors[:, :k])
    return [f"cluster {label}" for label in found]
