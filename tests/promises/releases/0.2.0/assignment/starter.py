"""Fill in each function. handout.md has the rules; self_check.py marks your work."""

import numpy as np  # noqa: F401


def knn_graph(distances, n_neighbors):
    """Each point chooses the n_neighbors other points nearest to it; there are no ties.
    Return the n x n matrix W, in which W[i, j] is 1 if either of i and j chose the
    other, and 0 if neither did.
    """
    raise NotImplementedError


def getLaplacian(W):
    """Return the n x n matrix L = D - W, where D has the degrees (the total weight of
    each node's edges) on its diagonal.
    """
    raise NotImplementedError


def ncut(W, labels):
    """Return the mean, over the two or more clusters A, of W(A, rest) / vol(A). W(A,
    rest) is the total weight of the edges that leave A, and vol(A) is the sum of the
    degrees of the nodes in A.
    """
    raise NotImplementedError


def spectral_clustering(W, k):
    """Return n labels that put the nodes in k clusters, for k of 2 or more, under any
    names. Use any standard method: take the eigenvectors of the k smallest eigenvalues
    of L, L_sym or L_rw, and cluster their rows. Each graph has k evident groups, on
    which all these methods agree. One start of k-means is enough: after an unlucky
    start, even one that leaves a cluster empty, your function is called again.
    """
    raise NotImplementedError
