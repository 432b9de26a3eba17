"""The default graph on tiny samples, on repeated rows, and on a small group far from the rest."""

import itertools

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch.show.document import Run
from spectral_from_scratch.show.wording import weights
from spectral_from_scratch.show.wording.view import View

TEN = np.array([6, 15, 18, 19, 21, 31, 45, 50, 51, 54.0])
allow_tiny_clusters = pytest.mark.filterwarnings("ignore:Cluster.* tiny")
allow_ties = pytest.mark.filterwarnings("ignore:There is a tie")


def answers(seed, n=1000, centers=((2, 2), (4, 4))):
    """Answers to 5-point questions, and the group that gave each."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(len(centers), size=n)
    return np.clip(np.round(rng.normal(np.array(centers)[truth], 0.7)), 1, 5), truth


def far_group(seed, size=2, spread=0.1, blob=100):
    """Two blobs 6 apart, and a few points far from both."""
    truth = np.repeat([0, 1, 2], [blob, blob, size])
    centers, spreads = np.array([[0, 0], [6, 0], [3, 20]]), np.array([[1], [1], [spread]])
    return np.random.default_rng(seed).normal(centers[truth], spreads[truth]), truth


@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_the_ten_points_keep_their_far_groups_apart(solver):
    labels = sfs.cluster_points(TEN, 3, solver=solver).labels
    assert labels.tolist() == [0, 0, 0, 0, 0, 1, 2, 2, 2, 2]


def test_so_do_points_like_them():
    for X in np.random.default_rng(0).normal(TEN, 1, (20, 10)):
        labels = sfs.cluster_points(X, 3).labels
        assert not set(labels[1:5]) & set(labels[6:])


def test_a_tiny_sample_has_loops_only_where_a_degree_is_low():
    W = sfs.cluster_points(TEN, 3).W
    to_others = W.sum(axis=1) - W.diagonal()
    assert np.flatnonzero(W.diagonal()).tolist() == [0, 5]
    np.testing.assert_allclose(W.sum(axis=1), np.maximum(to_others, to_others.mean() / 2))


@allow_ties
@pytest.mark.parametrize("centers", [((2, 2), (4, 4)), ((2, 2, 4), (4, 4, 4), (2, 4, 2))])
def test_answers_to_questions_are_clustered_as_well_as_by_kmeans(centers):
    close, k = 0, len(centers)
    for seed in range(20):
        X, truth = answers(seed, centers=centers)
        ours, theirs = sfs.cluster_points(X, k).labels, sfs.kmeans(X, k, n_init=3).labels
        close += (
            sfs.adjusted_rand_index(truth, ours) > sfs.adjusted_rand_index(truth, theirs) - 0.05
        )
    assert close >= 19


def test_counts_scale_the_edges_and_give_the_loops():
    rng = np.random.default_rng(0)
    X, counts = rng.normal(size=(40, 2)), rng.integers(1, 6, 40)
    once, repeated = (sfs.cluster_points(x, 1).W for x in (X, np.repeat(X, counts, axis=0)))
    expected = once * np.sqrt(np.outer(counts, counts)) + np.diag(counts - 1)
    np.testing.assert_allclose(repeated, expected)


def test_a_heap_of_equal_rows_inside_a_cluster_does_not_take_one():
    X, truth = sfs.examples.moons(200)
    rows = np.r_[np.arange(200), [0] * 300]
    assert sfs.adjusted_rand_index(truth[rows], sfs.cluster_points(X[rows], 2).labels) == 1


@allow_tiny_clusters
@pytest.mark.parametrize(("size", "spread"), [(2, 0.1), (3, 0.3), (8, 0.5), (2, 0), (100, 0)])
def test_a_small_far_group_is_found(size, spread):
    found = 0
    for seed in range(20):
        X, truth = far_group(seed, size, spread)
        labels = sfs.cluster_points(X, 3).labels
        found += np.array_equal(labels == labels[-1], truth == 2)
    assert found >= 19


SAMPLES = {
    "tiny": (TEN, 3),
    "tiny, with repeats": (np.r_[TEN, 18, 18, 50], 3),
    "answers": (answers(0, 300)[0], 2),
    "far pair": (far_group(0, blob=20)[0], 3),
    "far three": (far_group(0, 3, blob=20)[0], 3),
    "far heap": (far_group(0, 4, 0, blob=20)[0], 3),
    "bridges": (np.repeat(np.r_[0:7, 30:37, 70:77, 400:407] ** 1.1, [1, 2] * 14), 4),
}


@allow_ties
@pytest.mark.parametrize("sample", SAMPLES)
def test_both_solvers_distances_and_predict_agree(sample):
    X, k = SAMPLES[sample]
    model = sfs.SpectralClustering(k).fit(X)
    others = (
        sfs.cluster_points(X, k, solver="iterative"),
        sfs.cluster_distances(sfs.pairwise_distances(X), k),
    )
    for other in others:
        np.testing.assert_allclose(np.asarray(other.W), model.trace_.W, rtol=1e-9)
        assert other.labels.tolist() == model.labels_.tolist()
    assert model.predict(X).tolist() == model.labels_.tolist()
    assert (model.predict(X + 1e-3) == model.labels_).mean() >= 0.9


@pytest.mark.parametrize("solver", ["dense", "iterative"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_weight_can_be_worked_out(sample, solver):
    """`work` gives None unless the printed arithmetic comes to the recorded number."""
    trace = sfs.cluster_points(SAMPLES[sample][0], 1, solver=solver)
    view, W = View(Run(trace, trace.settings, trace.names, trace.notes)), np.asarray(trace.W)
    pairs = itertools.combinations_with_replacement(range(len(W)), 2)
    entries = [weights.entry(view, i, j, W[i, j]) for i, j in pairs]
    assert None not in entries
    assert sum("far tree edge" in entry.text for entry in entries) == trace.settings["n_far_links"]


@pytest.mark.parametrize(
    ("sample", "said"),
    [("tiny", "nodes 0 and 5"), ("answers", "holds c[i] rows"), ("far pair", "far group")],
)
def test_a_rule_is_explained_only_where_it_applies(sample, said):
    texts = (sfs.cluster_points(x, 1).to_text("W") for x in (SAMPLES[sample][0], np.arange(30)))
    assert [said in " ".join(text.split()) for text in texts] == [True, False]


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_a_small_group_among_noisy_columns_is_a_cluster(metric):
    truth = np.repeat(range(4), [300, 200, 100, 4])
    for seed in range(4):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(4, 192))[truth] + 1.2 * rng.normal(size=(604, 192))
        with pytest.warns(sfs.SpectralWarning, match="tiny: 4 of 604"):
            assert sfs.cluster_points(X, 4, metric=metric).labels.tolist() == truth.tolist()


def test_the_explanation_counts_merged_rows_as_the_trace_does():
    trace = sfs.cluster_points(np.repeat([*range(30), *range(100, 130)], [5] * 30 + [1] * 30), 2)
    said = " ".join(trace.to_text().split())
    assert trace.sizes.tolist() == [150, 30]
    assert "clusters are 150 and 30 rows, merged into 30 and 30 nodes." in said
