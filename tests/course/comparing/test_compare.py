"""compare gives each step one of four verdicts, on hand calculations and on large runs."""

from fractions import Fraction

import numpy as np
import pytest
from oracles import scipy

import spectral_from_scratch as sfs

RIGHT, WRONG = "right", "wrong"
CONVENTION = "right under another convention"
VALID = "not unique, and this is one valid answer"

W = sfs.examples.seven_node()
L = sfs.laplacian(W)
VALUES, V = np.linalg.eigh(L)
TRIANGLES = np.kron(np.eye(3), 1 - np.eye(3))


@pytest.fixture(scope="module")
def run():
    return sfs.cluster_graph(W, 3, method="ratio_cut")


def finding(trace, **step):
    return tuple(sfs.compare(trace, **step).steps[list(step)[-1]])


def turn(k):
    return np.linalg.qr(np.random.default_rng(0).normal(size=(k, k)))[0]


@pytest.mark.parametrize("method", ["ratio_cut", "ncut", "njw", "lsym", "regularized"])
@pytest.mark.parametrize("decimals", [2, 3, 15])
def test_a_run_agrees_with_itself_rounded_by_hand(method, decimals):
    trace = sfs.cluster_graph(W, 3, method=method)
    steps = {
        n: np.round(v, decimals) for n, v in trace.items() if isinstance(v, np.ndarray | float)
    }
    result = sfs.compare(trace, steps)
    assert {found.verdict for found in result.steps.values()} <= {RIGHT, "not compared"}
    assert result.steps["U"].verdict == RIGHT and result.ok and result.first_difference is None


def test_the_first_difference_follows_the_algorithm_not_the_call(run, capsys):
    result = sfs.compare(run, U=V[:, -3:], L=-L, D=np.diag(W.sum(axis=1)))
    assert (result.ok, bool(result), result.first_difference) == (False, False, "L")
    printed = capsys.readouterr().out
    assert printed.index("D ") < printed.index("W - D") < printed.index("largest")


@pytest.mark.parametrize("decimals", [2, 3, 15])
@pytest.mark.parametrize(
    ("U", "verdict", "words"),
    [
        (V[:, :3] * [-1, 1, -1] * np.sign(V[-1, :3]), VALID, "signs"),
        (V[:, :3] @ turn(3), VALID, "spans the right space"),
        (V[:, :3] / V[0, :3], CONVENTION, "other lengths"),
        (V[:, 1:3], CONVENTION, "drop_first"),
        (np.linalg.eigh(sfs.symmetric_laplacian(W))[1][:, :3], CONVENTION, "L_sym"),
        (sfs.normalize_rows(V[:, :3]), CONVENTION, "length 1"),
        (V[:, -3:], WRONG, "largest"),
        (V[:, 1:4], WRONG, "off by one"),
        (V[:3].T, WRONG, "as rows"),
        (V[:, :3].T, WRONG, "as rows"),
        (V[:, [0, 4, 2]], WRONG, "unsorted"),
        (V[:, [0, 1, 1]], WRONG, "Column 2"),
        (V[:, :3] + 0.05 * np.eye(7, 3), WRONG, "Column 0"),
        (np.zeros((7, 3)), WRONG, "Column"),
    ],
)
def test_eigenvectors(run, U, verdict, words, decimals):
    found = finding(run, U=U.round(decimals))
    assert found[0] == verdict and words in found[1]


@pytest.mark.parametrize("method", ["ratio_cut", "ncut", "njw"])
def test_any_basis_of_a_repeated_eigenvalue(method):
    trace = sfs.cluster_graph(TRIANGLES, 3, method=method)
    U = (trace.U @ turn(3)).round(3)
    assert finding(trace, U=U)[0] == VALID
    assert finding(trace, embedding=(trace.embedding @ turn(3)).round(3))[0] == VALID
    assert finding(trace, U=U[:, [0, 1, 1]])[0] == WRONG


def test_k_may_stop_inside_a_repeated_eigenvalue():
    with pytest.warns(sfs.SpectralWarning):
        trace = sfs.cluster_graph(sfs.examples.cycle_graph(8), 2, method="ratio_cut")
    wave = np.cos(np.pi * np.arange(8) / 4 + 0.3) / 2
    assert finding(trace, U=np.column_stack([trace.U[:, 0], wave]))[0] == VALID
    assert finding(trace, U=trace.eigenvectors[:, 1:3])[0] == WRONG  # the constant is not optional
    assert finding(trace, labels=np.roll(trace.labels, 1))[0] == VALID
    assert finding(trace, labels=[0, 1] * 4)[0] == WRONG


@pytest.mark.parametrize(
    ("values", "verdict", "words"),
    [
        (VALUES.round(2), RIGHT, ""),
        (VALUES[:3], RIGHT, ""),
        (np.linalg.eigvalsh(sfs.symmetric_laplacian(W)), CONVENTION, "belong to L_"),
        (VALUES[::-1], WRONG, "unsorted"),
        (VALUES[-3:], WRONG, "largest"),
        (VALUES[1:4], WRONG, "off by one"),
        (VALUES.round(2) + 0.02, WRONG, "Entry [0]"),
        (np.zeros(9), WRONG, "length 9"),
    ],
)
def test_eigenvalues(run, values, verdict, words):
    found = finding(run, eigenvalues=values)
    assert found[0] == verdict and words in found[1]


def test_a_regularized_run_recognises_the_eigenvalues_of_another_method():
    verdict, detail = finding(sfs.cluster_graph(W, 2, method="regularized"), eigenvalues=VALUES)
    assert verdict == CONVENTION and "belong to L." in detail


def test_labels(run):
    assert finding(run, labels=list(run.labels))[0] == RIGHT
    assert finding(run, labels=np.array(["x", "c", "m"])[run.labels])[0] == VALID
    assert finding(run, labels=[0, 1, 2, 0, 1, 2, 0])[0] == WRONG
    assert "number of clusters is 1" in finding(run, labels=[0] * 7)[1]
    assert "7 labels" in finding(run, labels=[0, 1, 2])[1]


def test_every_place_where_kmeans_can_stop_is_valid():
    trace = sfs.cluster_graph(sfs.examples.karate_club(), 4)
    runs = (sfs.kmeans(trace.embedding, 4, init="random", n_init=1, seed=s) for s in range(12))
    partitions = {tuple(result.labels) for result in runs}
    assert len(partitions) > 2
    assert all(sfs.compare(trace, labels=labels).ok for labels in partitions)
    assert not sfs.compare(trace, labels=np.roll(trace.labels, 1)).ok


def test_scores(run):
    assert finding(run, ratio_cut=round(run.ratio_cut, 2))[0] == RIGHT
    assert finding(run, ratio_cut=Fraction(run.ratio_cut).limit_denominator(100))[0] == RIGHT
    assert finding(run, ratio_cut=run.ratio_cut / 2)[0] == CONVENTION
    assert "counted twice" in finding(run, cut=2 * run.cut)[1]
    assert "cause" not in finding(run, cut=123)[1]
    other = [0, 1, 2, 0, 1, 2, 0]
    assert finding(run, labels=other, ncut=sfs.ncut(W, other))[0] == RIGHT
    assert finding(run, HtLH=run.HtLH[::-1, ::-1])[0] == VALID


def test_an_indicator_matrix_without_labels_needs_a_row_for_each_node(run):
    assert finding({"W": W}, H=run.H)[0] == RIGHT
    assert finding({"W": W}, H=run.H[1:]) == (
        WRONG,
        "H needs a row for each of the 7 nodes, and has 6.",
    )


def test_rounding_is_no_excuse_for_a_wrong_number():
    trace = sfs.score_partition(sfs.examples.path_graph(7), [0, 0, 0, 1, 1, 1, 1])  # 7/12
    assert [sfs.compare(trace, ratio_cut=x).ok for x in (0.58, 0.583, 0.6, 1, 0.56)] == [
        *(True, True),
        *(False, False, False),
    ]
    assert sfs.compare(trace, ratio_cut=0.6, decimals=1).ok
    assert not sfs.compare(sfs.cluster_graph(W * 1e-5, 3), L=np.zeros((7, 7))).ok


def test_a_step_that_the_run_did_not_make(run):
    assert finding(run, L_rw=sfs.random_walk_laplacian(W))[0] == RIGHT
    assert finding(run, L=sfs.symmetric_laplacian(W))[0] == CONVENTION
    assert finding(sfs.cluster_graph(W, 3), L=sfs.laplacian(sfs.as_fractions(W)))[0] == RIGHT


def test_later_steps_stand_or_fall_with_the_students_own_graph():
    X, _ = sfs.examples.moons(60)
    trace = sfs.cluster_points(X, 2, graph="knn", n_neighbors=6)
    either = sfs.knn_graph(trace.distances, 6, symmetrize="or")
    result = sfs.compare(trace, W=either, L=sfs.laplacian(either))
    assert [found.verdict for found in result.steps.values()] == [CONVENTION] * 2 and result.ok
    arrows = sfs.knn_graph(trace.distances, 6, symmetrize="none")
    result = sfs.compare(trace, distances=trace.distances, W=arrows, L=sfs.laplacian(arrows))
    assert result.first_difference == "W" and "directed" in result.steps["W"].detail
    assert "computed correctly from your W" in result.steps["L"].detail


@pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
def test_ties_between_neighbours_may_be_broken_either_way():
    trace = sfs.cluster_points(np.arange(12), 2, graph="knn", n_neighbors=3)
    assert finding(trace, W=trace.W[::-1, ::-1])[0] == VALID
    assert finding(trace, neighbors=11 - trace.neighbors[::-1])[0] == VALID
    assert finding(trace, W=sfs.knn_graph(trace.distances, 4))[0] == WRONG


def own_steps(L):
    tracer = sfs.Tracer()
    tracer.record("W", W)
    tracer.record("my note", "hello")
    U = tracer.record("U", np.linalg.eigh(tracer.record("L", L))[1][:, :3])
    tracer.record("labels", sfs.kmeans(U, 3).labels)
    return tracer


def test_a_students_own_trace_beside_a_run_or_alone(run):
    good, bad = own_steps(L), own_steps(-L)
    for sides in ((run, good), (run, good.trace()), (good.trace(), run), (good,)):
        assert sfs.compare(*sides).ok
    assert sfs.compare(run, bad.trace()).first_difference == "L"
    assert sfs.compare(bad.trace()).first_difference == "L"


@pytest.mark.parametrize("n", [450, 2100])
def test_a_sparse_run(n):
    X, _ = sfs.examples.moons(n, 0.12)
    trace = sfs.cluster_points(X, 2, graph="knn", method="ratio_cut")
    rows, cols, weights = trace.W.edges()
    A = scipy.sparse.csr_array((weights, (rows, cols)))
    mine = scipy.sparse.diags(A.sum(axis=1)) - A
    U = scipy.sparse.linalg.eigsh(mine.tocsc(), 2, sigma=-1e-3)[1]
    assert sfs.compare(trace, W=A, L=mine, U=U, labels=1 - trace.labels, ncut=trace.ncut).ok
    assert "W - D" in finding(trace, L=-mine)[1]
    assert finding(trace, U=np.roll(U, 1, axis=0))[0] == WRONG


def test_merged_points():
    X = np.repeat(sfs.examples.blobs(30, 0.3)[0], 2, axis=0)
    trace = sfs.cluster_points(X, 3)
    assert "node_of_row" in trace and sfs.compare(trace, trace).ok
    assert not sfs.compare(trace, labels=np.roll(trace.labels, 1)).ok


@pytest.mark.parametrize("junk", [None, "text", [], [[1, 2], [3]], np.full((7, 3), np.nan), 5])
def test_junk_is_wrong_not_a_crash(run, junk):
    for step in ("W", "L", "eigenvalues", "eigenvectors", "U", "embedding", "labels", "H", "ncut"):
        assert sfs.compare(run, **{step: junk}).first_difference == step


def test_misuse_is_a_value_error(run):
    with pytest.raises(ValueError, match="Did you mean labels"):
        sfs.compare(run, label=[0])
    with pytest.raises(ValueError, match="nothing to compare"):
        sfs.compare(run)
    with pytest.raises(ValueError, match="takes a Trace"):
        sfs.compare(W, L=L)


def test_another_stop_of_kmeans_is_scored_by_the_runs_own_objective(run):
    verdict, detail = finding(run, labels=[0, 0, 0, 0, 0, 1, 2])
    assert verdict == VALID
    assert detail.endswith("Its ratio_cut is 5.6, and ours is 3.5.")


@pytest.mark.parametrize("method", ["ncut", "regularized", "modularity"])
def test_an_iterative_runs_own_vectors_are_right(method):
    W = sfs.examples.planted_partition(450, 3, 0.3, 0.05)[0]
    trace = sfs.cluster_graph(W, 5, method=method)
    own = {step: trace[step] for step in ("eigenvectors", "U", "embedding")}
    assert {found.verdict for found in sfs.compare(trace, **own).steps.values()} == {RIGHT}
    assert finding(trace, U=trace.U[::-1])[0] == WRONG


@pytest.mark.parametrize("step", ["U", "embedding"])
@pytest.mark.parametrize("vectors", [V, np.linalg.eig(L)[1], V.round(3)])
def test_all_n_eigenvectors_are_recognised(run, step, vectors):
    assert finding(run, **{step: vectors}) == (
        WRONG,
        "These are all 7 eigenvectors of L. Keep only 3.",
    )


@pytest.mark.parametrize("second", [V[:, 1], -V[:, [1]], V[:, 1].round(2)])
def test_the_second_eigenvector_alone_is_enough_only_for_two_clusters(run, second):
    for trace, verdict in ((sfs.cluster_graph(W, 2, method="ratio_cut"), CONVENTION), (run, WRONG)):
        found = finding(trace, U=second)
        assert found[0] == verdict and "second eigenvector of L alone" in found[1]
        assert "cause" not in found[1]
    assert finding(run, eigenvectors=second)[0] == finding(run, eigenvalues=VALUES[1])[0] != WRONG


def gaussian_run(sigma):
    X = sfs.examples.blobs(12, 1.0, k=2)[0]
    trace = sfs.cluster_points(X, 2, graph="gaussian", sigma=sigma, method="njw")
    return trace, sfs.pairwise_distances(X)


@pytest.mark.parametrize("shows_W", [True, False])
def test_ones_on_a_gaussian_diagonal_are_a_convention_in_every_later_step(shows_W):
    trace, distances = gaussian_run(2.0)
    own = np.exp(-(distances**2) / 8)
    L_sym = sfs.symmetric_laplacian(own)
    steps = {"D": np.diag(own.sum(axis=1)), "L_sym": L_sym, "U": np.linalg.eigh(L_sym)[1][:, :2]}
    result = sfs.compare(trace, **steps, **({"W": own} if shows_W else {}))
    assert {found.verdict for found in result.steps.values()} == {CONVENTION}
    assert "diagonal" in str(result)
    assert finding(trace, D=np.diag(own.sum(axis=1) + 1))[0] == WRONG


def test_no_cause_is_named_where_two_slips_give_one_answer():
    # At sigma = 2, and only there, a missing 2 and a missing square give the same exponent.
    for sigma, is_named in ((3.0, True), (2.0, False)):
        trace, distances = gaussian_run(sigma)
        verdict, detail = finding(trace, W=np.exp(-(distances**2) / sigma**2))
        assert verdict == WRONG and ("Likely cause" in detail) == is_named


def test_the_largest_may_be_what_an_unsorted_solver_left_first(monkeypatch):
    trace = sfs.cluster_graph(W, 2, method="ratio_cut")
    for order, words in ((slice(None), "Likely cause"), (slice(None, None, -1), "These come from")):
        monkeypatch.setattr(np.linalg, "eig", lambda M, order=order: (VALUES[order], V[:, order]))
        assert words in (detail := finding(trace, U=V[:, :-3:-1])[1]) and "largest" in detail
        assert ("cause" in detail) == (words == "Likely cause")


def test_the_h_of_another_partition_is_wrong_on_a_gaussian_graph_too():
    trace = sfs.cluster_points([0, 1, 2, 10, 11, 12], 2, graph="gaussian", sigma=3)
    assert sfs.compare(trace, H=trace.H).ok
    assert not sfs.compare(trace, H=sfs.indicator_matrix([0, 0, 1, 1, 1, 1])).ok
