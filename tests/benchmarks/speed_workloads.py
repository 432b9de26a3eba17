"""The problems that speed.py times. All are generated from seed 0, or come with scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.sparse
from sklearn import datasets


class Workload(NamedTuple):
    name: str
    make: Callable  # n -> (points or W, true labels)
    n: int
    k: int
    graph: str = "knn"  # or "gaussian", or "given"
    gamma: float | None = None
    is_core: bool = True  # core workloads make up the geometric mean
    solver: str = "auto"

    @property
    def title(self):
        return f"{self.name}, n = {self.n:,}"


def moons(n, noise):
    return datasets.make_moons(n, noise=noise, random_state=0)


def blobs(n, d, sd):
    return datasets.make_blobs(n, n_features=d, centers=10, cluster_std=sd, random_state=0)


def digits(n):
    X, labels = datasets.load_digits(return_X_y=True)
    return X[:n], labels[:n]


def block_model(n, blocks=5, degree=15, inside=0.7):
    rng = np.random.default_rng(0)
    size, count = n // blocks, n * degree // 2
    rows = rng.integers(n, size=count)
    shifts = np.where(rng.random(count) < inside, 0, rng.integers(1, blocks, size=count))
    cols = (rows // size + shifts) % blocks * size + rng.integers(size, size=count)
    ends = np.array([rows, cols], dtype=np.int32)[:, rows != cols]
    A = scipy.sparse.coo_matrix((np.ones(ends.shape[1]), tuple(ends)), shape=(n, n))
    return (A + A.T).tocsr().sign(), np.arange(n) // size


def curve(n):
    """Three stretches of one winding curve in 50-D, joined by stretches with few points."""
    rng = np.random.default_rng(0)
    t = rng.normal(rng.integers(3, size=n), 0.2)
    X = np.sin(t[:, None] * rng.uniform(0.5, 3, 50) + rng.uniform(0, 2 * np.pi, 50))
    return X + rng.normal(0, 0.02, X.shape), np.rint(t).clip(0, 2).astype(int)


def ring_of_blobs(n):
    """Ten blobs in the plane, each touching the next."""
    angles = np.arange(10) * np.pi / 5
    centers = 10 * np.column_stack([np.cos(angles), np.sin(angles)])
    return datasets.make_blobs(n, centers=centers, cluster_std=1.0, random_state=0)


def picture(side=100):
    """A disc and a bar on a plain ground, with noise, as RGB bytes."""
    y, x = np.indices((side, side)) / side
    regions = np.where(np.hypot(x - 0.35, y - 0.4) < 0.22, 1, 2 * (x > 0.75))
    colors = np.array([[60, 90, 160], [200, 80, 60], [90, 170, 90]])[regions]
    noisy = np.random.default_rng(0).normal(colors, 12)
    return noisy.clip(0, 255).astype(np.uint8), regions.ravel()


def _sizes(name, make, sizes, k, *rest):
    return [Workload(name, make, n, k, *rest) for n in sizes]


apart, touching = partial(moons, noise=0.05), partial(moons, noise=0.1)
blobs_10, blobs_50 = partial(blobs, d=10, sd=3), partial(blobs, d=50, sd=7)

WORKLOADS = [
    *_sizes("moons, noise 0.05", apart, (200, 1_000, 10_000, 100_000), 2),
    *_sizes("moons, noise 0.1", touching, (200, 1_000, 10_000, 100_000), 2),
    Workload("digits", digits, 1_797, 10),
    *_sizes("10 blobs in 10-D", blobs_10, (2_000, 10_000, 30_000), 10),
    *_sizes("10 blobs in 50-D", blobs_50, (2_000, 10_000, 30_000), 10),
    *_sizes("block model", block_model, (10_000, 100_000), 5, "given"),
    *_sizes("Gaussian graph, moons", apart, (500, 2_000, 5_000), 2, "gaussian", 30),
    *_sizes("Gaussian graph, 10-D blobs", blobs_10, (500, 2_000, 5_000), 10, "gaussian", 0.02),
    Workload("10 blobs in 3-D", partial(blobs, d=3, sd=1), 30_000, 10, is_core=False),
    Workload("10 blobs in 5-D", partial(blobs, d=5, sd=2), 30_000, 10, is_core=False),
    Workload("curve in 50-D", curve, 30_000, 3, is_core=False),
    Workload("10 blobs in 2-D", ring_of_blobs, 100_000, 10, is_core=False),
    Workload("iterative, moons, noise 0.05", apart, 200, 2, is_core=False, solver="iterative"),
    Workload("iterative, moons, noise 0.1", touching, 200, 2, is_core=False, solver="iterative"),
]
