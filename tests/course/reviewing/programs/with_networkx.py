"""networkx builds the Laplacian."""

import networkx as nx
import scipy.sparse.linalg as sla
from sklearn.cluster import KMeans


def program(W, k):
    graph = nx.from_numpy_array(W)
    _, vectors = sla.eigs(nx.laplacian_matrix(graph), k=k, which="SR")
    return list(KMeans(k, n_init=2).fit(vectors.real).labels_)
