"""suggest_k, and k="auto"."""

import pickle
import warnings

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch import examples
from spectral_from_scratch.run import auto_k

METHODS = ["ncut", "ratio_cut", "regularized"]


def suggestion_for(W, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sfs.SpectralWarning)
        return sfs.cluster_graph(W, "auto", **options).k_suggestion


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_the_unit_of_the_eigenvalues_does_not_matter(unit):
    found = sfs.suggest_k(unit * np.array([1.2, 0, 0.01, 0.02, 0.9, 1.0]))
    assert (found.k, found.runner_up, found.confident) == (3, 2, True)


def test_components_come_before_a_wider_gap_which_is_the_runner_up():
    found = sfs.suggest_k([-1e-17, 2e-16, 1e-5, 2e-5, 1, 1.1])
    assert (found.k, found.runner_up, found.confident) == (2, 4, False)
    assert "2 components" in found.reason


def test_nothing_but_zeros_gives_a_lower_bound():
    found = sfs.suggest_k([-2e-16, 1e-17, 3e-16])
    assert (found.k, found.confident) == (3, False)
    assert "at least 3" in found.reason


def test_two_like_gaps_are_a_doubt():
    found = sfs.suggest_k([0, 0.01, 0.05, 0.06, 0.28, 0.3, 0.5])
    assert (found.k, found.runner_up, found.confident) == (4, 2, False)


@pytest.mark.parametrize(
    ("values", "k", "other"),
    [
        ([0, 1e-6, 1e-4, 2e-4, 0.5, 0.6, 0.7, 0.8], 4, 2),
        ([0, 1e-6, 0.05, 0.06, 0.6, 0.6, 0.7, 0.8], 2, 4),
        ([0, 0, 0.05, 0.06, 0.6, 0.6, 0.7, 0.8], 2, 4),
    ],
)
def test_clusters_inside_clusters_have_two_readings(values, k, other):
    found = sfs.suggest_k(values, n_nodes=100)
    assert (found.k, found.runner_up) == (k, other)
    assert "4 clusters may lie inside 2" in found.reason


def test_eigenvalues_of_one_size_are_read_by_difference():
    assert sfs.suggest_k([0, 0.14, 0.18, 0.22, 0.26, 0.31, 0.36, 0.45, 0.47]) == 7


@pytest.mark.parametrize("values", [[0], [0, 2]])
def test_too_few_eigenvalues(values):
    found = sfs.suggest_k(values)
    assert (found.k, found.confident) == (1, False)


@pytest.mark.parametrize("values", [[], [[0, 1], [1, 2]], [0, np.nan, 1], [-1, 0, 1]])
def test_what_is_no_spectrum_of_a_laplacian_is_refused(values):
    with pytest.raises(ValueError, match="eigenvalue"):
        sfs.suggest_k(values)


def test_a_suggestion_survives_pickling():
    found = sfs.suggest_k([0, 0.01, 0.02, 0.9])
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, vars(copy)) == (3, vars(found))


@pytest.mark.parametrize("method", METHODS)
def test_graphs(method):
    for W in examples.five_node(), examples.six_node(), examples.karate_club():
        assert suggestion_for(W, method=method) == 2
    assert suggestion_for(np.kron(np.eye(3), 1 - np.eye(3)), method=method) == 3
    assert suggestion_for(1 - np.eye(8), method=method) == 1
    for k, unit in (2, 1e-9), (5, 1), (8, 1e9):
        found = suggestion_for(
            unit * examples.planted_partition(30 * k, k, 0.7, 0.02)[0], method=method
        )
        assert (found.k, found.confident) == (k, True)


@pytest.mark.parametrize("n", [300, 3000])
def test_points(n):
    for (X, _), k in (examples.moons(n), 2), (examples.rings(n), 2), (examples.blobs(n, k=4), 4):
        assert sfs.cluster_points(X, "auto").k == k


def test_both_solvers_read_the_same_gap():
    W = examples.planted_partition(300, 3, 0.3, 0.02)[0]
    dense, iterative = (suggestion_for(W, solver=solver) for solver in ("dense", "iterative"))
    assert (dense.k, dense.reason) == (iterative.k, iterative.reason)


@pytest.mark.parametrize(
    ("values", "k", "runner_up", "confident"),
    [
        ([0, 0.001, 0.1, 0.2, 0.9], 4, 3, True),  # the ratio would say 2
        ([0, 0.8, 0.9, 1.5], 1, 3, False),
        ([0.3, 0, 0.2, 0.1], 1, 2, False),  # equal but for round-off
        ([0, 0, 0, 1, 5], 4, 3, True),  # the components do not decide
        ([*np.linspace(0, 1, 50), 3], 50, None, True),  # nor does it stop at 35
        ([0], 1, None, False),
    ],
)
def test_the_textbook_rule_takes_the_largest_difference(values, k, runner_up, confident):
    found = sfs.suggest_k(values, rule="difference")
    assert (found.k, found.confident) == (k, confident) and runner_up in (None, found.runner_up)


@pytest.mark.parametrize(("k", "inside", "between"), [(10, 0.33, 0.17), (4, 0.5, 0.45)])
def test_a_narrow_gap_counts_where_all_others_are_far_narrower(k, inside, between):
    group = np.arange(10 * k) // 10
    W = np.where(group[:, None] == group, inside, between) * (1 - np.eye(10 * k))
    assert suggestion_for(W) == (k if between < 0.9 * inside else 1)


@pytest.mark.parametrize(("k", "size"), [(40, 20), (50, 7)])
def test_it_looks_past_35_clusters(k, size):
    group = np.arange(k * size) // size
    X = 20 * np.c_[group % 8, group // 8] + np.random.default_rng(0).normal(size=(k * size, 2))
    assert sfs.adjusted_rand_index(group, sfs.cluster_points(X, "auto")) == 1
    assert suggestion_for(examples.planted_partition(12 * k, k, 0.9, 0.005)[0]) == k
    assert sfs.suggest_k([*np.linspace(0, 0.01, k), 0.5, 0.52, 0.53]) == k


def test_where_it_stops_looking_it_says_how_to_look_further(monkeypatch):
    monkeypatch.setattr(auto_k, "ENTRIES_IF_IN_DOUBT", 0)
    W = examples.planted_partition(480, 40, 0.9, 0.005)[0]
    found = suggestion_for(W)
    assert not found.confident and "36 clusters or more" in found.reason
    assert "a larger `n_eigenpairs`" in found.reason and suggestion_for(W, n_eigenpairs=50) == 40
