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
from ..graphs.build import suits_plain_stages
from .case import Case, Finding

SAMPLED_NODES = 40
SAMPLED_ROWS = 2000
WIDEST_COLUMNS = 50
DOMINANT = 10  # a column dominates if its spread is this many times that of the next
TIES_THAT_MATTER = 0.1  # as a share of the neighbour links between clusters


def distances_as_weights(case: Case) -> Finding | None:
    """Similarities of very different sizes almost never satisfy the triangle inequality."""
    if case.settings["source"] != "graph" or case.n < 4:
        return None
    sample = np.linspace(0, case.n - 1, min(case.n, SAMPLED_NODES)).astype(int)
    W = as_floats(case.steps["W"][np.ix_(sample, sample)])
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
        f"{case.nodes(farthest)}, with {W.max():g}, are taken to be very close. "
        "If these are distances, use cluster_distances."
    )


def weights_as_points(case: Case) -> Finding | None:
    """A table of points is almost never equal to its own transpose."""
    if case.settings["source"] != "points":
        return None
    X, names, columns = case.steps["X"], case.graph.names, case.graph.columns or ()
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


def zeros_for_missing_distances(case: Case) -> Finding | None:
    if case.settings["source"] != "distances":
        return None
    distances = case.steps["distances"]
    if not len(rows := false_zeros(distances)):
        return None
    pair = np.array([(distances[rows[0]] == 0).argmax(), rows[0]])
    zeros, pairs = (int((distances == 0).sum()) - case.n) // 2, case.n * (case.n - 1) // 2
    return Finding(
        f"The distance is 0 for {count(zeros, 'pair', of=pairs)}. That makes {case.nodes(pair)} "
        "the same point, yet they lie at other distances from the rest. Where 0 stands for "
        f'"not known", fill in the true distance. {NEIGHBOR_LISTS} That needs an array.'
    )


def equal_points_split(case: Case) -> Finding | None:
    """Only the default graph merges equal points. In the others, ties can separate them."""
    if case.settings.get("n_distinct", case.n) >= case.n:
        return None
    if "distances" in case.steps:
        twins = equal_points(case.steps["distances"])
    else:
        X = case.steps.get("X_standardized", case.steps["X"])
        groups = cloud_of(working_form(X), case.settings["metric"]).groups()
        twins = first_rows(groups)[groups]
    if not len(split := np.flatnonzero(case.labels != case.labels[twins])):
        return None
    return Finding(
        f"Equal points were split: {case.nodes(np.array([twins[split[0]], split[0]]))} are the "
        f"same point, but are in different clusters. In all, {count(len(split), 'row')} went "
        "another way than the first copy, which is the one that predict follows. "
        'Use graph="auto", which makes equal points one node.'
    )


def dominant_column(case: Case) -> Finding | None:
    if case.settings["source"] != "points" or case.settings["standardize"] or case.k == 1:
        return None
    rows = slice(None, None, 1 + len(case.steps["X"]) // SAMPLED_ROWS)
    columns, X = _sampled(case.steps["X"], rows)
    scale = power_of_two_scale(X)
    X = X / scale
    spread = (X - X[0]).std(axis=0)
    if np.count_nonzero(spread) < 2:
        return None
    second, widest = np.argsort(spread)[-2:]
    if spread[widest] < DOMINANT * spread[second]:
        return None
    # A column may be wide just because the clusters lie far apart along it, or the clusters may
    # have been told apart by a narrow column all the same. Neither is a fault.
    _, labels = np.unique(case.steps["labels"][rows], return_inverse=True)
    within = (X - update_centers(X, labels, labels.max() + 1)[labels]).std(axis=0)
    unexplained = np.where(spread > 0, divide_or_zero(within, spread), 1)
    others = np.arange(len(spread)) != widest
    if within[widest] < DOMINANT / 2 * within[others].max():
        return None
    if unexplained[others].min() < unexplained[widest]:
        return None
    column = columns[widest]
    name = repr(case.graph.columns[column]) if case.graph.columns else f"{column} (from 0)"
    return Finding(
        f"Column {name} swamps the others: its standard deviation is {spread[widest] * scale:.3g}, "
        f"and the next largest is {spread[second] * scale:.3g}, so the distances depend on little "
        "else. If the columns are in different units, use standardize=True."
    )


def _sampled(X: Rows, rows: slice) -> tuple[Labels, Matrix]:
    """The columns to look at, and a sample of X in them. Of very many, only the widest matter."""
    if X.shape[1] < WIDE or (isinstance(X, np.ndarray) and suits_plain_stages(X)):
        return np.arange(X.shape[1]), X[rows]
    if rows.step > 1:
        X = X.take(np.arange(len(X))[rows]) if isinstance(X, SparseRows) else X[rows]
    columns = widest_columns(X, WIDEST_COLUMNS)
    return columns, X[:, columns]


def ties_at_last_neighbor(case: Case) -> Finding | None:
    ties = case.graph.ties
    if ties is None or not len(ties):
        return None
    places, default_graph = case.settings["n_neighbors"], case.settings["graph"] == "auto"
    across = ties[case.labels[ties[:, 1]] != case.labels[ties[:, 2]], 0]
    linked = case.steps["neighbor_distances"] <= (case.settings["epsilon"] or np.inf)
    apart = case.labels[case.steps["neighbors"]] != case.labels[:, None]
    links_across = (linked & apart).sum(axis=1)
    if default_graph:  # its last neighbours weigh little, so they decide only a close case
        across = across[np.abs(2 * links_across[across] - places) <= 1]
    doubtful = bool(len(across) > TIES_THAT_MATTER * links_across.sum()) and case.k < case.n
    if default_graph and not doubtful:
        return None
    found = (
        f"There is a tie for the last of the n_neighbors={places} places at "
        f"{case.nodes(across if doubtful else ties[:, 0])}. It goes to the lower index, so W "
        "depends on the order of the rows."
    )
    remedy = 'graph="gaussian" and graph="epsilon" treat equal distances alike.'
    if doubtful:
        return Finding(
            f"{found} The tied points are in different clusters, so the result may too. "
            f"Compare with another `n_neighbors`; {remedy}"
        )
    return Finding(f"{found} Other code may break it differently; {remedy}", doubtful=False)
