"""The default graph, against a definition by loops and on the inputs that it was built for."""

import itertools
import math

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch.auto import spanning_tree
from spectral_from_scratch.auto.scales import default_epsilon, default_sigma
from spectral_from_scratch.run.graphs.rules import DistanceTable
from spectral_from_scratch.stages.scales import local_scales

pytest.importorskip("scipy")
pytest.importorskip("sklearn")

from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn import datasets

LINE = np.array([0, 1, 2, 10, 11, 12.0])
TRIANGLE = np.array([[0, 0], [1, 0], [0.5, 0.87]])


def index_of(X, truth, **options):
    labels = sfs.cluster_points(X, len(set(truth)), **options).labels
    return sfs.adjusted_rand_index(truth, labels[: len(truth)])


def test_each_weight_is_what_the_formula_says():
    X = np.r_[np.random.default_rng(0).normal(size=(148, 2)), [[40, 0], [41, 0]]]
    trace = sfs.cluster_points(X, 1)
    d, lists = cdist(X, X), trace.neighbors.tolist()
    own = [d[i, row[6]] for i, row in enumerate(lists)]
    s = [min(own[i], 3 * sorted(own[j] for j in row)[4]) for i, row in enumerate(lists)]
    tree = minimum_spanning_tree(d).toarray()
    listings = {
        (i, j): (j in lists[i]) + (i in lists[j]) for i, j in itertools.combinations(range(150), 2)
    }
    counts = list(listings.values())
    floor = 1e-3 * (counts.count(1) / (counts.count(1) + counts.count(2))) ** 3
    expected = np.zeros_like(d)
    for (i, j), count in listings.items():
        overlap = len({i, *lists[i]} & {j, *lists[j]}) / 11
        weight = math.exp(-(d[i, j] ** 2) / s[i] / s[j]) * overlap**4
        weight *= min(s[i], s[j]) / max(s[i], s[j])
        strong = count == 2 or tree[i, j] or tree[j, i]
        least = 30 * floor if tree[i, j] or tree[j, i] else floor
        if j >= 148 > i:  # the far pair has one companion each
            least = floor
        expected[i, j] = expected[j, i] = max(weight * bool(strong), least) if count else 0
    assert s[-1] < own[-1] / 5
    np.testing.assert_allclose(trace.W, expected, rtol=1e-10)


def test_in_noise_every_listed_pair_counts_and_the_explanation_says_so(capsys):
    gains = []
    for seed in range(5):
        truth = np.arange(300) % 3
        X = 4 * np.eye(3, 100)[truth] + np.random.default_rng(seed).normal(size=(300, 100))
        trace, plain = sfs.cluster_points(X, 3), sfs.cluster_points(X, 3, graph="knn")
        assert trace.settings["floor"] == pytest.approx(trace.settings["tree_floor"])
        assert trace.W[trace.W > 0].min() == trace.settings["floor"]
        ours, theirs = (sfs.adjusted_rand_index(truth, run.labels) for run in (trace, plain))
        gains.append(ours - theirs)
    assert np.mean(gains) > -0.02
    for run, is_noisy in ((trace, True), (sfs.cluster_points(X[:, :2], 3), False)):
        run.explain("W")
        said = " ".join(capsys.readouterr().out.split())
        assert ("agree as little" in said) == ("it is the same" in said) == is_noisy


@pytest.mark.parametrize("seed", range(10))
def test_the_forest_is_as_short_as_scipys_even_with_ties(seed):
    rng = np.random.default_rng(seed)
    lengths = np.triu(rng.integers(1, 4, (60, 60)) * (rng.random((60, 60)) < 0.05), 1) * 1.0
    rows, cols = np.nonzero(lengths)
    chosen, pieces = spanning_tree.spanning_forest(60, (rows, cols, lengths[rows, cols]))
    count, components = connected_components(lengths, directed=False)
    assert chosen.sum() == 60 - count
    assert lengths[rows, cols][chosen].sum() == minimum_spanning_tree(lengths).sum()
    assert sfs.adjusted_rand_index(components, pieces) == 1


@pytest.mark.parametrize("count", [2, 3, 7, 40])
def test_bridges_are_the_shortest_that_join_the_pieces(count):
    X = np.random.default_rng(count).random((120, 2))
    d, pieces = cdist(X, X), np.arange(120) % count
    rows, cols, lengths = spanning_tree.bridges(pieces, DistanceTable(d).nearest)
    apart = [[d[pieces == a][:, pieces == b].min() for a in range(count)] for b in range(count)]
    assert len(rows) == count - 1
    assert np.array_equal(lengths, d[rows, cols])
    assert lengths.sum() == pytest.approx(minimum_spanning_tree(np.array(apart)).sum())


def test_a_large_input_of_many_pieces_is_connected():
    rng = np.random.default_rng(0)
    X = np.repeat(1e4 * rng.random((150, 2)), 20, axis=0) + rng.random((3000, 2))
    trace = sfs.cluster_points(X, 1)
    assert trace.settings["n_bridges"] == 149
    assert not trace.components.any()


def test_with_too_few_clusters_the_nearer_pieces_unite():
    rng = np.random.default_rng(0)
    for centers, truth in ([0, 20, 200], [0, 0, 1]), ([0, 180, 200], [0, 1, 1]):
        X = np.repeat(centers, 50)[:, None] + rng.normal(size=(150, 2))
        assert index_of(X, np.repeat(truth, 50)) == 1


@pytest.mark.parametrize(
    "sizes", [(1, 1), (2, 1), (2, 2), (3, 2), (2, 2, 2), (3, 3, 3), (4, 4, 4), (3, 4, 5), (4,) * 5]
)
def test_tiny_groups(sizes):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    for seed in range(10):
        X = 10 * truth[:, None] + np.random.default_rng(seed).random((len(truth), 2))
        assert index_of(X, truth) == 1


@pytest.mark.parametrize("graph", ["auto", "epsilon", "gaussian"])
@pytest.mark.parametrize("X", [LINE, LINE + 1e10, LINE * 1e-170, LINE * 1e160])
def test_the_unit_of_length_does_not_matter(X, graph):
    assert sfs.cluster_points(X, 2, graph=graph).labels.tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(("size", "dimensions", "far"), [(20, 2, 30), (100, 2, 1e3), (50, 10, 80)])
def test_far_outliers_do_not_take_a_cluster(size, dimensions, far):
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(3), size)
    for _ in range(10):
        X = (8 * TRIANGLE @ np.eye(2, dimensions))[truth] + rng.normal(size=(3 * size, dimensions))
        assert index_of(np.r_[X, rng.uniform(-far, far, (6, dimensions))], truth) > 0.9


@pytest.mark.parametrize("graph", ["auto", "epsilon", "gaussian"])
@pytest.mark.parametrize("seed", range(3))
def test_ordinary_shapes_need_no_tuning(graph, seed):
    for X, truth in (
        datasets.make_moons(300, noise=0.05, random_state=seed),
        datasets.make_circles(300, noise=0.04, factor=0.5, random_state=seed),
        datasets.make_blobs(300, centers=8 * TRIANGLE, random_state=seed),
    ):
        assert index_of(X, truth, graph=graph) > 0.95


def test_one_far_outlier_does_not_set_sigma_or_epsilon():
    X = np.r_[np.random.default_rng(0).random((200, 2)), [[1e6, 0]]]
    near = np.sort(cdist(X, X), axis=1)[:, 1:11]
    assert default_sigma(near) < 0.25
    assert default_epsilon(near) < 0.75


def test_equal_points_give_no_scale_of_zero():
    assert local_scales([[0, 0], [0, 0.5], [2, 3]]).tolist() == [0.5, 0.5, 3]
    with pytest.raises(ValueError, match="copies"):
        sfs.cluster_points(np.repeat([0, 1, 5], 20), 2, graph="gaussian")
