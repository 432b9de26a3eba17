"""True optima against plain loops and networkx, and the claims on awkward graphs."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from oracles import nx, scipy, sympy

import spectral_from_scratch as sfs
from spectral_from_scratch import examples, theory
from spectral_from_scratch.large.sparse import SparseMatrix

OBJECTIVES = ("cut", "ratio_cut", "ncut")


def random_graph(seed, n=6):
    """Small whole weights, so there are ties, and often loops, pieces or isolated nodes."""
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.integers(1, 4, (n, n)) * (rng.random((n, n)) < rng.uniform(0.2, 0.9)))
    return upper + np.triu(upper, 1).T


def score_by_definition(W, labels, objective):
    total, nodes = Fraction(0), range(len(W))
    for cluster in set(labels):
        A = [i for i in nodes if labels[i] == cluster]
        leaving = sum(W[i][j] for i in A for j in nodes if j not in A)
        size = {"cut": 2, "ratio_cut": len(A), "ncut": sum(sum(W[i]) for i in A)}[objective]
        total += Fraction(leaving, size or 1)
    return total


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("seed", range(12))
def test_best_partition_agrees_with_plain_loops_at_any_scale(seed, objective):
    W, k = random_graph(seed), 1 + seed % 4
    labelings = [p for p in product(range(k), repeat=6) if list(dict.fromkeys(p)) == list(range(k))]
    scores = [score_by_definition(W.tolist(), labels, objective) for labels in labelings]
    ties = [list(p) for p, score in zip(labelings, scores, strict=True) if score == min(scores)]
    for scale in (1, Fraction(1, 3), Fraction(10**200, 7), 0.1, 1e-300, 1e250):
        exact = not isinstance(scale, float)
        best = theory.best_partition(W * scale, k, objective)
        value = min(scores) * (1 if objective == "ncut" else scale)
        assert best.labels.tolist() == ties
        assert best.value == (value if exact else pytest.approx(value, rel=1e-12, abs=0))
        assert isinstance(best.value, Fraction if exact else float)


@pytest.mark.parametrize("digits", [17, 40, 400])
def test_fractions_break_a_tie_that_floats_cannot_see(digits):
    W = sfs.as_fractions(examples.cycle_graph(4))
    W[0, 1] = W[1, 0] = 1 + Fraction(1, 10**digits)
    assert theory.best_partition(W, 2, "ratio_cut").labels.tolist() == [[0, 0, 1, 1]]


def test_tiny_cuts_beside_heavy_edges_do_not_tie():
    W = np.diag([1, 2e-30, 1, 1e-30, 1], 1)
    best = theory.best_partition(W + W.T, 2, "cut")
    assert (best.value, best.labels.tolist()) == (1e-30, [[0, 0, 0, 0, 1, 1]])


def test_conventions():
    W, conventions = examples.seven_node(), ("sum", "half", "mean")
    values = [theory.best_partition(W, 3, "ratio_cut", convention=c).value for c in conventions]
    assert values == [Fraction(7, 2), Fraction(7, 4), Fraction(7, 6)]
    assert theory.best_partition(W, 3, "cut", convention="half").value == 3
    bounds = [theory.relaxation_bound(W, 3, "ratio_cut", convention=c) for c in conventions]
    assert bounds == pytest.approx(2.66556557 / np.array([1, 2, 3]))


def test_every_partition_of_a_complete_graph_ties():
    best = theory.best_partition(1 - np.eye(12, dtype=int), 3, "ratio_cut")
    assert (best.value, len(best.labels), best.n_partitions) == (24, 86526, 86526)


def test_partition_count_and_the_stated_limits():
    for n, k in product(range(9), repeat=2):
        assert theory.partition_count(n, k) == sympy.functions.combinatorial.numbers.stirling(n, k)
    assert theory.partition_count(np.int64(100), np.int64(2)) == 2**99 - 1
    assert all(theory.can_enumerate(n, k) for n, k in [(21, 2), (14, 3), (12, 5), (12, 6)])
    assert not any(theory.can_enumerate(n, k) for n, k in [(22, 2), (15, 3), (13, 5), (10**9, 5)])


@pytest.mark.parametrize("seed", range(25))
def test_min_cut_agrees_with_enumeration_and_networkx(seed):
    W = random_graph(seed, n=2 + seed % 8)
    best, found = theory.best_partition(W, 2, "cut"), theory.min_cut(W)
    assert found.value == best.value and found.labels.tolist() in best.labels.tolist()
    assert theory.min_cut(sfs.as_fractions(W) / 7).value == best.value / 7
    W = random_graph(seed, n=25) * 0.37 + examples.path_graph(25) * 0.1
    found = theory.min_cut(W)
    assert found.value == pytest.approx(nx.stoer_wagner(nx.Graph(W - np.diag(np.diag(W))))[0])
    assert found.value == pytest.approx(sfs.cut(W, found.labels))


def all_claims(W, seed):
    rng, n = np.random.default_rng(seed), len(W)
    labels = rng.integers(0, 3, n)
    yield theory.quadratic_form(W, rng.normal(size=n) + 10.0 ** (seed % 7))
    yield theory.zero_eigenvalues(W)
    yield theory.self_loops(W, rng.random(n))
    yield theory.ratio_cut_trace(W, labels)
    yield theory.ncut_trace(W, labels)
    yield theory.ncut_random_walk(W, labels)
    yield from theory.positive_semidefinite(W)
    yield from theory.laplacian_relations(W)
    yield from theory.cheeger(W)
    if n <= 12:
        yield from (theory.relaxation(W, 1 + seed % 3, name) for name in OBJECTIVES[1:])


@pytest.mark.parametrize("seed", range(30))
def test_every_claim_holds_with_loops_pieces_and_any_scale(seed):
    W = random_graph(seed, n=7)
    wild = 10.0 ** np.random.default_rng(seed).uniform(-15, 0, W.shape)
    for variant in (W, sfs.as_fractions(W) / 3, W * 1e-200, W * 1e200, W * wild * wild.T):
        assert [claim for claim in all_claims(variant, seed) if not claim.holds] == []


def test_every_claim_holds_on_larger_graphs():
    gaussian = sfs.gaussian_graph(sfs.pairwise_distances(examples.moons(150)[0]), 0.15)
    for W in (gaussian, SparseMatrix.from_dense(examples.karate_club()), nx.barbell_graph(12, 3)):
        assert [claim for claim in all_claims(W, 0) if not claim.holds] == []


def test_both_sides_are_the_numbers_found_by_hand():
    W, trial = sfs.as_fractions(examples.seven_node()), [0, 0, 2, 2, 1, 1, 1]
    for claim, value in [
        (theory.quadratic_form(W, [1, 1, 0, 0, 0, 0, 0]), "4"),
        (theory.ratio_cut_trace(W, trial), "9/2"),
        (theory.ncut_trace(W, trial), "178/105"),
        (theory.ncut_random_walk(W, trial), "178/105"),
        (theory.zero_eigenvalues(np.pad(W, (0, 2))), "3"),
    ]:
        assert str(claim.left) == str(claim.right) == value
    lower, middle, upper = theory.cheeger(examples.cycle_graph(8))
    gap = 1 - np.cos(np.pi / 4)
    sides = lower.left, lower.right, middle.right, upper.right
    assert sides == pytest.approx((gap / 2, 1 / 4, 1 / 4, np.sqrt(2 * gap)))


def test_an_edge_too_weak_for_floats_is_counted_exactly_or_refused():
    def two_cliques(size):
        W = np.kron(np.eye(2), 1 - np.eye(size))
        W[0, -1] = W[-1, 0] = 1e-40
        return W

    assert theory.zero_eigenvalues(two_cliques(4)).left == 1
    with pytest.raises(ValueError, match="W > 0"):
        theory.zero_eigenvalues(two_cliques(60))


def test_a_claim_fails_when_the_laplacian_is_wrong(monkeypatch):
    def signless(W):
        return sfs.degree_matrix(W) + W

    monkeypatch.setattr("spectral_from_scratch.theory.laplacians.laplacian", signless)
    monkeypatch.setattr("spectral_from_scratch.theory.cut_identities.laplacian", signless)
    W, labels = examples.seven_node() * 1e-30, [0, 0, 2, 2, 1, 1, 1]
    assert not theory.quadratic_form(W, range(7)) and not theory.zero_eigenvalues(W)
    assert not theory.ratio_cut_trace(W, labels) and not theory.ncut_trace(W, labels)
    assert not theory.self_loops(W) and not theory.laplacian_relations(W)
    assert "FAILS" in repr(theory.laplacian_relations(W))


def test_exact_sides_get_no_tolerance():
    assert not theory.Claim("", 1 + Fraction(1, 10**30), "<=", Fraction(1), tolerance=1e-9)
    assert theory.Claim("", 1 + 1e-12, "<=", 1.0, tolerance=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda W: theory.best_partition(examples.karate_club(), 2), "8,589,934,591 partitions"),
        (lambda W: theory.best_partition(W, 6), "from 1 to 5"),
        (lambda W: theory.best_partition(W, 2.5), "whole number"),
        (lambda W: theory.best_partition(W, 2, "Ncut"), "objective"),
        (lambda W: theory.best_partition(W, 2, convention="third"), "convention"),
        (lambda W: theory.relaxation_bound(W, 2, "cut"), "objective"),
        (lambda W: theory.min_cut(np.triu(W)), "not symmetric"),
        (lambda W: theory.min_cut([[0]]), "at least 2 nodes"),
        (lambda W: theory.cheeger(SparseMatrix.from_edges(10**5, [], [], [])), "up to 2,000 nodes"),
        (lambda W: theory.quadratic_form(W, [1, 2]), "each of 5 nodes"),
        (lambda W: theory.quadratic_form(W, [1e200, 0, 0, 0, 0]), "overflows"),
        (lambda W: theory.self_loops(W, -1), "negative"),
        (lambda W: theory.ncut_trace(W, [0, 1]), "each of 5 nodes"),
        (lambda W: theory.ncut_random_walk(0 * W, [0, 0, 0, 1, 1]), "no edges"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call(examples.five_node())


@pytest.mark.parametrize("objective", ["ratio_cut", "ncut"])
@pytest.mark.parametrize("seed", range(12))
def test_davis_kahan_holds_on_any_graph_at_any_scale(seed, objective):
    rng = np.random.default_rng(seed)
    W = np.triu(rng.random((9, 9)) * (rng.random((9, 9)) < rng.choice([0.15, 0.6])))
    labels = rng.integers(rng.choice([1, 2, 3, 9]), size=9)
    for scale in (1, 1e-150, 1e150):
        assert sfs.theory.davis_kahan((W + W.T) * scale, labels, objective).holds
    assert sfs.theory.davis_kahan(W + W.T, range(9), objective)[0].left == 0
    # A bound of 1 or more cannot fail. Connected clusters with light cut edges give a small one.
    light = (W + W.T + 1) * np.where(labels[:, None] == labels, 1, 1e-3)
    claims = sfs.theory.davis_kahan(light, labels, objective)
    assert claims.holds and claims[1].right < 1


@pytest.mark.parametrize(("objective", "method"), [("ratio_cut", "ratio_cut"), ("ncut", "lsym")])
def test_davis_kahan_measures_the_angle_that_scipy_does(objective, method):
    W, groups = sfs.examples.planted_partition(60, 3, 0.8, 0.01)
    trace = sfs.cluster_graph(W, 3, method=method)
    H = np.eye(3)[groups] * (np.sqrt(trace.degrees)[:, None] if objective == "ncut" else 1)
    sharper, usual = sfs.theory.davis_kahan(W, groups, objective)
    assert np.isclose(sharper.left, np.sin(scipy.linalg.subspace_angles(H, trace.U).max()))
    M = trace.L_sym if objective == "ncut" else trace.L  # M H~ = E H~
    assert np.isclose(
        sharper.right, np.linalg.norm(M @ scipy.linalg.orth(H), 2) / trace.eigenvalues[3]
    )
    assert sharper.left < sharper.right < usual.right < 1
