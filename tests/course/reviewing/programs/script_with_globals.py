"""A script that was indented into functions. It prints, and saves its result."""

import numpy as np
from sklearn import cluster

neighbours = 12


def build(data):
    global W
    squares = (data**2).sum(1)
    gaps = squares[:, None] + squares - 2 * data @ data.T
    rank = gaps.argsort(1).argsort(1)
    chosen = (rank > 0) & (rank <= neighbours)
    W = (chosen & chosen.T).astype(int)


def program(data, k):
    build(data)
    print("edges:", W.sum() // 2)
    lam, vec = np.linalg.eigh(np.diag(W.sum(0)) - W)
    result = cluster.KMeans(k, n_init=2).fit_predict(vec[:, 1 : k + 1])
    np.savetxt("labels.txt", result)
    return result
