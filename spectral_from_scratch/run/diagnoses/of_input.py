"""Input that probably does not mean what the caller thinks."""

import numpy as np

from ...inputs.arrays import stored_entries
from ...inputs.distances import NEIGHBOR_LISTS, equal_points, false_zeros
from ...large.clouds import cloud_of
from ...large.rows import Rows, SparseRows
from ...large.wide.forms import WIDE, widest_columns, working_form
from ...stages.arrays import Labels, Matrix, as_floats, divide_or_zero, first_rows
from ...stages.distances import power_of_two_scale
from ...stages.k_means import update_centers
from ...support.phrases import count
from ..graphs.build import is_small_and_full
from .checked_run import CheckedRun, Finding

SAMPLED_NODES = 40
SAMPLED_ROWS = 2000
WIDEST_COLUMNS = 50
DOMINANT = 10  # a column dominates if its spread is this many times that of the next
TIES_THAT_MATTER = 0.1  # as a share of the neighbour links between clusters


def distances_as_weights(run: CheckedRun) -> Finding | None:
    """Warn if W satisfies the triangle inequality, as distances do and weights almost never do."""
    if run.settings["source"] != "graph" or run.n < 4:
        return None
    sample = np.linspace(0, run.n - 1, min(run.n, SAMPLED_NODES)).astype(int)
    W = as_floats(run.steps["W"][np.ix_(sample, sample)])
    entries = np.sort(W[W > 0])
    if W.diagonal().any() or len(entries) < W.size / 2 or entries[-1] < 3 * entries[0]:
        return None
    if (np.diff(entries) > 1e-9 * entries[-1]).sum() < 2:  # two values fit too easily by chance
        return None
    shortest_detour = (W[:, :, None] + W[None, :, :]).min(axis=1)
    if (1.01 * shortest_detour < W).any():  # the slack allows for rounded distances
        return None
    farthest = sample[list(divmod(int(W.argmax()), len(W)))]
    return Finding(
        "W looks like distances: the triangle inequality holds although its entries span "
        f"{entries[-1] / entries[0]:.3g}-fold. A large weight means alike, so "
        f"{run.nodes(farthest)}, with {W.max():g}, are taken to be very close. "
        "If these are distances, use cluster_distances."
    )


def weights_as_points(run: CheckedRun) -> Finding | None:
    """Warn if X equals its transpose, as weights or distances do and points almost never do."""
    if run.settings["source"] != "points":
        return None
    X, names, columns = run.steps["X"], run.graph.names, run.graph.columns or ()
    if not len(X) == X.shape[1] > 2:
        return None
    if len(set(columns)) == len(X) and set(columns) == set(names):
        place = {name: j for j, name in enumerate(columns)}
        X = X.take([place[name] for name in names], axis=1)
    if not (np.allclose(X[0], X[:, 0], atol=0) and _is_symmetric(X)):
        return None
    if np.count_nonzero(stored_entries(X)) == np.count_nonzero(X.diagonal()):  # points on the axes
        return None
    return Finding(
        f"X is square and symmetric, as a matrix of weights or distances is, but its rows were "
        f"taken as points in {len(X):,} dimensions. If it holds weights, use cluster_graph (in the "
        'estimator, affinity="precomputed"). If it holds distances, use cluster_distances.'
    )


def _is_symmetric(X: Rows) -> bool:
    mirrored = X.T
    if isinstance(X, SparseRows) and not np.array_equal(X.nonzero(), mirrored.nonzero()):
        return False
    return np.allclose(stored_entries(X), stored_entries(mirrored), atol=0)


def zeros_for_missing_distances(run: CheckedRun) -> Finding | None:
    if run.settings["source"] != "distances":
        return None
    distances = run.steps["distances"]
    if not len(rows := false_zeros(distances)):
        return None
    pair = np.array([(distances[rows[0]] == 0).argmax(), rows[0]])
    zeros, pairs = (int((distances == 0).sum()) - run.n) // 2, run.n * (run.n - 1) // 2
    return Finding(
        f"The distance is 0 for {count(zeros, 'pair', of=pairs)}. That makes {run.nodes(pair)} "
        "the same point, yet they lie at other distances from the rest. Where 0 stands for "
        f'"not known", fill in the true distance. {NEIGHBOR_LISTS} That needs an array.'
    )


def equal_points_split(run: CheckedRun) -> Finding | None:
    """Warn if equal points are in different clusters. Only graph="auto" merges them."""
    if run.settings.get("n_distinct", run.n) >= run.n:
        return None
    if "distances" in run.steps:
        twins = equal_points(run.steps["distances"])
    else:
        X = run.steps.get("X_standardized", run.steps["X"])
        groups = cloud_of(working_form(X), run.settings["metric"]).groups()
        twins = first_rows(groups)[groups]
    if not len(split := np.flatnonzero(run.labels != run.labels[twins])):
        return None
    return Finding(
        f"Equal points were split: {run.nodes(np.array([twins[split[0]], split[0]]))} are the "
        f"same point, but are in different clusters. In all, {count(len(split), 'row')} went "
        "another way than the first copy, which is the one that predict follows. "
        'Use graph="auto", which makes equal points one node.'
    )


def dominant_column(run: CheckedRun) -> Finding | None:
    if run.settings["source"] != "points" or run.settings["standardize"] or run.k == 1:
        return None
    rows = slice(None, None, 1 + len(run.steps["X"]) // SAMPLED_ROWS)
    columns, X = _sampled(run.steps["X"], rows)
    scale = power_of_two_scale(X)
    X = X / scale
    spread = (X - X[0]).std(axis=0)
    if np.count_nonzero(spread) < 2:
        return None
    second, widest = np.argsort(spread)[-2:]
    if spread[widest] < DOMINANT * spread[second]:
        return None
    # A column may have a large spread just because the clusters lie far apart along it. Or a
    # column of small spread may have separated the clusters nevertheless. Neither is a fault.
    _, labels = np.unique(run.steps["labels"][rows], return_inverse=True)
    within = (X - update_centers(X, labels, labels.max() + 1)[labels]).std(axis=0)
    unexplained = np.where(spread > 0, divide_or_zero(within, spread), 1)
    others = np.arange(len(spread)) != widest
    if within[widest] < DOMINANT / 2 * within[others].max():
        return None
    if unexplained[others].min() < unexplained[widest]:
        return None
    column = columns[widest]
    name = repr(run.graph.columns[column]) if run.graph.columns else f"{column} (from 0)"
    return Finding(
        f"Column {name} swamps the others: its standard deviation is {spread[widest] * scale:.3g}, "
        f"and the next largest is {spread[second] * scale:.3g}, so the distances depend on little "
        "else. If the columns are in different units, use standardize=True."
    )


def _sampled(X: Rows, rows: slice) -> tuple[Labels, Matrix]:
    """The columns to look at, and a sample of X in them. Of very many, those of most spread."""
    if X.shape[1] < WIDE or (isinstance(X, np.ndarray) and is_small_and_full(X)):
        return np.arange(X.shape[1]), X[rows]
    if rows.step > 1:
        X = X.take(np.arange(len(X))[rows]) if isinstance(X, SparseRows) else X[rows]
    columns = widest_columns(X, WIDEST_COLUMNS)
    return columns, X[:, columns]


def ties_at_last_neighbor(run: CheckedRun) -> Finding | None:
    ties = run.graph.ties
    if ties is None or not len(ties):
        return None
    places, default_graph = run.settings["n_neighbors"], run.settings["graph"] == "auto"
    across = ties[run.labels[ties[:, 1]] != run.labels[ties[:, 2]], 0]
    linked = run.steps["neighbor_distances"] <= (run.settings["epsilon"] or np.inf)
    apart = run.labels[run.steps["neighbors"]] != run.labels[:, None]
    links_across = (linked & apart).sum(axis=1)
    if default_graph:  # a last neighbour is light, and matters only if the others split evenly
        across = across[np.abs(2 * links_across[across] - places) <= 1]
    doubtful = bool(len(across) > TIES_THAT_MATTER * links_across.sum()) and run.k < run.n
    if default_graph and not doubtful:
        return None
    found = (
        f"There is a tie for the last of the n_neighbors={places} places at "
        f"{run.nodes(across if doubtful else ties[:, 0])}. It goes to the lower index, so W "
        "depends on the order of the rows."
    )
    remedy = 'graph="gaussian" and graph="epsilon" treat equal distances alike.'
    if doubtful:
        return Finding(
            f"{found} The tied points are in different clusters, so the result may too. "
            f"Compare with another `n_neighbors`; {remedy}"
        )
    return Finding(f"{found} Other code may break it differently; {remedy}", doubtful=False)
