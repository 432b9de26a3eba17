"""Time whole runs beside scikit-learn's, and print Markdown.

    python tests/benchmarks/speed.py                 # everything
    python tests/benchmarks/speed.py digits 50-D     # the rows whose title holds one of these
    python tests/benchmarks/speed.py jump million    # only these figures

Needs Linux and the `benchmark` extra. docs/speed.md gives the method.
"""

import argparse
import multiprocessing
import os
import platform
import resource
import statistics
import subprocess
import sys
import time
import warnings
from functools import partial

import numpy as np
import pyamg
import sklearn
from sklearn.cluster import SpectralClustering
from sklearn.metrics import adjusted_rand_score
from speed_workloads import WORKLOADS, Workload, blobs_50, picture, touching

import spectral_from_scratch as sfs

NEIGHBORS = 9  # scikit-learn counts the point itself, so it is given one more
WARM_UP_POINTS = 100
ARI_MARGIN = 0.02
LOST = 1.3  # a solver this many times slower than a right one is stopped
TURN_SECONDS = 0.25  # a quick run is repeated for this long in each turn
SOLVERS = {
    "amg": {"eigen_solver": "amg"},
    "amg 1e-7": {"eigen_solver": "amg", "eigen_tol": 1e-7},
    "lobpcg": {"eigen_solver": "lobpcg"},
    "arpack": {"eigen_solver": "arpack"},
}


def ours(workload, data):
    if workload.graph == "given":
        return sfs.cluster_graph(data, workload.k).labels
    options = {"n_neighbors": NEIGHBORS} if workload.graph == "knn" else {}
    if workload.graph == "gaussian":
        options = {"sigma": (2 * workload.gamma) ** -0.5}
    options |= {"graph": workload.graph, "solver": workload.solver}
    return sfs.cluster_points(data, workload.k, **options).labels


def theirs(workload, solver, data):
    graph = {
        "knn": {"affinity": "nearest_neighbors", "n_neighbors": NEIGHBORS + 1},
        "gaussian": {"affinity": "rbf", "gamma": workload.gamma},
        "given": {"affinity": "precomputed"},
    }[workload.graph]
    model = SpectralClustering(workload.k, random_state=0, **graph, **SOLVERS[solver])
    return model.fit_predict(data)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def serve(pipe, run, warm_up, data, truth):
    """In a child process: each time that the parent asks, time one run."""
    warnings.simplefilter("ignore")
    try:
        run(warm_up)  # pays for lazy imports
        before = peak_megabytes()
        pipe.send(None)
        while pipe.recv():
            wall, cpu = time.perf_counter(), time.process_time()
            labels = run(data)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            peak = peak_megabytes()
            pipe.send(None)  # scoring does not count against the time limit
            pipe.send((wall, cpu, peak - before, peak, adjusted_rand_score(truth, labels)))
    except Exception as error:
        pipe.send(type(error).__name__)


class Runner:
    """One contestant in a process of its own, which can be stopped and has its own peak memory."""

    def __init__(self, name, run, warm_up, data, truth):
        self.name, self.runs, self.failure = name, [], None
        context = multiprocessing.get_context("fork")
        self.pipe, far_end = context.Pipe()
        arguments = (far_end, run, warm_up, data, truth)
        self.process = context.Process(target=serve, args=arguments, daemon=True)
        self.process.start()
        far_end.close()
        self._wait(60)

    def _wait(self, limit):
        try:
            self.failure = self.pipe.recv() if self.pipe.poll(limit) else f">{limit:.2g} s"
        except EOFError:
            self.failure = "crashed"
        if self.failure:
            self.stop()

    def take_turn(self, limit):
        started = time.perf_counter()
        while not self.failure and time.perf_counter() - started < TURN_SECONDS:
            self.pipe.send(True)
            self._wait(limit)
            if not self.failure:
                self.runs.append(self.pipe.recv())

    def stop(self):
        self.process.kill()
        self.process.join()

    seconds = property(lambda self: min(run[0] for run in self.runs))
    cpu_seconds = property(lambda self: min(run[1] for run in self.runs))
    added_megabytes = property(lambda self: self.runs[0][2])
    peak_megabytes = property(lambda self: self.runs[0][3])
    ari = property(lambda self: self.runs[0][4])

    def __str__(self):
        if not self.runs:
            return f"{self.name} {self.failure}"
        return f"{self.name} {self.seconds:.3g} s (ARI {self.ari:.2f})"


def start_ours(name, run, warm_up, data, truth):
    runner = Runner(name, run, warm_up, data, truth)
    runner.take_turn(600)
    if runner.failure:
        sys.exit(f"Our own run failed: {runner}")
    return runner


def repeat(runners, options):
    """Give the remaining turns, interleaved, so that a slow spell of the machine hits everyone."""
    for _ in range(options.turns - 1):
        for runner in runners:
            runner.take_turn(10 * runner.seconds + 5)
    for runner in runners:
        runner.stop()


def fastest_right(runners):
    """The fastest of those whose ARI is near the best of them, or None if none finished."""
    finished = [runner for runner in runners if runner.runs]
    best = max((runner.ari for runner in finished), default=0)
    right = [runner for runner in finished if runner.ari >= best - ARI_MARGIN]
    return min(right, key=lambda runner: runner.seconds, default=None)


def race(workload, options):
    """Returns our runners, the second one for the default call if it is timed, and theirs."""
    problem = (workload.make(WARM_UP_POINTS)[0], *workload.make(workload.n))
    us = [start_ours("ours", partial(ours, workload), *problem)]
    if workload.is_core and workload.graph == "knn":
        us.append(start_ours("default", partial(ours, workload._replace(graph="auto")), *problem))
    rivals, limit = {}, options.limit
    # The likely winner goes first, and sets the others' time limit. amg suits neighbour graphs.
    first = "amg" if workload.graph == "knn" else "lobpcg"
    for solver in sorted(SOLVERS, key=lambda solver: solver != first):
        if solver == "amg 1e-7" and not is_wrong(rivals["amg"], us[0]):
            continue  # plain amg was right or too slow, and a tighter tolerance only takes longer
        rival = rivals[solver] = Runner(solver, partial(theirs, workload, solver), *problem)
        rival.take_turn(limit)
        if rival.runs and not is_wrong(rival, us[0]):
            limit = min(limit, LOST * rival.seconds + 0.3)
    rivals = list(rivals.values())
    leader = fastest_right(rivals)
    close = [r for r in rivals if r.runs and not is_wrong(r, leader)]
    repeat([*us, *(r for r in close if r.seconds < LOST * leader.seconds)], options)
    for rival in rivals:
        rival.stop()
    return us, rivals


def is_wrong(runner, other):
    return bool(runner.runs) and runner.ari < other.ari - ARI_MARGIN


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def figure(what, value, unit=""):
    return what, f"{value:.3g}{unit}"


def compare(workloads, options):
    """Print the default call's table and that for equal graphs. Return the figures of both."""
    default, same = [], []
    for workload in workloads:
        print(f"timing {workload.title}", file=sys.stderr, flush=True)
        us, rivals = race(workload, options)
        same.append((workload, us[0], rivals))
        default += [(workload, runner, rivals) for runner in us[1:]]
    figures = table("The default call, against 10 neighbours", default, with_others=False)
    figures += table("The same graph on both sides", same, with_others=True)
    for workload, us, rivals in same:
        if workload.graph == "gaussian" and workload.n == 5_000 and (them := fastest_right(rivals)):
            share = us.added_megabytes / them.added_megabytes
            figures.append(figure(f"{workload.title}: our memory over theirs", share))
    return figures


def table(title, results, *, with_others):
    """Print a row for each workload, and return the mean and the largest of the core ratios."""
    if not results:
        return []
    header(
        *(title, "Ours, s", "Theirs, s", "Solver", "Ratio", "CPU ratio"),
        *("MB, ours / theirs", "ARI, ours / theirs", *["Other solvers"] * with_others),
    )
    ratios = []
    for workload, us, rivals in results:
        them = fastest_right(rivals)
        others = ["; ".join(str(rival) for rival in rivals if rival is not them)] * with_others
        if them is None:
            row(workload.title, f"{us.seconds:.3g}", *["-"] * 5, f"{us.ari:.3f} / -", *others)
            continue
        ratio = us.seconds / them.seconds
        row(
            *(workload.title, f"{us.seconds:.3g}", f"{them.seconds:.3g}", them.name),
            *(f"{ratio:.2f}", f"{us.cpu_seconds / them.cpu_seconds:.2f}"),
            f"{us.added_megabytes:.0f} / {them.added_megabytes:.0f}",
            f"{us.ari:.3f} / {them.ari:.3f}",
            *others,
        )
        if workload.is_core:
            ratios.append(ratio)
    if not ratios:
        return []
    mean = statistics.geometric_mean(ratios)
    return [
        figure(f"{title}: geometric mean of {len(ratios)} core ratios", mean),
        figure(f"{title}: the largest of them", max(ratios)),
    ]


def alone(name, make, n, k, graph):
    def run(X):  # the warm-up has fewer points than some runs have clusters
        return ours(Workload(name, make, n, k if len(X) == n else 2, graph), X)

    return start_ours(name, run, make(WARM_UP_POINTS)[0], *make(n))


def time_ratio(what, first, second):
    cpu = first.cpu_seconds / second.cpu_seconds
    return figure(what, first.seconds / second.seconds, f" (CPU {cpu:.3g})")


def jump(options):
    """Above k = n / 6, solver="auto" changes from the iterative solver to the dense one."""
    for name, make, graph in [("moons", touching, "auto"), ("blobs in 50-D", blobs_50, "knn")]:
        for n in (600, 1_800):
            below, above = (alone(name, make, n, k, graph) for k in (n // 6, n // 6 + 1))
            repeat([below, above], options)
            times = (
                f"k = {n // 6 + 1}, {above.seconds:.3g} s, over k = {n // 6}, {below.seconds:.3g} s"
            )
            yield time_ratio(f"{n:,} points, {name}, {graph}: {times}", above, below)


def million(options):
    """The peak is that of the whole process, with scikit-learn imported and the data loaded."""
    for graph in ("auto", "knn"):
        small, large = (alone(graph, touching, n, 2, graph) for n in (100_000, 1_000_000))
        repeat([small, large], options)
        what = f"A million points, {large}, over 100,000, {small}"
        yield time_ratio(what, large, small)
        what = f"A million points, {graph}: peak of the whole process"
        yield figure(what, large.peak_megabytes / 1e3, " GB")


def image(options):
    def segment(colors):
        return np.ravel(sfs.segment_image(colors, 3).labels)

    runner = start_ours("image", segment, picture(20)[0], *picture())
    repeat([runner], options)
    yield figure(f"Segmenting a 100 x 100 picture (ARI {runner.ari:.2f})", runner.seconds, " s")


def imports(options):
    """The best time of several new interpreters on each side."""
    code = "import time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
    times = {"import numpy": [], "from spectral_from_scratch import cluster_points": []}
    for _ in range(3 * options.turns):
        for module, seconds in times.items():
            seconds.append(
                float(subprocess.check_output([sys.executable, "-c", code.format(module)]))
            )
    base, whole = map(min, times.values())
    yield figure(f"Importing `cluster_points`, {whole:.3f} s, over numpy alone", whole / base)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    extras = [million, jump, image, imports]
    names = ", ".join(extra.__name__ for extra in extras)
    parser.add_argument("words", nargs="*", help=f"parts of workload titles, or: {names}")
    parser.add_argument("--turns", type=int, default=3, help="turns for each contestant (3)")
    parser.add_argument("--limit", type=float, default=20, help="seconds for a solver's run (20)")
    options = parser.parse_args()
    words = options.words or [""]
    workloads = [w for w in WORKLOADS if any(word in w.title for word in words)]
    extras = [extra for extra in extras if not options.words or extra.__name__ in words]
    if not workloads and not extras:
        parser.error("Nothing matches. The workloads: " + "; ".join(w.title for w in WORKLOADS))

    print(
        f"{len(os.sched_getaffinity(0))} {platform.machine()} cores, "
        f"OMP_NUM_THREADS {os.environ.get('OMP_NUM_THREADS', 'unset')}, "
        f"Python {platform.python_version()}, numpy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}, pyamg {pyamg.__version__}."
    )
    # The extras run first: a child's peak memory includes whatever this process has come to hold.
    others = []
    for extra in extras:
        print(f"timing {extra.__name__}", file=sys.stderr, flush=True)
        others += extra(options)
    if figures := compare(workloads, options) + others:
        header("Figure", "Measured")
    for cells in figures:
        row(*cells)


if __name__ == "__main__":
    main()
