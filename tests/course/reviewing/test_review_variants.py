"""Programs put together at random from valid parts raise no alarm, and a slip in any is found."""

import random

import pytest

pytest.importorskip("sklearn")

import spectral_from_scratch as sfs

OPENING = """
import numpy as np, scipy.linalg as la
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import eigs, eigsh
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

def lloyd(Y, k):
    centers = Y[np.random.permutation(len(Y))[:k]]
    for _ in range(30):
        labels = ((Y[:, None] - centers) ** 2).sum(2).argmin(1)
        centers = np.array([Y[labels == j].mean(0) for j in range(k)])
    return labels

def program(X, k):
    n, I, m, s = len(X), np.eye(len(X)), {m}, {s}
    r = cdist(X, X)
    A = np.zeros((n, n))
    np.put_along_axis(A, r.argsort(1)[:, 1 : m + 1], 1, 1)
    G = np.exp(-(r**2) / (2 * s**2))
"""
GRAPHS = [
    *("G", "G - I", "np.exp(-(r / np.median(r)) ** 2)", "(r < s) * 1.0", "G * (r < 3 * s) - I"),
    *("A + A.T", "np.maximum(A, A.T)", "A * A.T", "G * (A + A.T) / 2", "G * (A + A.T > 0) + I"),
    "np.exp(-(r**2) / np.outer(*[np.sort(r)[:, m]] * 2))",
]
# Each leaves V with the eigenvectors that show the clusters first.
SOLVERS = [
    "V = np.linalg.eigh(D - W)[1]",
    "V = np.linalg.eigh(I - H @ W @ H)[1]",
    "V = H @ la.eigh(H @ (D - W) @ H)[1]",
    "V = la.eigh(D - W, D)[1]",
    "V = np.linalg.eigh(H @ W @ H)[1][:, ::-1]",
    "V = np.linalg.svd(H @ W @ H)[2].T",
    "V = np.linalg.svd(D - W)[0][:, ::-1]",
    "e, V = np.linalg.eig(I - H @ H @ W); V = V[:, e.argsort()].real",
    # In numpy 2.6, eig returns a complex array even for real eigenvalues, and KMeans refuses one.
    "e, V = np.linalg.eig(D - W); V = (V if e.imag.any() else V.real)[:, e.argsort()]",
    "e, V = la.eig(W, D); V = V[:, (-e.real).argsort()].real",
    "e, V = eigsh(D - W, k + 1, sigma=-0.01); V = V[:, e.argsort()]",
    "e, V = eigs(H @ W @ H, k + 1, which='LR'); V = V[:, (-e.real).argsort()].real",
]
COLUMNS = ["V[:, :k]", "V[:, 1:k]", "V[:, 1 : k + 1]"]
ROWS = ["U", "U / np.linalg.norm(U, axis=1)[:, None]"]
ROUNDINGS = [
    *("KMeans(k, n_init=1).fit(Y).labels_", "kmeans2(Y.real, k, minit='points')[1]"),
    *("lloyd(Y, k)", "globals()['lloyd'](Y + 0, k) + 1.0"),
]
SLIPS = [
    ("r = cdist(X, X)", "r = cdist(X[:, :2], X[:, :2])", "distances"),
    ("    D =", "    W = np.triu(W) + np.tril(W) / 2\n    D =", "W"),
    ("    D =", "    W = W * r\n    W = (W > 0) * r\n    D =", "W"),
    ("W.sum(1)", "W.sum(1) + np.arange(n) % 3", "D"),
    ("U = V", "U = V[np.r_[1:n, 0]]", "eigenvectors"),
    ("    Y =", "    U = V[:, k : k + 1]\n    Y =", "eigenvectors"),
    ("    return ", "    Y = Y[::-1]\n    return ", "embedding"),
    ("    return ", "    k = 4\n    return ", "labels"),
]


def drawn(seed):
    rng = random.Random(seed)
    numbers = {"m": rng.choice([4, 5, 7, 10, 15, 20]), "s": 10 ** rng.uniform(-1.7, 1.7)}
    return OPENING.format(**numbers), (
        f"    W = {rng.choice(GRAPHS)}\n"
        "    D = np.diag(W.sum(1))\n"
        "    H = np.diag(np.diag(D) ** -0.5)\n"
        f"    {rng.choice(SOLVERS)}\n"
        f"    U = {rng.choice(COLUMNS)}\n"
        f"    Y = {rng.choice(ROWS)}\n"
        f"    return {rng.choice(ROUNDINGS)}\n"
    )


def review(source):
    print(source[source.index("def program") :])
    namespace = {}
    exec(source, namespace)
    return sfs.review(namespace["program"], takes="points")


@pytest.mark.parametrize("seed", [*range(24), 402, 1027])  # with rows, and weights, that underflow
def test_a_valid_combination_passes(seed):
    assert review("".join(drawn(seed))).ok


@pytest.mark.parametrize("seed", [*range(16), 1015, 1071])  # where eig can go complex
def test_a_slip_is_placed_whatever_surrounds_it(seed):
    old, new, stage = SLIPS[seed % len(SLIPS)]
    opening, body = drawn(seed)
    parts = (opening, body.replace(old, new)) if old in body else (opening.replace(old, new), body)
    assert review("".join(parts)).stage == stage
