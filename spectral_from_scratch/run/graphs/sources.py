"""A Graph from weights, from points or from distances."""

import numpy as np

from ...auto.graph import neighbor_count
from ...inputs.arrays import Square, Table, check_names
from ...inputs.distances import equal_points
from ...inputs.points import require_directions, to_standardize
from ...large.clouds import cloud_of
from ...large.neighbors.search import BYTES_PER_NEIGHBOR
from ...large.rows import Rows
from ...large.wide.forms import working_form
from ...stages.arrays import Labels, Matrix, first_rows, relabel
from ...stages.points import standardize
from ...support import limits
from ...support.progress import Report
from ...support.types import Names, Steps
from ..back_ends import DENSE_MATRICES, choose_solver
from ..options import Options
from .build import Graph, GraphBuilder
from .spaces import DistanceTable, Space, stored_for


def graph_of(data: Table | Square, options: Options, asked_names: object, report: Report) -> Graph:
    """Choose the solver, and make W in the form that it needs."""
    exact = options.source == "graph" and data.values.dtype == object
    solver = choose_solver(options, len(data.values), exact=exact)
    names = check_names(asked_names, data.names, len(data.values))
    if isinstance(data, Table):
        graph = graph_of_points(data, options, solver, names, report)
    elif options.source == "distances":
        graph = graph_of_distances(np.asarray(data.values), options, solver, names)
    else:
        settings = {**options.settings(), "solver": solver}
        graph = Graph({"W": stored_for(data.values, solver)}, settings, names)
    return graph._replace(settings={**graph.settings, **data.origin}, asked_solver=options.solver)


def data_of(steps: Steps, columns: Names | None = None) -> Table | Square:
    """What the caller gave, from the steps of a run."""
    if "X" in steps:
        return Table(steps["X"], columns=columns)
    if "distances" not in steps:
        return Square(steps["W"])
    nodes = steps.get("node_of_row", slice(None))
    return Square(steps["distances"][nodes][:, nodes])


def graph_of_points(
    table: Table, options: Options, solver: str, names: Names, report: Report
) -> Graph:
    """Standardize if asked, merge equal points for the default graph, and build W."""
    X, metric = table.values, options.metric
    steps: dict[str, Rows] = {"X": X}
    other_bytes = _graph_bytes(len(X), options, solver)
    if options.standardize:
        X = steps["X_standardized"] = standardize(to_standardize(X))
        other_bytes += 8 * X.size
    if metric == "cosine":
        require_directions(X, options.standardize)
    cloud = cloud_of(working_form(X, other_bytes), metric, report, options.epsilon)
    if _merges(groups := cloud.groups(), options):
        steps["node_of_row"], cloud = groups, cloud.take(first_rows(groups))
    space: Space = cloud
    if solver == "dense":
        steps["distances"] = distances = cloud.table()
        space = DistanceTable(distances)
    graph = _built(GraphBuilder(space, options, solver, groups), steps, names)
    return graph._replace(columns=table.columns)


def graph_of_distances(distances: Matrix, options: Options, solver: str, names: Names) -> Graph:
    """The same for points known only by their distances. Equal points are those at distance 0."""
    steps = {}
    groups = relabel(equal_points(distances))
    if _merges(groups, options):
        kept = first_rows(groups)
        steps["node_of_row"], distances = groups, distances[np.ix_(kept, kept)]
    steps["distances"] = distances
    return _built(GraphBuilder(DistanceTable(distances), options, solver, groups), steps, names)


def require_distinct(k: int | str, n_distinct: int, n: int) -> None:
    """Equal points cannot be told apart, so there must be at least k distinct ones."""
    if n_distinct == 1:
        raise ValueError(
            f"There is only 1 distinct point among the {n} given (n_samples={n}), so there is "
            "nothing to divide. Check that the right columns were given."
        )
    if isinstance(k, int) and k > n_distinct:
        raise ValueError(
            f"k={k} is more than the {n_distinct} distinct points among the {n} given. "
            f"Use a k of at most {n_distinct}."
        )


def _graph_bytes(n: int, options: Options, solver: str) -> float:
    """What the run will hold beside its points. An epsilon graph is guarded as it grows."""
    if solver == "dense" or options.graph == "gaussian":  # each has passed a guard of its own
        return 8 * n**2 * (DENSE_MATRICES if solver == "dense" else 1.25)
    k = 0 if options.k == "auto" else options.k
    limits.require_eigenvector_memory(n, k)
    vectors = limits.BYTES_PER_EIGENVECTOR_ENTRY * n * k
    if options.graph == "epsilon":
        return vectors
    listed = options.n_neighbors or (neighbor_count(n) if options.graph == "auto" else 10)
    total = vectors + BYTES_PER_NEIGHBOR * n * min(listed + 1, n)
    what = f"A graph of {n:,} points with {listed:,} neighbours each"
    limits.require_memory(total, what, "Lower `n_neighbors`, or cluster a sample of the points.")
    return total


def _merges(groups: Labels, options: Options) -> bool:
    """Whether equal points become one node."""
    n_distinct = int(groups.max()) + 1
    require_distinct(options.k, n_distinct, len(groups))
    if options.graph == "auto" and options.k != 1 and (options.n_vectors or 0) > n_distinct:
        raise ValueError(
            f"n_vectors={options.n_vectors} is more than the {n_distinct} distinct points, which "
            f"are the nodes of the default graph. Use at most {n_distinct}."
        )
    return options.graph == "auto" and n_distinct < len(groups)


def _built(builder: GraphBuilder, steps: Steps, names: Names) -> Graph:
    builder.build()
    settings = {**builder.options.settings(), "solver": builder.solver, **builder.chosen}
    settings |= {"n_distinct": len(builder.counts), "chosen": tuple(builder.chosen)}
    return Graph({**steps, **builder.steps}, settings | builder.constants, names, ties=builder.ties)
