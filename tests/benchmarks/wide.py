"""Time runs on wide and sparse rows beside scikit-learn's, and print Markdown.

    python tests/benchmarks/wide.py                  # everything
    python tests/benchmarks/wide.py 768 kmeans       # the rows whose title holds one of these

Needs Linux and the `benchmark` extra. docs/speed.md gives the method, and shows the last table.
"""

import argparse
from functools import partial
from multiprocessing import Pool

from sklearn.cluster import KMeans, SpectralClustering
from speed import LOST, NEIGHBORS, Runner, fastest_right, header, is_wrong, repeat, row, start_ours
from wide_workloads import TOPICS, documents, embeddings

import spectral_from_scratch as sfs

WARM_UP_SHAPE = 100, 200
RUNS = [
    ("tf-idf", documents, 2_000, 20_000),
    ("tf-idf", documents, 6_000, 50_000),
    ("tf-idf", documents, 18_000, 100_000),
    ("dense", embeddings, 2_000, 768),
    ("dense", embeddings, 10_000, 768),
    ("dense", embeddings, 4_000, 4_096),
]
KMEANS = [
    ("kmeans, tf-idf", documents, 2_000, 20_000),
    ("kmeans, tf-idf", documents, 6_000, 50_000),
    ("kmeans, dense", embeddings, 10_000, 768),
    ("kmeans, dense", embeddings, 4_000, 4_096),
]
COLUMNS = "Ours, s", "Theirs, s", "Solver", "Ratio", "CPU ratio", "MB, ours / theirs"


def ours(graph, metric, X):
    options = {"n_neighbors": NEIGHBORS} if graph == "knn" else {}
    return sfs.cluster_points(X, TOPICS, graph=graph, metric=metric, **options).labels


def theirs(solver, X):
    """The rows have length 1, so their euclidean neighbours are their cosine neighbours too."""
    graph = {"affinity": "nearest_neighbors", "n_neighbors": NEIGHBORS + 1}
    return SpectralClustering(TOPICS, eigen_solver=solver, random_state=0, **graph).fit_predict(X)


def race_runs(problem, options):
    us = [
        start_ours(f"{name}, {metric}", partial(ours, graph, metric), *problem)
        for name, graph in [("default graph", "auto"), ("knn", "knn")]
        for metric in ("cosine", "euclidean")
    ]
    rivals, limit = [], options.limit
    for solver in ("lobpcg", "amg", "arpack"):
        rivals.append(rival := Runner(solver, partial(theirs, solver), *problem))
        rival.take_turn(limit)
        if rival.runs and not is_wrong(rival, us[-1]):
            limit = min(limit, LOST * rival.seconds + 0.3)
    them = fastest_right(rivals)
    for rival in rivals:
        if rival is not them:
            rival.stop()
    return us, them


def race_kmeans(problem, options):
    """Ten k-means++ starts on each side."""
    us = start_ours("10 starts", lambda X: sfs.kmeans(X, TOPICS, n_init=10).labels, *problem)
    them = Runner("KMeans", KMeans(TOPICS, n_init=10, random_state=0).fit_predict, *problem)
    them.take_turn(options.limit)
    return [us], fastest_right([them])


def compare(title, us, them, options):
    """Print a row for each of our calls, and return its ratio and its memory by its name."""
    if them is None:
        raise SystemExit(f"{title}: no run of scikit-learn's finished. Raise --limit.")
    repeat([*us, them], options)
    for runner in us:
        row(
            *(title, runner.name, f"{runner.seconds:.3g}", f"{them.seconds:.3g}", them.name),
            f"{runner.seconds / them.seconds:.2f}",
            f"{runner.cpu_seconds / them.cpu_seconds:.2f}",
            f"{runner.added_megabytes:.0f} / {them.added_megabytes:.0f}",
            f"{runner.ari:.3f} / {them.ari:.3f}",
        )
    return {
        runner.name: (runner.seconds / them.seconds, runner.added_megabytes, them.added_megabytes)
        for runner in us
    }


def summarize(results):
    """A row for each shape of data. A range covers both metrics."""
    header("Rows", "Default graph", "`knn`", "`kmeans`", "MB, ours / theirs")
    for title, calls in results.items():
        cells = []
        for call in ("default graph", "knn", "10 starts"):
            ratios = {round(calls[name][0], 2) for name in calls if name.startswith(call)}
            cells.append(" to ".join(f"{ratio:.2f}" for ratio in sorted(ratios)) or "-")
        memory = calls.get("default graph, cosine", ())[1:]
        row(title, *cells, " / ".join(f"{megabytes:,.0f}" for megabytes in memory) or "-")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", help="parts of the rows' titles")
    parser.add_argument("--turns", type=int, default=3, help="turns for each contestant (3)")
    parser.add_argument("--limit", type=float, default=60, help="seconds for a rival's run (60)")
    options = parser.parse_args()
    header("Rows", "Our call", *COLUMNS, "ARI, ours / theirs")
    results = {}
    for race, workloads in [(race_runs, RUNS), (race_kmeans, KMEANS)]:
        for name, make, n, d in workloads:
            title = f"{name}, {n:,} x {d:,}"
            if any(word in title for word in options.words or [""]):
                with Pool(1) as pool:  # memory freed here would hide what the contestants add
                    problem = make(*WARM_UP_SHAPE)[0], *pool.apply(make, (n, d))
                calls = compare(title, *race(problem, options), options)
                results.setdefault(title.removeprefix("kmeans, "), {}).update(calls)
    summarize(results)


if __name__ == "__main__":
    main()
