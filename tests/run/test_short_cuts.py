"""A dense run of over 100 nodes leaves steps until they are read. A reader sees no difference."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spectral_from_scratch as sfs
from spectral_from_scratch.methods import METHODS
from spectral_from_scratch.support import limits
from spectral_from_scratch.trace import Deferred

pytestmark = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")


def graphs():
    rng = np.random.default_rng(0)
    blocks = np.arange(120) // 40
    A = np.triu(rng.random((120, 120)) * np.where(blocks[:, None] == blocks, 1, 0.05), 1)
    A, ring = A + A.T, np.roll(np.eye(120), 1, axis=0)
    twins, pieces = np.r_[np.arange(110), np.arange(10)], np.arange(120) // 4
    return {
        "blocks": A,
        "whole numbers": (A > 0.045).astype(int),
        "ties": ring + ring.T,
        "empty rows": np.pad(A, (0, 1)),
        "repeated rows": A[np.ix_(twins, twins)],
        "three pieces": A * (blocks[:, None] == blocks),
        "thirty pieces": A * (pieces[:, None] == pieces),
    }


GRAPHS = graphs()


def waiting(trace):
    return {name for name, step in trace._recorded.items() if isinstance(step, Deferred)}


@pytest.mark.parametrize("k", [2, 3, "auto"])
@pytest.mark.parametrize("method", ["ratio_cut", "ncut", "njw", "regularized", "auto"])
@pytest.mark.parametrize("name", GRAPHS)
def test_every_step_is_that_of_the_plain_run(name, method, k, monkeypatch):
    quick = sfs.cluster_graph(GRAPHS[name], k, method=method)
    monkeypatch.setattr(limits, "PLAIN_NODES", 10**6)
    plain = sfs.cluster_graph(GRAPHS[name], k, method=method)
    assert "D" in waiting(quick) and not waiting(plain)
    assert list(quick) == list(plain)
    assert dict(quick.settings) == dict(plain.settings)
    for step in {"D", "L", "L_sym", "L_rw", "L_tau", "labels", "HtLH"} & set(plain):
        assert_array_equal(quick[step], plain[step], strict=True)
        assert not quick[step].flags.writeable
    assert_allclose(quick.eigenvalues, plain.eigenvalues, atol=1e-12)
    assert_allclose(quick.eigenvectors, plain.eigenvectors, atol=1e-9)
    assert_array_equal(quick.U, quick.eigenvectors[:, : quick.U.shape[1]])


@pytest.mark.parametrize("again", [copy.deepcopy, lambda trace: pickle.loads(pickle.dumps(trace))])
def test_a_copy_holds_the_steps_that_were_never_read(again):
    X = sfs.examples.moons(150, 0.08)[0]
    trace = sfs.cluster_points(X, 2)
    assert "eigenvectors" in trace
    assert waiting(trace) == {"D", "L", "L_rw", "eigenvectors"}
    copied = again(trace)
    assert not waiting(copied) and copied.eigenvectors.shape == (150, 150)
    assert copied.to_text() == trace.to_text()
    assert_array_equal(copied.with_k(3).labels, sfs.cluster_points(X, 3).labels)


def test_a_late_step_is_of_the_graph_as_it_was_given():
    W = GRAPHS["blocks"].copy()
    trace = sfs.cluster_graph(W, 3)
    W[:] = 0
    assert_array_equal(trace.L, sfs.laplacian(GRAPHS["blocks"]))


def test_fractions_stay_exact():
    W = sfs.examples.path_graph(101).astype(object) * Fraction(1, 3)
    trace = sfs.cluster_graph(W, 2)
    assert (trace.L[1, 1], trace.L_rw[1, 0]) == (Fraction(2, 3), Fraction(-1, 2))
    assert type(trace.L_rw[1, 0]) is Fraction


def test_a_method_of_ones_own_computes_with_real_matrices(monkeypatch):
    own = METHODS["ratio_cut"]._replace(matrix=lambda W, stages: stages.degree_matrix(W) - W)
    monkeypatch.setitem(METHODS, "ratio_cut", own)
    labels = sfs.cluster_graph(GRAPHS["blocks"], 3, method="ratio_cut").labels
    assert_array_equal(labels, np.arange(120) // 40)


@pytest.mark.parametrize("n", [101, 251, 399])
def test_the_middle_of_a_path_is_still_a_zero_to_the_sign_split(n):
    trace = sfs.cluster_graph(sfs.examples.path_graph(n), 2, assign="sign")
    assert "eigenvectors" in waiting(trace)
    assert_array_equal(trace.labels, np.arange(n) >= n // 2)
