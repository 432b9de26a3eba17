"""Sparse from end to end."""

from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import eigsh
from sklearn.cluster import k_means
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize


def program(X, k):
    arrows = kneighbors_graph(X, 10, include_self=True)
    _, U = eigsh(laplacian(arrows.maximum(arrows.T), normed=True), k, which="SM")
    return k_means(normalize(U), k, n_init=2)[1]
