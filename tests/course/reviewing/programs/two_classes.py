"""A dataclass and a k-means class, with points as columns and single precision."""

from dataclasses import dataclass

import numpy as np


class Lloyd:
    def __init__(self, k):
        self.k = k

    def fit(self, columns):
        low, high = columns.min(axis=1), columns.max(axis=1)
        centers = np.random.uniform(low, high, (self.k, len(low)))
        for _ in range(25):
            self.labels_ = np.array([np.sum((columns.T - c) ** 2, 1) for c in centers]).argmin(0)
            centers = [columns[:, self.labels_ == j].mean(axis=1) for j in range(self.k)]
        return self


@dataclass
class Spectral:
    k: int
    width: float = 25.0

    def __call__(self, columns):
        gaps = columns[:, :, None] - columns[:, None, :]
        K = np.exp(-np.einsum("aij,aij->ij", gaps, gaps) / self.width**2).astype(np.float32)
        vectors = np.linalg.eigh(np.diag(K.sum(0)) - K)[1]
        return Lloyd(self.k).fit(vectors.T[: self.k]).labels_ + 1


def program(X, k):
    return Spectral(k)(X.T)
