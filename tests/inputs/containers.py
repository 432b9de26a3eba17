"""One graph, one set of points and one labelling, in every container that the door takes."""

from types import SimpleNamespace

import numpy as np
from oracles import igraph, nx, pd, scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.large.sparse import SparseMatrix


def sample(n):
    """Whole numbers up to 120: each fits in int8, but its square and the sum of two do not."""
    rng = np.random.default_rng(n)
    labels = np.r_[0, 1, rng.permutation(n - 2) % 2]
    cells = rng.choice(40 * 40, n, replace=False)
    X = np.column_stack([cells // 40 + 60 * labels, cells % 40 + 50 * labels])
    inside = (labels[:, None] == labels) & (rng.random((n, n)) < 12 / n)
    W = np.triu(inside * rng.integers(70, 121, (n, n)), 1)
    W[np.arange(n - 1), np.arange(1, n)] += W.diagonal(1) == 0  # a path keeps it connected
    distances = np.ceil(sfs.pairwise_distances(X)).astype(int).clip(max=120)
    names = [f"n{i}" for i in rng.permutation(n)]
    return SimpleNamespace(W=W + W.T, X=X, distances=distances, labels=labels, names=names)


def in_halves(M, dtype):
    """Each entry is stored twice, which scipy reads as their sum."""
    rows, cols = (np.tile(each, 2) for each in M.nonzero())
    values = M[M.nonzero()]
    halves = np.r_[values // 2, values - values // 2].astype(dtype)
    return scipy.sparse.coo_matrix((halves, (rows, cols)), shape=M.shape)


def as_networkx(W, names, kind):
    return nx.relabel_nodes(nx.from_numpy_array(W, create_using=kind), dict(enumerate(names)))


def as_igraph(W, names):
    graph = igraph.Graph.Weighted_Adjacency(W.tolist(), mode="undirected")
    graph.vs["name"] = names
    return graph


def from_file(read, values, names, columns):
    pd.DataFrame(values, pd.Index(names, name="name"), columns).to_csv("data.csv")
    return read("data.csv", name_column="name")


ARRAYS = {
    "list": lambda M, names: M.tolist(),
    "int8": lambda M, names: M.astype(np.int8),
    "float32": lambda M, names: M.astype(np.float32),
}
TABLES = ARRAYS | {
    "uint8 in column order": lambda M, names: np.asfortranarray(M.astype(np.uint8)),
    "numpy matrix": lambda M, names: M.view(np.matrix),
    "frame": lambda M, names: pd.DataFrame(M.astype(np.int8)),
    "csr": lambda M, names: scipy.sparse.csr_array(M.astype(np.int8)),
    "coo with repeats": lambda M, names: in_halves(M, np.uint8),
}
POINTS = TABLES | {
    "named frame": lambda X, names: pd.DataFrame(X, names, ["x", "y"]).astype("Int8"),
    "read_points": lambda X, names: from_file(sfs.read_points, X, names, ["x", "y"]),
}
SQUARES = TABLES | {
    "named frame": lambda M, names: pd.DataFrame(M, names, names)[sorted(names)],
    "ours": lambda M, names: SparseMatrix.from_dense(M * 1.0),
}
GRAPHS = SQUARES | {
    "dok": lambda W, names: scipy.sparse.dok_matrix(W),
    "networkx": lambda W, names: as_networkx(W, names, nx.Graph),
    "networkx with arrows both ways": lambda W, names: as_networkx(W, names, nx.DiGraph),
    "igraph": as_igraph,
    "read_graph": lambda W, names: from_file(sfs.read_graph, W, names, names),
}
VECTORS = ARRAYS | {"Series": lambda f, names: pd.Series(f)}
BY_POSITION = {
    "list": lambda labels, names: labels.tolist(),
    "int8": lambda labels, names: labels.astype(np.int8),
    "uint8": lambda labels, names: labels.astype(np.uint8),
    "Series": lambda labels, names: pd.Series(labels),
    "trace": lambda labels, names: sfs.score_partition(np.eye(len(labels)), labels),
}
BY_NAME = {
    "named Series": lambda values, names: pd.Series(values, names).sort_index(),
    "dict": lambda values, names: dict(sorted(zip(names, values.tolist(), strict=True))),
}
