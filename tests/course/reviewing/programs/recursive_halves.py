"""Split by the sign of the second eigenvector, again and again, where lambda_2 is least."""

import numpy as np


def fiedler(W):
    values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
    return values[1], vectors[:, 1]


def program(W, k):
    labels = np.zeros(len(W), dtype=int)
    for new in range(1, k):
        parts = [np.flatnonzero(labels == old) for old in range(new)]
        options = [(*fiedler(W[np.ix_(p, p)]), p) for p in parts if len(p) > 1]
        _, f, nodes = min(options, key=lambda option: option[0])
        labels[nodes[f > 0]] = new
    return labels
