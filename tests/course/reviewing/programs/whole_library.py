"""Nothing of its own."""

from sklearn.cluster import SpectralClustering


def program(X, k):
    return SpectralClustering(k, gamma=10, n_init=2).fit_predict(X)
