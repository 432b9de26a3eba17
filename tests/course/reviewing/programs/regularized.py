"""Degrees with the mean degree added, and a Gaussian mixture for the labels."""

import numpy as np
from scipy.linalg import eigh as solve
from sklearn.mixture import GaussianMixture


def program(A, k):
    n, d = len(A), A.sum(1)
    scale = (d + d.mean()) ** -0.5
    _, top = solve(scale[:, None] * A * scale, subset_by_index=[n - k, n - 1])
    return GaussianMixture(k).fit_predict(top / np.linalg.norm(top, axis=1, keepdims=True))
