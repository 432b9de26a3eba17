"""It draws as it goes, and takes more neighbours than a small input has."""

import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial import KDTree
from sklearn.cluster import KMeans


def spectral(X, k, n_near=50):
    W = np.zeros((len(X), len(X)))
    for i, found in enumerate(KDTree(X).query(X, n_near + 1)[1]):
        W[i, found[1:]] = 1
    W = W + W.T
    values, vectors = np.linalg.eigh(np.diag(W.sum(1)) - W)
    labels = KMeans(k, n_init=2).fit_predict(vectors[:, :k])
    plt.plot(values[:10])
    plt.show()
    return labels, values


def program(X, k):
    return spectral(X, k)
