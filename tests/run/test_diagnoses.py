"""Each diagnosis names its nodes, stays silent on a sound run, and has a remedy that works."""

import re

import numpy as np
import pytest
from oracles import pd

import spectral_from_scratch as sfs

LINE = [0, 1, 2, 10, 11, 12]
TRIANGLE = 1 - np.eye(3)
both_solvers = pytest.mark.parametrize("solver", ["dense", "iterative"])


def block_diag(*blocks):
    rows = [
        [A if i == j else np.zeros((len(A), len(B))) for j, B in enumerate(blocks)]
        for i, A in enumerate(blocks)
    ]
    return np.block(rows)


def doubted(message, cluster, *arguments, **options):
    with pytest.warns(sfs.SpectralWarning) as caught:
        trace = cluster(*arguments, **options)
    assert all(str(each.message) in trace.notes and each.filename == __file__ for each in caught)
    assert any(message in str(each.message) for each in caught), trace.notes
    return trace


@both_solvers
def test_more_components_than_clusters(solver):
    W = block_diag(TRIANGLE, 1 - np.eye(4), TRIANGLE)
    for seed in range(3):
        message = "3 components, of sizes 4, 3 and 3"
        trace = doubted(message, sfs.cluster_graph, W, 2, seed=seed, solver=solver)
        assert trace.labels.tolist() == [0, 0, 0, 1, 1, 1, 1, 0, 0, 0]
    assert "nodes 0, 1, 2, 7, 8 and 9" in trace.notes[0] and "Use k=3" in trace.notes[0]
    assert trace.with_k(3).notes == ()


@pytest.mark.parametrize("method", ["ncut", "regularized"])
def test_an_isolated_node(method):
    W, names = np.pad(sfs.examples.karate_club(), (0, 1)), [*range(34), "Loner"]
    doubted("node 'Loner'", sfs.cluster_graph, W, 2, names=names, method=method)
    kept = sfs.largest_component(W)
    assert sfs.cluster_graph(W[np.ix_(kept, kept)], 2, method=method).notes == ()


@both_solvers
def test_a_component_that_no_regularized_eigenvector_reaches(solver):
    W = block_diag(sfs.examples.planted_partition(60, 2)[0], 1 - np.eye(2))
    trace = doubted("nodes 60 and 61", sfs.cluster_graph, W, 2, method="regularized", solver=solver)
    assert not trace.embedding[60:].any()


@both_solvers
@pytest.mark.parametrize("W", [sfs.examples.cycle_graph(8), 1 - np.eye(6)])
def test_a_repeated_eigenvalue(W, solver):
    doubted("lambda_2 = lambda_3", sfs.cluster_graph, W, 2, solver=solver)


def test_the_k_offered_for_a_repeated_eigenvalue_has_a_gap():
    trace = doubted("Use k=3,", sfs.cluster_graph, sfs.examples.cycle_graph(9), 2)
    assert trace.with_k(3).notes == ()


def test_a_graph_held_together_by_negligible_weights():
    X = [0, 1, 2, 20, 21, 22, 40, 41, 42]
    doubted("0 to within round-off", sfs.cluster_points, X, 2, graph="gaussian", sigma=1)


def test_a_dangling_cluster_and_its_cure():
    W, truth = sfs.examples.planted_partition(200, 2, 0.3, 0.06)
    W = block_diag(W, sfs.examples.path_graph(4))
    W[0, 200] = W[200, 0] = 1
    trace = doubted("201, 202 and 203), dangling", sfs.cluster_graph, W, 2)
    assert 'leave them out, or use method="auto"' in trace.notes[0]
    without = sfs.cluster_graph(W[:201, :201], 2)
    for cured in (without, sfs.cluster_graph(W, 2, method="auto")):
        assert sfs.adjusted_rand_index(truth, cured.labels[:200]) == 1 and not cured.notes
    doubted('method="auto" without `assign`', sfs.cluster_graph, W, 2, assign="sweep")


def followed(trace, remedy, cluster, data):
    """The run that a note's first remedy of this form asks for, with the other options left out."""
    name, value = re.search(f'({remedy})="(\\w+)"', " ".join(trace.notes)).groups()
    return cluster(data, trace.k, **{name: value})


@pytest.mark.parametrize(
    ("example", "n"),
    [(sfs.examples.moons, 600), (sfs.examples.rings, 100), (sfs.examples.rings, 600)],
)
def test_eigenvectors_that_live_on_a_few_nodes(example, n):
    X, truth = example(n)
    trace = doubted("except at a few nodes", sfs.cluster_points, X, 2, method="regularized")
    for cluster, data in [(sfs.cluster_points, X), (sfs.cluster_graph, trace.W)]:
        assert sfs.adjusted_rand_index(truth, followed(trace, "method", cluster, data)) == 1


def test_such_eigenvectors_are_only_noted_where_they_did_no_harm(recwarn):
    outcomes = set()
    for seed in range(8):
        X, truth = sfs.examples.blobs(300, 0.5, seed=seed)
        recwarn.clear()
        trace = sfs.cluster_points(X, 3, method="regularized")
        assert "except at a few nodes" in trace.notes[0]
        outcomes.add((sfs.adjusted_rand_index(truth, trace) == 1, len(recwarn) > 0))
    assert outcomes == {(True, False), (False, True)}


def test_no_other_method_is_offered_where_auto_would_not_try_it():
    X = np.r_[sfs.examples.moons(400)[0], np.random.default_rng(0).normal(50, 0.02, (12, 2))]
    trace = doubted("tiny", sfs.cluster_points, X, 3)
    assert "method=" not in trace.notes[0]


@both_solvers
def test_stray_components_are_cured_by_auto(solver, recwarn):
    W, truth = sfs.examples.planted_partition(100, 2, 0.3, 0.03)
    for strays in ([1 - np.eye(2)], [1 - np.eye(2), np.zeros((5, 5))]):
        whole = block_diag(W, *strays)
        trace = sfs.cluster_graph(whole, 2, solver=solver)
        cured = followed(trace, "method", sfs.cluster_graph, whole)
        assert sfs.adjusted_rand_index(truth, cured.labels[:100]) == 1


@both_solvers
@pytest.mark.parametrize(
    ("graph", "message"), [("knn", "is in pieces"), ("gaussian", "is barely held together")]
)
def test_a_cluster_that_holds_two_far_groups(graph, message, solver):
    X = [6, 15, 18, 19, 21, 31, 45, 50, 51, 54]
    trace = doubted(message, sfs.cluster_points, X, 3, graph=graph, sigma=3, solver=solver)
    assert "nodes 1, 2, 3 and 4" in trace.notes[0] and "nodes 6, 7, 8 and 9" in trace.notes[0]
    assert trace.labels[1] == trace.labels[9] and 'method="auto"' in trace.notes[0]
    cured = sfs.cluster_points(X, 3, graph=graph, sigma=3, solver=solver, method="auto")
    assert cured.labels[1] != cured.labels[9]


@pytest.mark.parametrize("assign", ["sign", "sweep", "kmeans"])
def test_a_node_between_two_mirrored_sides(assign):
    W = sfs.examples.path_graph(5)
    doubted("Fiedler vector is 0 at node 2", sfs.cluster_graph, W, 2, assign=assign)
    assert sfs.cluster_graph(W, 3).notes == ()
    assert sfs.cluster_graph(sfs.examples.path_graph(6), 2, assign=assign).notes == ()


def test_a_zero_that_the_sweep_can_place():
    W = np.zeros((4, 4))
    W[0, 1:] = W[1:, 0] = [1, 1, 1]
    W[2, 3] = W[3, 2] = 1  # L has the Fiedler vector (0, -2, 1, 1)
    options = {"method": "ratio_cut"}
    doubted('assign="sweep"', sfs.cluster_graph, W, 2, assign="sign", **options)
    assert sfs.cluster_graph(W, 2, assign="sweep", **options).notes == ()


@both_solvers
def test_a_tie_warns_only_where_it_decides_the_result(solver):
    options = {"graph": "knn", "n_neighbors": 1, "solver": solver}
    doubted("places at node 2.", sfs.cluster_points, [0, 1, 5, 9, 10], 2, **options)
    harmless = sfs.cluster_points(LINE, 2, **options)
    assert "places at nodes 1 and 4." in harmless.notes[0]


def test_ties_in_ratings_do_not_worry_the_default_graph():
    truth = np.repeat([0, 1], 150)
    ratings = np.random.default_rng(0).normal(2 + 2 * truth[:, None], 1, (300, 6)).round()
    trace = sfs.cluster_points(ratings, 2)
    assert trace.notes == () and sfs.adjusted_rand_index(truth, trace.labels) > 0.9


def test_a_column_that_swamps_the_others():
    rng, truth = np.random.default_rng(0), np.repeat([0, 1], 60)
    people = pd.DataFrame({"income": rng.normal(5e4, 1e4, 120), "age": rng.normal(25 + 40 * truth)})
    doubted("Column 'income' swamps", sfs.cluster_points, people, 2)
    cured = sfs.cluster_points(people, 2, standardize=True)
    assert sfs.adjusted_rand_index(truth, cured.labels) == 1


def test_a_column_that_is_wide_because_the_clusters_are_apart_is_no_fault():
    X = np.random.default_rng(0).normal(size=(120, 2))
    X[60:, 0] += 100
    assert sfs.cluster_points(X, 2).notes == ()


@pytest.mark.parametrize("X", [LINE, sfs.examples.moons(100)[0]])
def test_distances_given_as_weights(X):
    distances = sfs.pairwise_distances(X)
    doubted("cluster_distances", sfs.cluster_graph, distances, 2)
    for sigma in distances.max() * np.array([0.1, 0.3, 0.6, 1, 5]):
        assert sfs.cluster_graph(sfs.gaussian_graph(distances, sigma), 1).notes == ()
    assert sfs.cluster_graph(1 - np.eye(8), 1).notes == ()


def test_kmeans_stopped_early():
    doubted("max_iter=1", sfs.cluster_graph, sfs.examples.seven_node(), 3, max_iter=1)


def test_a_doubtful_choice_of_k():
    trace = doubted(
        "in doubt", sfs.cluster_points, np.random.default_rng(0).random((200, 2)), "auto"
    )
    assert trace.k == trace.k_suggestion == trace.labels.max() + 1


@pytest.mark.parametrize("size", [1, 3])
def test_several_tiny_clusters_do_not_hide_each_other(size):
    W = block_diag(1 - np.eye(46), *[1 - np.eye(size)] * 4)
    hanging = np.arange(4), 46 + size * np.arange(4)
    W[hanging] = W[hanging[::-1]] = 1
    doubted("Clusters 1, 2, 3 and 4 are tiny", sfs.cluster_graph, W, 5)
