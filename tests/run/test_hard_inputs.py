"""Inputs that other spectral clustering code gets wrong, on both solvers where that matters."""

import tracemalloc

import numpy as np
import pytest

import spectral_from_scratch as sfs

LINE = np.array([0, 1, 2, 10, 11, 12])
HALVES = [0, 0, 0, 1, 1, 1]
METHODS = ["ratio_cut", "ncut", "njw", "lsym"]
both_solvers = pytest.mark.parametrize("solver", ["dense", "iterative"])


def triangles(m, seed=None):
    """m separate triangles, and which one each node is in."""
    truth = np.repeat(np.arange(m), 3)
    if seed is not None:
        truth = np.random.default_rng(seed).permutation(truth)
    return (truth[:, None] == truth) - np.eye(3 * m, dtype=int), truth


def agree(truth, trace):
    return sfs.adjusted_rand_index(truth, trace.labels) == 1


@both_solvers
@pytest.mark.parametrize("graph", ["auto", "knn", "gaussian", "epsilon"])
@pytest.mark.parametrize("X", [LINE.tolist(), LINE + 1e10, LINE * 1e-170, LINE * 1e160])
def test_line_at_any_offset_and_scale(X, graph, solver):
    assert sfs.cluster_points(X, 2, graph=graph, solver=solver).labels.tolist() == HALVES


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32])
def test_narrow_types_do_not_wrap(dtype):
    X, W = LINE * 20, sfs.examples.seven_node() * 200
    np.testing.assert_array_equal(
        sfs.cluster_points(X.astype(dtype), 2).W, sfs.cluster_points(X * 1.0, 2).W
    )
    np.testing.assert_array_equal(sfs.cluster_graph(W.astype(dtype), 3).L, sfs.laplacian(W * 1.0))
    np.testing.assert_array_equal(sfs.laplacian(W.astype(dtype)), sfs.laplacian(W * 1.0))


def test_booleans_and_huge_integers_as_weights():
    W = sfs.examples.seven_node()
    expected = sfs.cluster_graph(W, 3)
    for same in (W.astype(bool), W.tolist(), W * 2**62):
        trace = sfs.cluster_graph(same, 3)
        assert agree(expected.labels, trace) and trace.ncut == pytest.approx(expected.ncut)


@both_solvers
def test_a_duplicate_is_a_neighbor_but_the_point_itself_is_not(solver):
    trace = sfs.cluster_points([0, 0, 5, 6], 2, graph="knn", n_neighbors=1, solver=solver)
    assert trace.neighbors.ravel().tolist() == [1, 0, 3, 2]
    assert not trace.W.diagonal().any()


@both_solvers
def test_default_graph_merges_equal_points(solver):
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    distinct = np.vstack([corners + shift for shift in ([0, 0], [10, 0], [0, 10])])
    order = np.random.default_rng(0).permutation(180)
    X, truth = np.repeat(distinct, 15, axis=0)[order], np.repeat([0, 1, 2], 60)[order]
    for trace in (
        sfs.cluster_points(X, 3, solver=solver),
        sfs.cluster_distances(sfs.pairwise_distances(X), 3, solver=solver),
    ):
        assert agree(truth, trace) and trace.W.shape == (12, 12) and len(trace.names) == 180
        assert (trace.kmeans.labels[trace.node_of_row] == trace.labels).all()


def test_starting_rows_are_the_callers_rows_when_points_are_merged():
    trace = sfs.cluster_points(np.repeat(LINE, 2), 2, init=[11, 0])
    assert trace.labels.tolist() == [1] * 6 + [0] * 6


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([3] * 5, 2, "1 distinct point among the 5"),
        ([1, 1, 2, 2], 3, "k=3 is more than the 2 distinct points among the 4"),
        (LINE, 0, "from 1 to 6.*it is 0"),
        (LINE, 7, "from 1 to 6.*it is 7"),
        (LINE, 2.5, "from 1 to 6.*it is 2.5"),
        (LINE, True, "whole number"),
        ([], 2, "0 rows"),
        ([[0, 1], [2, np.nan], [4, 5]], 2, "NaN at row 1, column 1"),
        ([[0, 1], [2, 3], [np.inf, 5]], 2, "inf at row 2, column 0"),
        ([[0, 1], [2, None], [4, 5]], 2, "row 1, column 1"),
        (np.ma.masked_equal(LINE, 2), 2, "row 2, column 0"),
        ([[0, 1], [2]], 2, "differ in length"),
        ([["a", 1], ["b", 2]], 2, "numbers only"),
        (LINE * 1j, 2, "Complex"),
        (np.zeros((4, 4, 3)), 2, "segment_image"),
        ("points.csv", 2, "read_points"),
    ],
)
def test_bad_points(X, k, message):
    with pytest.raises(ValueError, match=message):
        sfs.cluster_points(X, k)


@both_solvers
@pytest.mark.parametrize("method", [*METHODS, "regularized"])
def test_one_cluster_and_n_clusters(method, solver):
    W = sfs.examples.five_node()
    assert sfs.cluster_graph(W, 1, method=method, solver=solver).labels.tolist() == [0] * 5
    assert sfs.cluster_graph(W, 5, method=method, solver=solver).labels.tolist() == [0, 1, 2, 3, 4]
    assert sfs.cluster_points(LINE, 6, method=method, solver=solver).k == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"graph": "gaussian", "sigma": 1e-3}, "sigma=0.001 is too small.*neighbour is 1\\."),
        ({"graph": "knn", "sigma": 1e-300}, "sigma=1e-300 is too small.*neighbour is 1\\."),
        ({"graph": "epsilon", "epsilon": 1}, "epsilon=1.0 is too small.*neighbour is 1\\."),
        ({"graph": "knn", "n_neighbors": 6}, "at most 5"),
        ({"n_neighbors": 6}, "at most 5"),
        ({"graph": "knn", "symmetrize": "none"}, "symmetrize must be one of"),
        ({"graph": "gaussian", "sigma": -1}, "above 0"),
        ({"graph": "gaussian", "epsilon": 1}, 'epsilon would be ignored.*graph="epsilon"'),
        ({"graph": "gaussian", "n_neighbors": 2}, "n_neighbors would be ignored"),
        ({"sigma": 1}, "sigma would be ignored"),
        ({"tau": 1}, 'tau would be ignored.*method="regularized"'),
        ({"assign": "sign", "init": "random"}, "init would be ignored"),
        ({"init": [0, 3], "n_init": 5}, "n_init would be ignored"),
        ({"init": [0, 9]}, "rows from 0 to 5"),
        ({"init": [0, 1, 2]}, "2 row numbers"),
        ({"method": "Ncut"}, 'method must be one of "ratio_cut", "ncut"'),
        ({"metric": "cosine"}, "Row 0 of X is all zeros"),
        ({"names": "abc"}, "3 names for 6 rows"),
    ],
)
@both_solvers
def test_bad_options(options, message, solver):
    with pytest.raises(ValueError, match=message):
        sfs.cluster_points(LINE, 2, solver=solver, **options)


@pytest.mark.parametrize(
    ("W", "message"),
    [
        (np.ones((3, 2)), r"square.*\(3, 2\).*cluster_points"),
        ([[0, 1], [2, 0]], r"W\[1, 0\] = 2 but W\[0, 1\] = 1.*symmetrize"),
        ([[0, 1, -1], [1, 0, 1], [-1, 1, 0]], r"W\[0, 2\] = -1.*threshold_graph"),
        (sfs.laplacian(sfs.examples.five_node()), "looks like a Laplacian"),
        (sfs.symmetric_laplacian(sfs.examples.five_node()), "looks like a Laplacian"),
        ([[0, np.nan], [np.nan, 0]], "row 0, column 1"),
        ([[0, 1e308], [1e308, 0]], "overflow"),
        (np.zeros((0, 0)), "0 rows"),
    ],
)
def test_bad_weights(W, message):
    with pytest.raises(ValueError, match=message):
        sfs.cluster_graph(W, 2)


def test_similarities_given_as_distances():
    with pytest.raises(ValueError, match="cluster_graph"):
        sfs.cluster_distances(np.exp(-sfs.pairwise_distances(LINE)), 2)


def test_round_off_in_the_weights_passes():
    W = sfs.examples.seven_node() * 1.0
    W[0, 1] += 1e-9
    W[0, 2] = -1e-17
    trace = sfs.cluster_graph(W, 3)
    assert (trace.W == trace.W.T).all() and trace.W.min() == 0


@both_solvers
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_k_components_are_the_answer(method, scale, solver):
    for seed in range(4):
        W, truth = triangles(3, seed)
        trace = sfs.cluster_graph(W * scale, 3, method=method, solver=solver)
        assert agree(truth, trace) and not trace.notes


def test_components_overrule_kmeans_on_the_rays_of_l_sym():
    W = np.zeros((42, 42))
    W[0, 1:21] = W[21, 22:] = 1  # two stars: a hub lies far out along its component's ray
    trace = sfs.cluster_graph(W + W.T, 2, method="lsym", init=[0, 1])
    assert trace.labels.tolist() == [0] * 21 + [1] * 21 != trace.kmeans.labels.tolist()
    assert trace.settings["labels_from"] == "components"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("options", [{"assign": "sign"}, {"assign": "sweep"}, {"drop_first": True}])
def test_two_triangles_by_one_eigenvector(method, options):
    for seed in range(6):
        W, truth = triangles(2, seed)
        trace = sfs.cluster_graph(W, 2, method=method, **options)
        assert agree(truth, trace) and trace.settings["labels_from"] != "components"


@both_solvers
@pytest.mark.parametrize("method", METHODS)
def test_two_triangles_and_an_isolated_node(method, solver):
    trace = sfs.cluster_graph(np.pad(triangles(2)[0], (0, 1)), 3, method=method, solver=solver)
    assert trace.labels.tolist() == [*HALVES, 2]
    assert np.isfinite(trace.embedding).all() and trace.ncut == 0


@both_solvers
def test_path_of_three(solver):
    trace = sfs.cluster_graph(sfs.examples.path_graph(3), 3, solver=solver)
    np.testing.assert_allclose(trace.eigenvalues, [0, 1, 2], atol=1e-9)
    np.testing.assert_allclose(trace.U[:, 0], 0.5)


@both_solvers
@pytest.mark.parametrize("method", ["ncut", "njw"])
def test_an_outlier_of_negligible_degree_follows_its_neighbors(method, solver):
    bulk = np.r_[np.linspace(0, 2, 20), np.linspace(6, 8, 20)]
    X = np.r_[bulk[:7], 30, bulk[7:], -25]  # their degrees are below 1e-100
    trace = sfs.cluster_points(X, 2, graph="gaussian", sigma=1, method=method, solver=solver)
    assert trace.labels.tolist() == (X > 4).tolist()


@pytest.mark.parametrize(
    ("options", "remedy"), [({"graph": "gaussian"}, "knn"), ({"solver": "dense"}, "iterative")]
)
def test_a_million_dense_points_are_refused_before_allocating(options, remedy):
    X = np.arange(1e6)
    tracemalloc.start()
    with pytest.raises(ValueError, match=f"GB of memory.*{remedy}"):
        sfs.cluster_points(X, 2, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * X.nbytes


@both_solvers
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("graph", ["knn", "gaussian"])
def test_local_sigma_by_its_formula(graph, metric, solver):
    X = sfs.examples.blobs(40)[0]
    options = {"graph": graph, "metric": metric, "solver": solver}
    trace = sfs.cluster_points(X, 1, sigma="local", **options)
    distances = sfs.pairwise_distances(X, metric=metric)
    expected = np.exp(-(distances**2) / np.outer(trace.scales, trace.scales)) - np.eye(40)
    if graph == "knn":
        expected *= sfs.knn_graph(distances, 10)
        np.testing.assert_allclose(sfs.knn_graph(distances, 10, sigma="local"), expected)
    else:
        np.testing.assert_allclose(sfs.gaussian_graph(distances, "local"), expected)
    np.testing.assert_allclose(np.asarray(trace.W), expected, atol=1e-8)


def test_standardize_ignores_units_and_constant_columns():
    X = sfs.examples.blobs(60)[0]
    trace = sfs.cluster_points(np.c_[X * [1e160, 1e-170], np.full(60, 0.1)], 3, standardize=True)
    expected = np.c_[(X - X.mean(axis=0)) / X.std(axis=0), np.zeros(60)]
    np.testing.assert_allclose(trace.X_standardized, expected, atol=1e-12)


@pytest.mark.parametrize("huge", [1e170, -1.79e308])
@pytest.mark.parametrize("size", [20, 300])
def test_a_row_that_would_wipe_out_the_other_distances_is_named(huge, size):
    X = np.r_[np.arange(size), 10 * size + np.arange(size)].astype(float)
    with_row = np.append(X, huge)
    model = sfs.SpectralClustering(2).fit(X)
    calls = sfs.pairwise_distances, model.predict, model.fit, lambda X: sfs.embed_points(X, 1)
    for call in *calls, lambda X: sfs.kmeans(X, 2), lambda X: sfs.cluster_points(X, 2):
        with pytest.raises(ValueError, match=f"at row {2 * size}, column 0"):
            call(with_row)
    labels = sfs.cluster_points(np.append(X, 1e130), 2).labels
    assert labels[:-1].tolist() == [0] * size + [1] * size


def test_columns_of_any_size_can_be_standardized():
    X = np.c_[[0, 1, 2, 10, 11, 12], np.array([0, 2, 1, 11, 10, 12]) * 1e170]
    assert sfs.cluster_points(X, 2, standardize=True).labels.tolist() == [0, 0, 0, 1, 1, 1]
    with pytest.raises(ValueError, match="at row 6"):
        sfs.cluster_points([*X, [-1.79e308, 0]], 2, standardize=True)


@pytest.mark.parametrize("method", ["modularity", "regularized"])
@pytest.mark.parametrize("heavy", [1e7, 1e9])
def test_one_heavy_edge_does_not_blur_the_other_eigenvalues(method, heavy):
    W = sfs.examples.planted_partition(402, 2, 0.1, 0.01, seed=1)[0].astype(float)
    W[0, 1] = W[1, 0] = heavy
    with pytest.warns(sfs.SpectralWarning, match="tiny"):
        found, dense = (sfs.cluster_graph(W, 3, method=method, solver=s) for s in ("auto", "dense"))
    center, last = int(method == "regularized"), len(found.eigenvalues)
    expected = dense.eigenvalues[:last] - center
    np.testing.assert_allclose(found.eigenvalues - center, expected, rtol=1e-4)
    assert found.solver_report.converged and len(found.notes) == len(dense.notes) == 1


@pytest.mark.parametrize("W", [[[0, -1], [-1, 0]], [[0, 1, -1], [1, 0, 2], [-1, 2, 0]]])
def test_a_stage_that_divides_by_degrees_names_a_negative_weight(W):
    labels = [0] + [1] * (len(W) - 1)
    for call in sfs.symmetric_laplacian, sfs.random_walk_laplacian, lambda W: sfs.ncut(W, labels):
        with pytest.raises(ValueError, match="Row 0 of W has the negative weight -1"):
            call(W)
    assert sfs.laplacian(W)[0, 1] == -W[0][1]


@pytest.mark.parametrize("width", [2, 200])
def test_centres_and_labels_must_fit_the_rows(width):
    with pytest.raises(ValueError, match=f"Y has {width} columns and the centres have 1"):
        sfs.assign_clusters(np.eye(3, width), [[0], [9]])
    for stray in 2, -1:
        with pytest.raises(ValueError, match=f"k = 2, a label cannot be {stray}"):
            sfs.update_centers(np.eye(4, width), [0, 0, 1, stray], 2)
