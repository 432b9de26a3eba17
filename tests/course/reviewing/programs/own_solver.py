"""Subspace iteration in place of an eigensolver."""

import numpy as np
from sklearn.cluster import KMeans


def program(W, k):
    d = W.sum(axis=1)
    N = W / np.sqrt(np.outer(d, d))
    Q = np.random.rand(len(W), k)
    for _ in range(60):
        Q = np.linalg.qr(Q + N @ Q)[0]
    return KMeans(k, n_init=2).fit_predict(Q / np.linalg.norm(Q, axis=1)[:, None])
