"""Ng, Jordan and Weiss, entry by entry."""

import math

import numpy as np
from numpy.linalg import eig
from sklearn.cluster import KMeans

SIGMA = 0.3


def apart(p, q):
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(p, q, strict=True)))


def program(points, k):
    n = len(points)
    A = np.zeros((n, n))
    for i in range(n):
        for j in range(n):
            if i != j:
                A[i, j] = math.exp(-(apart(points[i], points[j]) ** 2) / (2 * SIGMA**2))
    root = np.diag([sum(row) ** -0.5 for row in A])
    M = root @ A @ root
    values, vectors = eig(M)
    order = np.argsort(-values.real)
    Y = vectors.real[:, order[:k]]
    for i in range(n):
        length = np.linalg.norm(Y[i])
        for j in range(k):
            Y[i, j] /= length
    model = KMeans(n_clusters=k, n_init=2)
    model.fit(Y)
    return model.labels_
