"""k="auto" on the default graph, where the widest gaps are tried out on the points."""

import pickle

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch.auto.valleys import NeighborDensity

allow_doubt = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")


def voices(seed, n_voices=2, turns=4):
    """Ten rows a turn: the voice, plus noise that drifts."""
    rng = np.random.default_rng(seed)
    speakers, noise = rng.normal(size=(n_voices, 192)), rng.normal(size=(turns, 15, 192))
    drift = sum(noise[:, start : start + 10] for start in range(6)) / np.sqrt(6)
    return (speakers[np.arange(turns) % n_voices, None] + drift).reshape(-1, 192)


def blobs(seed, centers, size=60):
    return np.random.default_rng(seed).normal(np.repeat(centers, size, axis=0))


@allow_doubt
@pytest.mark.parametrize("dimensions", [2, 4, 16, 64])
def test_one_cloud_is_one_cluster(dimensions):
    clouds = np.random.default_rng(0).normal(size=(20, 200, dimensions))
    assert sum(sfs.cluster_points(X, "auto").k == 1 for X in clouds) >= 16


def test_one_cloud_is_a_doubt_that_names_the_best_split():
    with pytest.warns(sfs.SpectralWarning, match="choice of 1 cluster is.*single cloud"):
        trace = sfs.cluster_points(np.random.default_rng(0).normal(size=(1000, 3)), "auto")
    assert trace.k_suggestion.runner_up == trace.k_suggestion.trials[0].k


@allow_doubt
def test_blobs_that_touch_are_not_one_cloud():
    found = [sfs.cluster_points(blobs(seed, [[0, 0], [4, 0]], 100), "auto").k for seed in range(20)]
    assert 1 not in found and found.count(2) >= 16


@pytest.mark.parametrize("seed", range(20))
def test_two_voices_in_four_turns_have_both_readings(seed):
    trace = sfs.cluster_points(voices(seed), "auto", metric="cosine")
    assert (trace.k, trace.k_suggestion.runner_up) == (4, 2)
    assert "4 clusters may lie inside 2 larger ones" in " ".join(trace.to_text().split())


def test_three_pairs_of_blobs_have_both_readings():
    X = blobs(0, [[x, y] for x in (0, 60, 120) for y in (0, 12)])
    found = sfs.cluster_points(X, "auto").k_suggestion
    assert {found.k, found.runner_up} == {3, 6}


def test_evenly_spaced_blobs_have_one_reading():
    found = sfs.cluster_points(blobs(0, 30 * np.eye(4)), "auto").k_suggestion
    assert found == 4 and "Another reading" not in found.reason


def test_the_valley_is_the_mean_rank_of_the_border_rows():
    neighbors = np.array([[1], [0], [1], [2]])
    density = NeighborDensity(neighbors, np.array([[1.0], [1], [2], [4]]), np.array([1, 1, 1, 5]))
    sparseness = density.sparseness()
    assert (8 * sparseness).tolist() == [6, 6, 7.5, 2.5]
    assert density.valley(np.array([0, 0, 1, 1]), sparseness) == 7.5 / 8
    assert density.valley(np.array([0, 0, 1, 2]), sparseness) == pytest.approx((7.5 + 12.5) / 48)
    assert density.evenness(np.array([0, 0, 1, 1])) == 4 / 6


@pytest.mark.parametrize("unit", [1e-170, 1, 1e160])
def test_neither_the_unit_nor_the_solver_nor_the_coordinates_matter(unit):
    X = blobs(0, 7 * np.eye(3))
    expected = sfs.cluster_points(X, "auto").k_suggestion
    for trace in (
        sfs.cluster_points(unit * X, "auto", solver="iterative", seed=5),
        sfs.cluster_distances(unit * sfs.pairwise_distances(X), "auto"),
    ):
        assert trace.k == expected == 3
        assert trace.k_suggestion.trials[0] == pytest.approx(expected.trials[0], rel=1e-3)


def test_the_trials_are_shown_and_survive_pickling():
    trace = pickle.loads(pickle.dumps(sfs.cluster_points(blobs(0, 7 * np.eye(3)), "auto")))
    text = " ".join(trace.to_text("k_suggestion").split())
    assert all(f"{trial.gap:.3g}" in text for trial in trace.k_suggestion.trials[1:])
    assert f"= {trace.k_suggestion.trials[0].score:.4f} (for k = 3)" in text
