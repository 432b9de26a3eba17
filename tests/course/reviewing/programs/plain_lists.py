"""Lists of lists, and numpy only for the eigenvectors. It returns the members of each cluster."""

import math
import random

import numpy


def group(rows, k):
    centers = random.sample(rows, k)
    for _ in range(15):
        members = [[] for _ in centers]
        for i, row in enumerate(rows):
            members[min(range(k), key=lambda c: math.dist(row, centers[c]))].append(i)
        centers = [
            [sum(rows[i][a] for i in part) / len(part) for a in range(len(rows[0]))]
            for part in members
        ]
    return members


def program(X, k):
    points = X.tolist()
    W = [[int(0 < math.dist(p, q) < 12) for q in points] for p in points]
    L = [[sum(row) * (i == j) - w for j, w in enumerate(row)] for i, row in enumerate(W)]
    vectors = numpy.linalg.eigh(L)[1]
    return group([list(row[:k]) for row in vectors], k)
