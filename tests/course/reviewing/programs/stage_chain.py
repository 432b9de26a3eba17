"""One function a stage, and a k-means of its own that never ends once a cluster is empty."""

import numpy as np


def neighbor_graph(X, m):
    W = np.zeros((len(X), len(X)))
    for i, x in enumerate(X):
        lengths = np.linalg.norm(X - x, axis=1)
        for j in np.argsort(lengths)[1 : m + 1]:
            W[i, j] = W[j, i] = np.exp(-(lengths[j] ** 2))
    return W


def random_walk(W):
    d = W.sum(axis=1)
    return np.eye(len(W)) - W / d[:, None]


def embed(L, k):
    values, vectors = np.linalg.eig(L)
    return vectors[:, values.argsort()[:k]].real


def k_means(Y, k):
    centers = Y[np.random.choice(len(Y), k, replace=False)]
    while True:
        labels = ((Y[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        moved = np.array([Y[labels == j].mean(axis=0) for j in range(k)])
        if (moved == centers).all():
            return labels
        centers = moved


def program(X, k):
    return k_means(embed(random_walk(neighbor_graph(X, 8)), k), k)
