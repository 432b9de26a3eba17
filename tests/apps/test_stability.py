"""stability doubts a division that is not in the data, and the gap's sentence points to it."""

import numpy as np
import pytest
from matplotlib import pyplot

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main

pytestmark = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
CLOUD = np.random.default_rng(0).normal(size=(300, 5))
BLOBS = sfs.examples.blobs(420, 0.5, k=3)[0]
RUNS = {
    "points": lambda X: sfs.cluster_points(X, 3),
    "repeated rows": lambda X: sfs.cluster_points(np.r_[X, X[:20]], 3),
    "distances": lambda X: sfs.cluster_distances(sfs.pairwise_distances(X), 3, graph="gaussian"),
    "graph": lambda X: sfs.cluster_graph(sfs.cluster_points(X, 3).W, 3),
    "auto": lambda X: sfs.cluster_points(X, 3, method="auto", graph="knn"),
    "given starts": lambda X: sfs.cluster_points(X, 3, init=[0, 150, len(X) - 1]),
}


def said(trace):
    return " ".join(trace.to_text().split())


@pytest.mark.parametrize("kind", RUNS)
def test_blobs_are_stable_and_a_cloud_cut_in_three_is_not(kind):
    sound, forced = (sfs.stability(RUNS[kind](X)) for X in (BLOBS, CLOUD))
    assert not sound.doubtful and sound.score > 0.99 and sound.by_node.mean() > 0.99
    assert forced.doubtful and forced.score == pytest.approx(np.mean(forced.scores))
    assert forced.by_node.shape == forced.trace.labels.shape
    assert 0 <= forced.by_node.min() < forced.by_node.max() <= 1


def test_only_the_node_between_two_cliques_changes_sides(capsys):
    W = np.pad(np.kron(np.eye(2), 1 - np.eye(10)), (0, 1))
    W[20, [0, 1, 10, 11]] = W[[0, 1, 10, 11], 20] = 1
    found = sfs.stability(sfs.cluster_graph(W, 2, names=[*range(20), "go-between"]), runs=20)
    assert np.flatnonzero(found.by_node < 1).tolist() == [20]
    found.explain()
    text = " ".join(capsys.readouterr().out.split())
    assert "1 of 21 nodes changed sides" in text and "go-between" in text
    assert "A stable result can still be wrong" in text
    ax = found.plot()
    assert len(ax.collections[-1].get_offsets()) == 1 and "1 of 21 nodes" in ax.get_title()
    pyplot.close(ax.figure)


def test_the_rings_stand_on_the_points_that_moved():
    found = sfs.stability(sfs.cluster_points(CLOUD[:, :2], 3))
    ax = found.plot()
    assert (ax.collections[-1].get_offsets() == CLOUD[found.by_node < 1, :2]).all()
    pyplot.close(ax.figure)


def test_a_tenth_is_left_out_and_the_seed_decides_which():
    trace = sfs.cluster_points(CLOUD, 3)
    first, same, other = (sfs.stability(trace, runs=3, seed=seed) for seed in (0, 0, 1))
    assert first.left_out == (30, 30, 30) and first.scores == same.scores != other.scores


def test_no_edge_of_a_tree_can_be_left_out_and_it_says_so():
    found = sfs.stability(sfs.cluster_graph(sfs.examples.path_graph(40), 2))
    assert not any(found.left_out) and found.doubtful and "no edge could" in found.verdict


def test_an_arbitrary_grouping_of_components_is_in_doubt_however_stable():
    trace = sfs.cluster_graph(np.kron(np.eye(3), 1 - np.eye(5)), 2)
    found = sfs.stability(trace)
    assert found.score == 1 and found.doubtful and "There is no gap at k = 2" in said(trace)


@pytest.mark.parametrize("method", ["ncut", "ratio_cut", "regularized"])
@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_the_explanation_points_to_stability_only_where_the_gap_is_not_clear(method, solver):
    W = sfs.examples.planted_partition(150, 3, 0.5, 0.03)[0]
    clear, weak = (said(sfs.cluster_graph(W, k, method=method, solver=solver)) for k in (3, 5))
    assert "The gap at k = 3 is clear" in clear and "stability" not in clear
    assert "The gap at k = 5 does not stand out" in weak and "sfs.stability(trace)" in weak


def test_the_command_reports_on_stderr_and_draws(tmp_path, capsys):
    picture = tmp_path / "moved.svg"
    assert main(["cluster", "karate-club", "--stability", "--plot", str(picture)]) == 0
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 35 and "adjusted Rand index" in err
    assert "changes sides" in picture.read_text()
