"""Laplacians, components, k-means and the sweep cut of large/ against the plain stages."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spectral_from_scratch as sfs
from spectral_from_scratch.large import laplacians as laplacian
from spectral_from_scratch.large import product, strips
from spectral_from_scratch.large.components import connected_components
from spectral_from_scratch.large.k_means import many_clusters
from spectral_from_scratch.large.k_means.many_rows import kmeans
from spectral_from_scratch.large.panels import Panels
from spectral_from_scratch.large.rounding import sweep_cut
from spectral_from_scratch.large.sparse import SparseMatrix
from spectral_from_scratch.stages import degree as plain_degree
from spectral_from_scratch.stages import k_means as plain_kmeans
from spectral_from_scratch.stages import laplacians as plain_laplacian
from spectral_from_scratch.stages.arrays import relabel

stored_both_ways = pytest.mark.parametrize("store", [np.asarray, SparseMatrix.from_dense])


def random_weights(seed, n, degree, orders=1):
    rng = np.random.default_rng(seed)
    A = np.triu((rng.random((n, n)) < degree / n) * 10 ** rng.uniform(-orders, 0, (n, n)))
    return A + A.T


@stored_both_ways
def test_laplacians(store):
    W = random_weights(0, 60, 2) + np.diag(np.arange(60) == 5)
    assert (W.sum(axis=1) == 0).any()
    for name in ("laplacian", "symmetric_laplacian", "random_walk_laplacian"):
        expected = getattr(plain_laplacian, name)(W)
        assert_allclose(getattr(laplacian, name)(store(W)).toarray(), expected, atol=1e-14)
    expected = plain_laplacian.regularized_laplacian(W, 0.3)
    assert_allclose(laplacian.regularized_laplacian(store(W), 0.3).toarray(), expected)
    assert_allclose(laplacian.degree_matrix(store(W)).toarray(), plain_degree.degree_matrix(W))


@stored_both_ways
@pytest.mark.parametrize("degree", [0, 0.5, 1, 2, 100])
def test_components(store, degree):
    for seed in range(5):
        W = random_weights(seed, 200, degree)
        assert_array_equal(connected_components(store(W)), sfs.connected_components(W))


@stored_both_ways
@pytest.mark.parametrize(
    ("objective", "orders"), [("ncut", 1), ("conductance", 1), ("ratio_cut", 40), ("cut", 40)]
)
def test_sweep_cut_even_among_very_light_cuts(store, objective, orders):
    for seed, n in enumerate([2, 3, 16, 17, 50, 100]):
        W = random_weights(seed, n, 2, orders) + 100.0**-orders * random_weights(seed + 1, n, n)
        f = np.random.default_rng(seed).normal(size=n)
        expected = sfs.sweep_cut(W, f, objective=objective)
        assert_array_equal(sweep_cut(store(W), f, objective=objective), expected)


@pytest.mark.parametrize("offset", [0, 1e8])
@pytest.mark.parametrize("init", [[5, 1, 9], [4, 4, 4]])
def test_kmeans_from_a_given_start_has_the_plain_rounds(init, offset):
    Y = np.random.default_rng(0).normal(size=(300, 2)) + offset
    ours, plain = kmeans(Y, 3, init=init), sfs.kmeans(Y, 3, init=init)
    for our_round, plain_round in zip(ours.rounds, plain.rounds, strict=True):
        assert_array_equal(our_round.labels, plain_round.labels)
        assert_allclose(our_round.new_centers, plain_round.new_centers)
        assert_allclose(our_round.inertia, plain_round.inertia)
        assert our_round.repaired == plain_round.repaired
    assert_array_equal(ours.start_rows, init)
    assert ours.converged


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("unit_rows", [False, True])
def test_kmeans_keeps_clusters_that_a_uniform_sample_would_miss(unit_rows, seed):
    rng, sizes = np.random.default_rng(seed), np.array([20_000, 10_000, 5, 1])
    truth = rng.permutation(np.repeat(np.arange(4), sizes))
    Y = np.eye(4)[truth] + 0.001 * rng.normal(size=(len(truth), 4))
    Y = Y if unit_rows else Y / np.sqrt(sizes)
    assert_array_equal(kmeans(Y, 4, seed=seed).labels, relabel(truth))


def test_kmeans_is_not_blinded_by_one_huge_row():
    truth = np.repeat([0, 1, 2], [1000, 1000, 1])
    Y = np.array([0, 1, 1e100])[truth] + 0.01 * np.random.default_rng(0).normal(size=2001)
    assert_array_equal(kmeans(Y, 3).labels, truth)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_kmeans_is_as_good_as_the_plain_one_and_its_numbers_are_true(init):
    Y = np.random.default_rng(1).random((2000, 2))
    result = kmeans(Y, 6, init=init)
    assert result.inertia < 1.02 * sfs.kmeans(Y, 6, init=init).inertia
    assert_allclose(result.inertia, ((Y - result.centers[result.labels]) ** 2).sum())
    assert_array_equal(result.labels, sfs.assign_clusters(Y, result.centers))
    assert_array_equal(result.labels, relabel(result.labels))
    assert (len(result.inertias), min(result.inertias)) == (10, result.inertia)


@pytest.mark.parametrize(("n", "distinct", "k"), [(200, 200, 200), (2000, 2, 3), (2000, 1, 2)])
def test_kmeans_fills_every_cluster(n, distinct, k):
    result = kmeans(np.arange(n) % distinct, k)
    assert len(set(result.labels)) == k
    assert result.inertia == 0


@stored_both_ways
@pytest.mark.parametrize("degree", [0, 1, 3, 100])
def test_components_within_labels(store, degree):
    for seed in range(5):
        W, labels = random_weights(seed, 200, degree), np.random.default_rng(seed).choice(3, 200)
        expected = sfs.connected_components(W * (labels[:, None] == labels))
        assert_array_equal(connected_components(store(W), labels), expected)


@stored_both_ways
def test_components_of_long_shuffled_paths(store):
    order = np.random.default_rng(0).permutation(600)
    path = np.diag(np.arange(599) % 250 > 0, 1) * 1.0
    W = (path + path.T)[np.ix_(order, order)]
    assert_array_equal(connected_components(store(W)), sfs.connected_components(W))


@pytest.mark.parametrize("n", [1, 127, 128, 129, 300])
def test_panels_multiply_as_the_whole_matrix_does(n):
    rng = np.random.default_rng(n)
    W, scaling = random_weights(n, n, 3, orders=50), rng.random(n)
    X = rng.normal(size=(n, 5)).astype(np.float32)
    expected = -scaling[:, None] * W * scaling @ X
    assert_allclose(Panels(-scaling, W, scaling) @ X, expected, atol=1e-6)


def embeddings():
    rng = np.random.default_rng(0)
    return {
        "blobs": rng.normal(size=(10, 9)).repeat(15, axis=0) + 0.3 * rng.normal(size=(150, 9)),
        "ties": np.indices((12, 12)).reshape(2, -1).T * 1.0,
        "copies and zeros": np.r_[rng.normal(size=(9, 4)).repeat(10, axis=0), np.zeros((40, 4))],
        "far off": rng.normal(size=(120, 3)) + 1e9,
        "one huge row": np.r_[rng.normal(size=(120, 3)), [[1e12, 0, 0]]],
        "wide": rng.normal(size=(110, 70)),
    }


@pytest.mark.parametrize(
    ("k", "init", "n_init", "max_iter"),
    [
        (2, "k-means++", 4, 300),  # too few draws for the table of distances
        (8, "k-means++", 10, 300),
        (30, "k-means++", 4, 2),
        (7, "random", 4, 300),
        (30, "rows", 1, 20),
    ],
)
@pytest.mark.parametrize("name", embeddings())
def test_kmeans_for_many_clusters_is_the_plain_one_to_the_last_bit(name, k, init, n_init, max_iter):
    Y, init = embeddings()[name], np.arange(k) if init == "rows" else init
    options = {"init": init, "n_init": n_init, "max_iter": max_iter, "seed": k}
    found, expected = many_clusters.kmeans(Y, k, **options), plain_kmeans.kmeans(Y, k, **options)
    np.testing.assert_equal(tuple(found), tuple(expected))


def test_strips_and_narrow_indices_change_nothing_in_the_default_graph(monkeypatch):
    rng = np.random.default_rng(0)
    X = np.r_[rng.integers(25, size=(500, 2)), rng.normal(size=(200, 2)) + 99, [[30, 0]] * 3]
    expected = sfs.cluster_points(X, 2, solver="dense")
    monkeypatch.setattr(strips, "STRIP_ENTRIES", 50)
    monkeypatch.setattr(product, "MANY_INDICES", 0)
    found = sfs.cluster_points(X, 2, solver="iterative")
    assert found.W.indices.dtype == np.int32 and found.settings["n_bridges"] > 0
    for step in ("W", "scales", "spanning_tree", "labels"):
        assert_array_equal(np.asarray(found[step]), expected[step])
    assert_allclose(found.HtWH, expected.HtWH)
