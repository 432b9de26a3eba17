"""One vectorized function, after von Luxburg's unnormalized algorithm."""

import numpy as np
from sklearn.cluster import KMeans


def cluster(X, k, n_neighbors):
    n = len(X)
    distances = np.sqrt(((X[:, None] - X[None]) ** 2).sum(axis=2))
    nearest = np.argsort(distances, axis=1)[:, 1 : n_neighbors + 1]
    A = np.zeros((n, n))
    A[np.arange(n)[:, None], nearest] = 1
    W = (A + A.T) / 2
    D = np.diag(W.sum(axis=1))
    L = D - W
    values, vectors = np.linalg.eigh(L)
    U = vectors[:, :k]
    return KMeans(k, n_init=3).fit_predict(U)


def program(X, k):
    return cluster(X, k, 10)
