"""A class in scikit-learn's manner, which keeps every matrix as an attribute."""

import numpy as np
from scipy.linalg import eigh
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans


class ShiMalik:
    def __init__(self, n_clusters=2, gamma=40.0):
        self.n_clusters, self.gamma = n_clusters, gamma

    def fit(self, X):
        self.affinity_ = np.exp(-self.gamma * cdist(X, X, "sqeuclidean"))
        self.degrees_ = np.diag(self.affinity_.sum(axis=0))
        self.values_, self.vectors_ = eigh(self.degrees_ - self.affinity_, self.degrees_)
        self.embedding_ = self.vectors_[:, 1 : self.n_clusters]
        self.kmeans_ = KMeans(self.n_clusters, n_init=2).fit(self.embedding_)
        self.labels_ = self.kmeans_.predict(self.embedding_)
        return self


def program(X, k):
    return ShiMalik(k).fit(X).labels_
