"""The tree search must give what the dense stage gives, bit for bit."""

from functools import cache

import numpy as np
import pytest

from spectral_from_scratch.large import product, similarity, strips
from spectral_from_scratch.large.neighbors import kdtree, lists, pairs, triangle
from spectral_from_scratch.large.neighbors.search import nearest_neighbors
from spectral_from_scratch.stages import similarity as dense
from spectral_from_scratch.stages.distances import pairwise_distances, squared_distances
from spectral_from_scratch.stages.embedding import normalize_rows
from spectral_from_scratch.support import limits


def clouds():
    rng = np.random.default_rng(0)

    def normal(n, d):
        return rng.normal(size=(n, d))

    return {
        "1-D": normal(700, 1),
        "2-D": normal(1001, 2),
        "3-D": normal(777, 3),
        "5-D": normal(900, 5),
        "50-D": normal(300, 50),
        "curve": np.sin(rng.random((600, 1)) * np.arange(12)),
        "grid": rng.permutation(np.indices((27, 27)).reshape(2, -1).T * 0.1),
        "cube": np.indices((8, 8, 8)).reshape(3, -1).T * 1.0,
        "bits": rng.integers(0, 2, (400, 16)) * 1.0,
        "one-hot": np.eye(90),
        "copies": rng.integers(0, 4, (700, 2)) * 1.0,
        "some copies": rng.permutation(np.r_[normal(400, 2), np.zeros((200, 2))]),
        "all equal": np.ones((200, 3)),
        "outliers": np.r_[normal(600, 2), normal(6, 2) * 1e9],
        "squares underflow": np.r_[normal(300, 2), [[1e161, 0]]],
        "float32 underflows": np.r_[normal(300, 2), [[1e22, 0]]],
        "uneven": normal(800, 2) * np.exp(8 * normal(800, 1)),
        "tight blobs": normal(4, 20).repeat(100, axis=0) + 1e-6 * normal(400, 20),
        "no-data mark": np.r_[normal(300, 2), [[-1e300, 0]]],
        "offset": normal(600, 2) + 1e10,
        "tiny": normal(500, 2) * 1e-170,
        "huge": normal(500, 2) * 1e160,
        "two points": normal(2, 2),
    }


CLOUDS = clouds()


@cache
def distances_of(name):
    return pairwise_distances(CLOUDS[name])


@pytest.fixture
def deep_trees(monkeypatch):
    """Give small clouds the many leaves, batches and blocks that large ones have."""
    monkeypatch.setattr(pairs, "leaf_size", lambda n, d, m: max(2 * m, 24))
    monkeypatch.setattr(pairs, "BLOCK", 2**13)
    monkeypatch.setattr(kdtree, "BOXES_AT_ONCE", 12)


@pytest.mark.parametrize("name", CLOUDS)
def test_neighbors_equal_the_dense_stage(name):
    X = CLOUDS[name]
    distances = distances_of(name)
    # The stage takes n^3 steps to rank all the points, so a stable sort continues its ranking.
    ranking = (distances - np.eye(len(X))).argsort(kind="stable")[:, 1:]
    first = min(45, len(X) - 1)
    np.testing.assert_array_equal(ranking[:, :first], dense.nearest_neighbors(distances, first))
    for m in {min(m, len(X) - 1) for m in (1, 10, 45, len(X))}:
        indices, lengths = nearest_neighbors(X, m)
        np.testing.assert_array_equal(indices, ranking[:, :m])
        np.testing.assert_array_equal(lengths, np.take_along_axis(distances, indices, axis=1))


@pytest.mark.parametrize("name", CLOUDS)
def test_queries_equal_the_dense_stage(name, deep_trees):
    X = CLOUDS[name]
    X = X[np.argsort(X[:, 0], kind="stable")]  # so that the queries lie to one side
    distances = pairwise_distances(X)
    for split in {1, len(X) // 2, len(X) - 1}:
        m = min(3, split)
        indices, lengths = nearest_neighbors(X[:split], m, queries=X[split:])
        block = distances[split:, :split]
        np.testing.assert_array_equal(indices, np.argsort(block, kind="stable")[:, :m])
        np.testing.assert_array_equal(lengths, np.sort(block)[:, :m])


@pytest.mark.parametrize("name", CLOUDS)
def test_epsilon_graph_equals_the_dense_stage(name, deep_trees):
    distances = distances_of(name)
    complete = [1e300] if len(distances) <= 500 else []  # the clouds of extreme scale are small
    for epsilon in (*np.quantile(distances, [0.02, 0.3], method="higher"), 1e-300, *complete):
        W = similarity.epsilon_graph(CLOUDS[name], epsilon)
        np.testing.assert_array_equal(W.toarray(), dense.epsilon_graph(distances, epsilon))


@pytest.mark.parametrize("name", CLOUDS)
def test_gaussian_graph_is_symmetric_and_agrees_with_the_dense_stage(name):
    distances = distances_of(name)
    for sigma in np.quantile(distances, [0.01, 0.6]) + 1e-300:
        W = similarity.gaussian_graph(CLOUDS[name], sigma)
        np.testing.assert_array_equal(W, W.T)
        expected = dense.gaussian_graph(distances, sigma)
        np.testing.assert_allclose(W, expected, rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize("how", ["mean", "or", "and"])
@pytest.mark.parametrize("sigma", [None, 0.5, 0.003])
def test_knn_graph_equals_the_dense_stage(how, sigma):
    X = CLOUDS["some copies"]
    indices, lengths = nearest_neighbors(X, 6)
    weights = np.ones(lengths.shape) if sigma is None else dense.gaussian_weights(lengths, sigma)
    W = similarity.knn_graph(indices, weights, how)
    expected = dense.knn_graph(pairwise_distances(X), 6, symmetrize=how, sigma=sigma)
    np.testing.assert_array_equal(W.toarray(), expected)
    assert W.nnz == np.count_nonzero(expected)


@pytest.mark.parametrize("name", CLOUDS)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_deep_trees_give_the_same_neighbors(name, metric, deep_trees):
    X = CLOUDS[name]
    distances, m = pairwise_distances(X, metric=metric), min(4, len(X) - 1)
    indices, lengths = nearest_neighbors(X, m, metric=metric)
    np.testing.assert_array_equal(indices, dense.nearest_neighbors(distances, m))
    np.testing.assert_array_equal(lengths, np.take_along_axis(distances, indices, axis=1))


@pytest.mark.parametrize("d", [2, 3, 20])
def test_a_large_cloud_agrees_with_brute_force_on_a_sample(d):
    rng = np.random.default_rng(d)
    X = rng.normal(size=(60_000 // d, d)).round(2)
    indices, _ = nearest_neighbors(X, 3)
    for row in rng.integers(len(X), size=30):
        distances = np.sqrt(squared_distances(X[[row]], X)[0])
        distances[row] = np.inf
        np.testing.assert_array_equal(indices[row], np.argsort(distances, kind="stable")[:3])


def test_near_ties_that_float32_cannot_see_are_ranked_rightly():
    rng = np.random.default_rng(0)
    shell = rng.normal(size=(40, 30))
    shell *= (1 + 1e-10 * np.arange(40)[::-1, None]) / np.linalg.norm(shell, axis=1, keepdims=True)
    X = np.r_[np.zeros((1, 30)), shell]
    assert nearest_neighbors(X, 5)[0][0].tolist() == [40, 39, 38, 37, 36]


@pytest.mark.parametrize("outlier", [0, 1e9, 1e30, 1e300])
def test_copies_and_outliers_do_not_multiply_the_pairs_measured(outlier, monkeypatch):
    X = np.random.default_rng(0).normal(size=(6000, 2))
    X[::2], X[1] = 0.5, outlier
    measured, measure = [], pairs.exact_squares

    def counting(A, i, B, j):
        measured.append(len(i))
        return measure(A, i, B, j)

    monkeypatch.setattr(pairs, "exact_squares", counting)
    nearest_neighbors(X, 5)
    assert 0 < sum(measured) < 20 * len(X)


@pytest.mark.parametrize("name", ["3-D", "50-D", "bits"])
def test_cosine_graphs_agree_with_the_dense_stage(name):
    X = CLOUDS[name]
    distances = pairwise_distances(X, metric="cosine")
    epsilon = np.quantile(distances, 0.05, method="higher")
    W = similarity.epsilon_graph(X, epsilon, "cosine")
    np.testing.assert_array_equal(W.toarray(), dense.epsilon_graph(distances, epsilon))
    for sigma in (0.01, 0.3):
        W, expected = (
            similarity.gaussian_graph(X, sigma, "cosine"),
            dense.gaussian_graph(distances, sigma),
        )
        np.testing.assert_allclose(W, expected, rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize("name", ["2-D", "50-D", "offset", "tiny", "huge", "outliers"])
def test_local_scales_give_the_self_tuning_weights(name):
    distances = distances_of(name)
    scales = np.sort(distances)[:, 7]
    expected = np.exp(-(distances / scales) * (distances / scales[:, None])) - np.eye(len(scales))
    W = similarity.gaussian_graph(CLOUDS[name], scales)
    np.testing.assert_array_equal(W, W.T)
    np.testing.assert_allclose(W, expected, rtol=1e-10, atol=1e-300)


def test_an_epsilon_graph_is_refused_only_if_it_is_too_large(monkeypatch):
    X = CLOUDS["2-D"]
    monkeypatch.setattr(limits, "MEMORY_LIMIT", 10**6)
    assert similarity.epsilon_graph(X, 0.1).nnz == np.sum(distances_of("2-D") < 0.1) - len(X)
    with pytest.raises(ValueError, match="epsilon=1 joins too many pairs.*Lower `epsilon`"):
        similarity.epsilon_graph(X, 1)


def test_progress_counts_each_point_once():
    messages = []
    nearest_neighbors(CLOUDS["2-D"], 5, progress=messages.append)
    assert messages[-1] == "neighbours: 1,001 of 1,001 points"


def test_no_queries_have_no_neighbors():
    indices, distances = nearest_neighbors(CLOUDS["2-D"], 3, queries=np.empty((0, 2)))
    assert indices.shape == distances.shape == (0, 3)


def test_points_that_are_not_finite_are_refused():
    with pytest.raises(ValueError, match="NaN or inf"):
        nearest_neighbors(np.array([[0], [1], [np.nan]]), 1)


@pytest.mark.parametrize("name", [name for name in CLOUDS if len(CLOUDS[name]) >= 300])
def test_screening_each_pair_once_gives_the_same_neighbors(name, deep_trees, monkeypatch):
    monkeypatch.setattr(
        pairs.PairSearch, "_boxes_are_useless", lambda self: self.tree.n_leaves >= pairs.BRANCHES
    )
    monkeypatch.setattr(triangle.Triangle, "saves_time", lambda self: True)
    monkeypatch.setattr(triangle, "TILE", 70)
    for m in (1, 7):
        indices, lengths = nearest_neighbors(CLOUDS[name], m)
        np.testing.assert_array_equal(indices, dense.nearest_neighbors(distances_of(name), m))
        np.testing.assert_array_equal(lengths, np.take_along_axis(distances_of(name), indices, 1))


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_a_full_cloud_with_ties_and_copies_is_screened_by_the_triangle(metric, monkeypatch):
    rng, used, measured = np.random.default_rng(0), [], pairs._measured
    X = rng.integers(-6, 7, (8000, 12)) * 1.0
    X[rng.integers(8000, size=300)] = X[rng.integers(40, size=300)]
    X[:3] = metric == "cosine"  # rows of zeros, where the metric allows them
    monkeypatch.setattr(pairs, "_measured", lambda *given: used.append(1) or measured(*given))
    indices, _ = nearest_neighbors(X, 4, metric=metric)
    Y = normalize_rows(X) if metric == "cosine" else X
    squares = squared_distances(Y[:150], Y)
    np.fill_diagonal(squares, np.inf)
    assert used
    np.testing.assert_array_equal(indices[:150], squares.argsort(kind="stable")[:, :4])


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("name", ["grid", "copies", "bits", "2-D", "two points"])
def test_pairs_and_overlaps_agree_with_sets(name, narrow, monkeypatch):
    monkeypatch.setattr(strips, "STRIP_ENTRIES", 100)
    monkeypatch.setattr(product, "MANY_INDICES", 0 if narrow else 10**9)
    for m in {min(m, len(CLOUDS[name]) - 1) for m in (1, 4, 15)}:
        indices, lengths = nearest_neighbors(CLOUDS[name], m)
        near = [{i, *row} for i, row in enumerate(indices.tolist())]
        expected = sorted({(min(i, j), max(i, j)) for i, row in enumerate(indices) for j in row})
        (rows, cols, spans), mutual = lists.neighbor_pairs(indices, lengths)
        assert list(zip(rows, cols, strict=True)) == expected
        np.testing.assert_array_equal(spans, distances_of(name)[rows, cols])
        assert mutual.tolist() == [i in near[j] and j in near[i] for i, j in expected]
        shares = [len(near[i] & near[j]) / (m + 1) for i, j in expected]
        assert lists.overlaps(indices, rows, cols).tolist() == shares
