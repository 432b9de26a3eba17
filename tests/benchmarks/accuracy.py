"""Accuracy with the true k and no tuning, beside scikit-learn and igraph, and how well we doubt.

    python tests/benchmarks/accuracy.py FOLDER     labelled files, at any depth
    python tests/benchmarks/accuracy.py            generated sets, and those inside scikit-learn

NAME.data holds a point a row, and NAME.labels its label; 0 marks noise, which is not scored.
NAME.edges holds pairs of nodes numbered from 0, and NAME.labels a label for every node.
"""

import argparse
import random
import time
import warnings
from pathlib import Path

import igraph
import numpy as np
from accuracy_sets import (
    OUTLIER_KINDS,
    blobs_with_outliers,
    bundled_sets,
    generated_networks,
    generated_sets,
)
from scipy import sparse
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.metrics import adjusted_rand_score

import spectral_from_scratch as sfs
from spectral_from_scratch.auto.gap import has_clear_gap
from spectral_from_scratch.methods import METHODS

POOR, GOOD = 0.75, 0.9


def score(truth, labels):
    """The adjusted Rand index on the points that are not noise."""
    return adjusted_rand_score(truth[truth > 0], np.asarray(labels)[truth > 0])


def both_methods(cluster, data, k):
    """The ncut run and the auto run, and the least seconds of each in three interleaved turns."""
    traces, seconds = {}, {"ncut": np.inf, "auto": np.inf}
    for method in 3 * [*seconds]:
        start = time.perf_counter()
        traces[method] = cluster(data, k, method=method)
        seconds[method] = min(seconds[method], time.perf_counter() - start)
    return traces["ncut"], traces["auto"], seconds


def doubts(trace):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", sfs.SpectralWarning)
        trace.with_k(trace.k)
    warned = any(each.category is sfs.SpectralWarning for each in caught)
    clear = has_clear_gap(trace.k, trace, METHODS["ncut"])
    return {"warned": warned, "clear gap": clear, "unstable": sfs.stability(trace).doubtful}


def point_row(X, truth):
    k = len(set(truth[truth > 0]))
    ncut, auto, seconds = both_methods(sfs.cluster_points, X, k)
    rivals = {
        # The default solver can take many minutes when nearly all of the weights underflow.
        "sklearn": SpectralClustering(k, random_state=0, eigen_solver="lobpcg"),
        "sk 10nn": SpectralClustering(k, random_state=0, affinity="nearest_neighbors"),
        "k-means": KMeans(k, n_init=10, random_state=0),
    }
    row = {"ncut": score(truth, ncut.labels), "auto": score(truth, auto.labels)}
    row |= {name: rival_score(model, X, truth) for name, model in rivals.items()}
    return row | {"k right": ncut.with_k("auto").k == k} | doubts(ncut), seconds


def rival_score(model, X, truth):
    """A run that fails is shown as nan, and left out of the mean."""
    try:
        return score(truth, model.fit_predict(X))
    except (ValueError, np.linalg.LinAlgError):
        return np.nan


def graph_row(W, truth):
    """Leiden chooses its own k. The leading-eigenvector method stops at k, or before."""
    k, truth = len(set(truth)), truth - truth.min() + 1
    ncut, auto, seconds = both_methods(sfs.cluster_graph, W, k)
    graph = igraph.Graph(len(truth), np.column_stack(sparse.triu(W).nonzero()).tolist())
    random.seed(0)  # igraph draws from Python's generator
    found = {
        "ncut": ncut.labels,
        "auto": auto.labels,
        "regularized": sfs.cluster_graph(W, k, method="regularized").labels,
        "sklearn": SpectralClustering(k, affinity="precomputed", random_state=0).fit_predict(W),
        "Leiden": graph.community_leiden("modularity", n_iterations=-1).membership,
    }
    row = {name: score(truth, labels) for name, labels in found.items()}
    try:
        row["leading"] = score(truth, graph.community_leading_eigenvector(k).membership)
    except igraph.InternalError:  # its eigensolver did not converge
        row["leading"] = np.nan
    return row | {"k right": auto.with_k("auto").k == k}, seconds


def read_weights(path, n):
    rows, cols = np.loadtxt(path, dtype=int, usecols=(0, 1), ndmin=2).T
    W = np.zeros((n, n))
    W[rows, cols] = W[cols, rows] = 1
    return sparse.csr_matrix(W)


def labelled_files(folder, suffix):
    for path in sorted(folder.rglob(f"*{suffix}"), key=lambda path: path.stem):
        truth = np.loadtxt(path.with_suffix(".labels"), dtype=int)
        data = np.loadtxt(path, ndmin=2) if suffix == ".data" else read_weights(path, len(truth))
        yield path.stem, data, truth


def print_line(name, cells):
    print(f"{name:<28}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_totals(name, rows):
    """The mean of each column of scores, and the count of each column of yes and no."""
    columns = zip(*(row.values() for row in rows), strict=True)
    cells = (sum(c) if isinstance(c[0], bool) else f"{np.nanmean(c):.3f}" for c in columns)
    print_line(f"{name}: {len(rows)}", cells)


def print_table(title, row_of, sets):
    rows, times = [], []
    for name, data, truth in sets:
        row, seconds = row_of(data, truth)
        if not rows:
            print()
            print_line(title, [*row, "auto/ncut"])
        rows.append(row)
        times.append([seconds["ncut"], seconds["auto"]])
        cells = [("no", "yes")[x] if isinstance(x, bool) else f"{x:.3f}" for x in row.values()]
        print_line(name, [*cells, f"{seconds['auto'] / seconds['ncut']:.1f}"])
    print_totals("all", rows)
    print_totals("first, third, ...", rows[::2])
    print_totals("second, fourth, ...", rows[1::2])
    for part, name in (rows, ""), (rows[1::2], ", second..."):
        print_totals(f"ncut < {POOR}{name}", [row for row in part if row["ncut"] < POOR])
        print_totals(f"ncut >= {GOOD}{name}", [row for row in part if row["ncut"] >= GOOD])
    ncut, auto = np.sum(times, axis=0)
    print(f'In all, method="auto" took {auto / ncut:.1f} times as long as "ncut".')


def print_outliers(rng, draws=100):
    print(f"\nThree blobs and six far outliers: draws of {draws} with an index above 0.9")
    for kind in OUTLIER_KINDS:
        sets = (blobs_with_outliers(kind, rng) for _ in range(draws))
        right = sum(score(truth, sfs.cluster_points(X, 3).labels) > 0.9 for X, truth in sets)
        print(f"{kind:<24}{right:>14}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=100, help="for the generated sets")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    if args.folder is None:
        rng = np.random.default_rng(args.seed)
        print_table("Generated", point_row, generated_sets(rng))
        print_table("Bundled", point_row, bundled_sets())
        print_outliers(rng)
        print_table("Generated networks", graph_row, generated_networks(rng))
        return
    try:
        points, graphs = (list(labelled_files(args.folder, end)) for end in (".data", ".edges"))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not points and not graphs:
        parser.error(f"{args.folder} holds no NAME.data or NAME.edges file.")
    if points:
        print_table("Points", point_row, points)
    if graphs:
        print_table("Graphs", graph_row, graphs)


if __name__ == "__main__":
    main()
