"""Newman's method against its definition and against igraph, on both solvers."""

import pickle
import re
import warnings
from fractions import Fraction
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pytest
from oracles import igraph, nx

import spectral_from_scratch as sfs
from spectral_from_scratch import examples
from spectral_from_scratch.apps import nystrom
from spectral_from_scratch.large.modularity import ModularityMatrix
from spectral_from_scratch.large.sparse import SparseMatrix
from spectral_from_scratch.methods import METHODS
from spectral_from_scratch.stages.modularity_method import part_modularity_matrix

KARATE, SEVEN = examples.karate_club(), examples.seven_node()
SOLVERS = ["dense", "iterative"]


def weighted(n, seed):
    W = examples.planted_partition(n, 4, 30 / n, 3 / n, seed=seed)[0]
    scales = np.random.default_rng(seed).random((n, n)) + 0.5
    return W * (scales + scales.T)


def grid(height, width, side=examples.path_graph):
    return np.kron(side(height), np.eye(width)) + np.kron(np.eye(height), side(width))


def run(W, k, **options):
    return sfs.cluster_graph(W, k, method="modularity", **options)


def test_the_matrix_is_its_definition_and_gives_the_modularity():
    W = sfs.as_fractions(SEVEN + np.diag([0, 2, 0, 0, 1, 0, 0])) / 3
    B, d, H = sfs.modularity_matrix(W), W.sum(axis=1), sfs.indicator_matrix([0, 1, 1, 1, 0, 2, 2])
    for i, j in product(range(7), repeat=2):
        assert type(B[i, j]) is Fraction and B[i, j] == W[i, j] - d[i] * d[j] / d.sum()
    assert np.trace(H.T @ B @ H) / d.sum() == sfs.modularity(W, H.argmax(axis=1))
    assert (run(W, 2).B == B).all() and not sfs.modularity_matrix(np.zeros((3, 3))).any()


def test_the_matrix_is_that_of_networkx():
    theirs = nx.modularity_matrix(nx.from_numpy_array(KARATE))
    np.testing.assert_allclose(sfs.modularity_matrix(KARATE), theirs, atol=1e-14)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("scale", [1, 1e-170, 1e160])
def test_the_karate_club(solver, scale):
    two = run(KARATE * scale, 2, assign="sign", solver=solver)
    parts = sfs.recursive_cut(KARATE * scale, "auto", method="modularity", solver=solver)
    assert round(two.modularity, 4) == 0.3715 and two.U.shape == (34, 1)
    assert (parts.k, round(parts.scores.modularity, 4)) == (4, 0.3934)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("W", [KARATE, *(weighted(150, seed) for seed in range(4))])
def test_the_splits_are_those_of_igraph(W, solver):
    graph = igraph.Graph.Weighted_Adjacency(W.tolist(), mode="undirected")
    first = graph.community_leading_eigenvector(2, weights="weight").membership
    last = graph.community_leading_eigenvector(weights="weight").membership
    parts = sfs.recursive_cut(W, "auto", method="modularity", solver=solver)
    assert sfs.adjusted_rand_index(first, run(W, 2, assign="sign", solver=solver).labels) == 1
    assert sfs.adjusted_rand_index(last, parts.labels) == 1 and parts.k > 2


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("assign", ["sign", "sweep", "median", "kmeans"])
def test_a_later_split_gains_what_the_whole_graph_gains(assign, solver):
    W, labels, before = weighted(150, 0), np.zeros(150, int), 0
    parts = sfs.recursive_cut(W, 4, method="modularity", assign=assign, solver=solver)
    for number, (nodes, trace, score) in enumerate(parts.splits, start=1):
        labels[nodes[trace.labels == 1]] = number
        assert score == pytest.approx(sfs.modularity(W, labels))
        assert trace.get("gain", trace.modularity) == pytest.approx(score - before)
        B = sfs.modularity_matrix(W)[np.ix_(nodes, nodes)]
        np.testing.assert_allclose(np.asarray(trace.B), B - np.diag(B.sum(axis=1)), atol=1e-12)
        before = score


def test_the_sweep_of_a_part_is_best_for_the_whole_graph():
    nodes, trace, _ = sfs.recursive_cut(KARATE, 3, method="modularity", assign="sweep").splits[1]
    order, scores = nodes[np.argsort(trace.U[:, 0], kind="stable")], []
    for place in range(1, len(nodes)):
        labels = np.isin(range(34), nodes).astype(int) + np.isin(range(34), order[:place])
        scores.append(sfs.modularity(KARATE, labels))
    unsplit = sfs.modularity(KARATE, np.isin(range(34), nodes))
    assert trace.gain == pytest.approx(max(scores) - unsplit)


def test_the_formula_reads_like_the_matrix():
    W, nodes, x = weighted(60, 1), np.arange(0, 60, 2), np.random.default_rng(0).random((30, 2))
    part = W[np.ix_(nodes, nodes)], W.sum(axis=1)[nodes], W.sum()
    B = ModularityMatrix(SparseMatrix.from_dense(part[0]), *part[1:])
    B, plain = pickle.loads(pickle.dumps(B)), part_modularity_matrix(*part)
    for read in (np.asarray, np.max, lambda M: M @ x, lambda M: x[:, 0] @ M, lambda M: M[3, 2:9]):
        np.testing.assert_allclose(read(B), read(plain), atol=1e-12)
    np.testing.assert_allclose(B.diagonal(), plain.diagonal())


@pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
@pytest.mark.parametrize(
    "W",
    [
        weighted(500, 0),
        grid(30, 19),
        grid(30, 19, examples.cycle_graph),
        examples.path_graph(900),
        np.pad(weighted(450, 1), (0, 5)),
        1 - np.eye(450),
    ],
    ids=["network", "grid", "torus", "path", "isolated nodes", "complete"],
)
def test_the_iterative_solver_finds_the_largest_and_never_writes_b_out(W, monkeypatch):
    values = np.linalg.eigvalsh(sfs.modularity_matrix(W))[::-1]
    monkeypatch.setattr(ModularityMatrix, "toarray", None)
    trace = run(SparseMatrix.from_dense(W), 4)
    assert trace.solver_report.converged and trace.solver_report.iterations < 100
    np.testing.assert_allclose(trace.eigenvalues, values[:3], atol=1e-7)
    assert "B is not written out" in trace.to_text() and trace.to_html()
    image = sfs.plot.matrix(trace, step="B").images[0].get_array()
    plt.close("all")
    if len(W) % 150 == 0:
        size = len(W) // 150
        means = sfs.modularity_matrix(W).reshape(150, size, 150, size).mean(axis=(1, 3))
        np.testing.assert_allclose(image, means, atol=1e-12)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_graph_with_no_positive_eigenvalue_stays_whole(solver):
    star = np.pad(np.zeros((40, 40)), (1, 0), constant_values=1) - np.diag(np.arange(41) == 0)
    with pytest.warns(sfs.SpectralWarning, match="no positive eigenvalue.*leaves it whole"):
        trace = run(star, 2, assign="sign", solver=solver)
    assert (trace.k, trace.labels.any(), trace.eigenvalues[0]) == (1, False, 0)
    assert trace.with_k(1).notes == ()
    assert sfs.recursive_cut(star, "auto", method="modularity", solver=solver).k == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_matrix_that_cancels_to_round_off_has_no_positive_eigenvalue(seed):
    d = np.random.default_rng(seed).random(6)
    with pytest.warns(sfs.SpectralWarning, match="no positive eigenvalue"):
        trace = run(np.outer(d, d), 2, assign="sign")
    assert not trace.eigenvalues.any() and "NOT" not in trace.to_text()


def test_components_are_no_rule():
    W = np.pad(KARATE, (0, 2))
    W[34, 35] = W[35, 34] = 1
    assert run(W, 2, assign="sign").cut == 10


@pytest.mark.parametrize(
    ("W", "k", "assign", "words", "remedy"),
    [
        (SEVEN, 5, "kmeans", "only 3 positive eigenvalues.*Use k=4", {"k": 4}),
        (examples.cycle_graph(9), 2, "sign", "lambda_1 = lambda_2.*k=3", {"k": 3}),
        (examples.path_graph(7), 2, "sign", "0 at node 3.*sweep", {"k": 2, "assign": "sweep"}),
    ],
)
def test_each_diagnosis_has_a_remedy_that_works(W, k, assign, words, remedy):
    with pytest.warns(sfs.SpectralWarning, match=words):
        run(W, k, assign=assign)
    assert run(W, **remedy).notes == ()


def test_with_k_keeps_the_whole_graphs_degrees_across_solvers():
    W = weighted(900, 0)
    part = sfs.recursive_cut(W, 3, method="modularity").splits[1].trace
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sfs.SpectralWarning)
        many = part.with_k(120)
    assert (part.settings["solver"], many.settings["solver"]) == ("iterative", "dense")
    assert many.eigenvalues[0] == pytest.approx(part.eigenvalues[0])


def test_predict_solves_the_eigenvalue_equation():
    X, truth = examples.blobs(90)
    model = sfs.SpectralClustering(3, method="modularity", graph="gaussian", sigma=1).fit(X)
    trace, everyone = model.trace_, np.tile(np.arange(90), (90, 1))
    rows = nystrom._new_rows(trace, METHODS["modularity"], everyone, trace.W)
    np.testing.assert_allclose(rows, trace.U, atol=1e-12)
    assert model.predict(X + 0.01).tolist() == truth.tolist()


def test_stability_tells_clear_groups_from_none():
    clear, none = (examples.planted_partition(90, 3, p, q)[0] for p, q in ((0.6, 0.02), (0.2, 0.2)))
    assert not sfs.stability(run(clear, 3)).doubtful and "is clear" in run(clear, 3).to_text()
    assert sfs.stability(run(none, 3)).doubtful
    assert "does not stand out" in run(none, 3).to_text()


@pytest.mark.parametrize("solver", SOLVERS)
def test_compare_knows_which_end_of_the_spectrum_is_right(solver):
    trace, B = run(KARATE, 3, solver=solver), sfs.modularity_matrix(KARATE)
    values, V = np.linalg.eigh(B)
    assert sfs.compare(trace, B=B, eigenvalues=values[:-3:-1], U=V[:, :-3:-1], labels=trace.labels)
    for steps, cause in [
        ({"eigenvalues": values[:2]}, "The smallest eigenvalues are taken"),
        ({"eigenvalues": values[-2:]}, "descending"),
        ({"U": V[:, :2]}, "The smallest eigenvalues are taken"),
        ({"U": V[:, -2:-4:-1]}, "not trivial"),
        ({"U": V[:, [-2]]}, "not .*34"),
        ({"B": -B}, "should be"),
    ]:
        result = sfs.compare(trace, **steps)
        assert not result and re.search(cause, " ".join(str(result).split())), cause


def test_the_spectrum_is_drawn_from_the_top():
    trace = run(KARATE, 3)
    ax = sfs.plot.spectrum(trace)
    plt.close(ax.figure)
    assert ax.get_title() == "The largest eigenvalues"
    assert ax.lines[0].get_ydata().tolist() == trace.eigenvalues[:2].tolist()
