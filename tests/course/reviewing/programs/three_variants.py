"""All three Laplacians are solved and clustered, and one result is returned."""

import numpy as np
import scipy.linalg as la
from sklearn.cluster import KMeans


def all_three(W, k):
    D = np.diag(W.sum(axis=1))
    half = la.inv(la.sqrtm(D))
    results = {}
    for name, M in (("plain", D - W), ("sym", half @ (D - W) @ half), ("rw", la.inv(D) @ (D - W))):
        values, vectors = la.eig(M)
        U = np.real(vectors[:, np.argsort(values.real)[:k]])
        results[name] = KMeans(k, n_init=2).fit_predict(U)
    return results


def program(W, k):
    return all_three(W, k)["sym"]
