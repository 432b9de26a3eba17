"""Built from the package's own stages."""

import spectral_from_scratch as sfs


def program(X, k):
    W = sfs.knn_graph(sfs.pairwise_distances(X), 10)
    _, U = sfs.smallest_eigenpairs(sfs.symmetric_laplacian(W), k)
    return sfs.kmeans(sfs.normalize_rows(U), k, n_init=2).labels
