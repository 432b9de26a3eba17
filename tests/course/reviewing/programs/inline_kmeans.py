"""Everything in one function, k-means too, with a generator that has no seed."""

import numpy as np


def program(W, k):
    d = W.sum(axis=1)
    L = np.eye(len(W)) - W / np.sqrt(d[:, None] * d + 1e-10)
    U = np.linalg.eigh(L)[1][:, :k]
    T = U / (np.sqrt((U * U).sum(axis=1, keepdims=True)) + 1e-8)
    centers = T[np.random.default_rng().permutation(len(T))[:k]]
    for _ in range(20):
        labels = np.linalg.norm(T[:, None] - centers, axis=2).argmin(axis=1)
        for j in set(labels):
            centers[j] = T[labels == j].mean(axis=0)
    return labels
