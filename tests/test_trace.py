"""The record of a run."""

import pickle

import numpy as np
import pytest
from oracles import pd, scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.support import progress


def test_steps_come_in_the_order_computed():
    trace = sfs.cluster_points(sfs.examples.blobs(60)[0], 3, graph="knn")
    promised = (
        "X distances neighbors W D L L_sym L_rw eigenvalues eigenvectors U embedding kmeans labels "
        "H HtD HtDH HtWH HtLH HtH H_scaled cut ratio_cut_terms ratio_cut ncut"
    )
    assert " ".join(step for step in trace if f" {step} " in f" {promised} ") == promised
    assert trace.L is trace["L"] and trace.eigenvectors.shape == (60, 60)


def test_a_missing_step_lists_those_there_are():
    trace = sfs.cluster_graph(sfs.examples.seven_node(), 3, method="ratio_cut")
    assert "L_sym" not in trace
    with pytest.raises(AttributeError, match="no step 'L_sym'.*W, degrees, D, L"):
        _ = trace.L_sym
    with pytest.raises(KeyError, match='solver="dense"'):
        _ = sfs.cluster_points([0, 1, 2, 10, 11, 12], 2, solver="iterative")["distances"]


@pytest.mark.parametrize("convert", ["array", "frame", "csr"])
@pytest.mark.parametrize("n", [6, 450])
def test_later_edits_do_not_reach_the_trace(convert, n):
    original = sfs.examples.path_graph(n) * 1.0
    W = original.copy()
    if convert != "array":
        W = pd.DataFrame(W) if convert == "frame" else scipy.sparse.csr_array(W)
    trace = sfs.cluster_graph(W, 2)
    (W.iloc if convert == "frame" else W)[0, 1] = 99
    np.testing.assert_array_equal(np.asarray(trace.W), original)


def test_a_trace_is_read_only_even_after_pickling():
    made = sfs.cluster_graph(sfs.examples.seven_node(), 3)
    for trace in (made, pickle.loads(pickle.dumps(made))):
        for array in (trace.W, trace.labels, trace.kmeans.rounds[0].centers):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 5
        with pytest.raises(AttributeError):
            trace.L = 0
        with pytest.raises(TypeError):
            trace.settings["k"] = 2
        assert trace.with_k(2).k == 2


def test_the_tracer_neither_copies_nor_freezes_the_callers_array():
    tracer, W = sfs.Tracer(), np.ones((3, 3))
    assert np.shares_memory(tracer.record("W", W), W) and W.flags.writeable
    assert tracer.trace().names == (0, 1, 2)


@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_with_k_keeps_the_graph_and_equals_a_fresh_run(solver):
    X = sfs.examples.blobs(90)[0]
    first = sfs.cluster_points(X, 2, solver=solver, assign="sweep")
    again, fresh = first.with_k(3), sfs.cluster_points(X, 3, solver=solver)
    assert again.W is first.W and (first.k, again.k) == (2, 3)
    assert again.labels.tolist() == fresh.labels.tolist() and again.settings == fresh.settings
    assert first.with_k("auto").k == 3
    with pytest.raises(ValueError, match="from 1 to 90"):
        first.with_k(91)


def test_scored_labels_keep_their_order():
    trace = sfs.score_partition(sfs.examples.path_graph(3), ["z", "a", "z"])
    assert trace.H.tolist() == [[0, 1], [1, 0], [0, 1]]
    assert trace.settings["cluster_names"] == ("a", "z")


def test_scaled_indicators_turn_the_trace_into_ratio_cut():
    trace = sfs.cluster_graph(sfs.examples.karate_club(), 3)
    assert np.trace(trace.H_scaled.T @ trace.L @ trace.H_scaled) == pytest.approx(trace.ratio_cut)


def test_progress_is_silent_until_a_run_is_long(capsys, monkeypatch):
    W, heard = sfs.examples.seven_node(), []
    sfs.cluster_graph(W, 3, progress=heard.append)
    assert "finding the smallest eigenvectors" in heard
    for quiet, wanted, printed in [(1e9, True, False), (0, False, False), (0, True, True)]:
        monkeypatch.setattr(progress, "QUIET_SECONDS", quiet)
        sfs.cluster_graph(W, 3, progress=wanted)
        out, err = capsys.readouterr()
        assert not out and bool(err) == printed
