"""The worked examples: every published number, and those derived from them, as literals."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch import examples, theory
from spectral_from_scratch.cli import verify
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.examples import published
from spectral_from_scratch.run import scores

TRIAL = [0, 0, 2, 2, 1, 1, 1]
RESULT = [0, 1, 1, 1, 0, 2, 2]


def rows(text):
    return [[float(entry) for entry in row.split()] for row in text.split(";")]


def recipe(**options):
    return sfs.cluster_graph(
        examples.seven_node(), 3, method="ratio_cut", drop_first=True, **options
    )


def test_five_node_matrices():
    trace = sfs.cluster_graph(examples.five_node(), 2, method="ratio_cut")
    assert trace.W.tolist() == rows("0 0 0 1 1; 0 0 1 1 1; 0 1 0 0 0; 1 1 0 0 0; 1 1 0 0 0")
    assert np.array_equal(trace.D, np.diag([2, 3, 1, 2, 2]))
    assert trace.L.tolist() == rows(
        "2 0 0 -1 -1; 0 3 -1 -1 -1; 0 -1 1 0 0; -1 -1 0 2 0; -1 -1 0 0 2"
    )
    assert trace.L.dtype.kind == "i"
    assert trace.eigenvalues.round(8).tolist() == [0, 0.82991351, 2, 2.68889218, 4.4811943]


def test_seven_node_matrices_and_products():
    trace = sfs.score_partition(examples.seven_node(), TRIAL)
    assert np.array_equal(trace.D, np.diag([2, 4, 2, 3, 2, 3, 2]))
    assert trace.L.tolist() == rows(
        "2 -1 0 0 -1 0 0; -1 4 -1 -1 0 0 -1; 0 -1 2 -1 0 0 0; 0 -1 -1 3 0 -1 0;"
        "-1 0 0 0 2 -1 0; 0 0 0 -1 -1 3 -1; 0 -1 0 0 0 -1 2"
    )
    assert trace.H.tolist() == rows("1 0 0; 1 0 0; 0 0 1; 0 0 1; 0 1 0; 0 1 0; 0 1 0")
    assert trace.HtD.tolist() == rows("2 4 0 0 0 0 0; 0 0 0 0 2 3 2; 0 0 2 3 0 0 0")
    assert trace.HtDH.tolist() == rows("6 0 0; 0 7 0; 0 0 5")
    assert trace.HtWH.tolist() == rows("2 2 2; 2 4 1; 2 1 2")
    assert trace.HtLH.tolist() == rows("4 -2 -2; -2 3 -1; -2 -1 3")
    assert trace.HtH.tolist() == rows("2 0 0; 0 3 0; 0 0 2")
    assert trace.ratio_cut_terms.tolist() == [2, 1, 1.5]


def test_seven_node_scores_are_exact():
    W = sfs.as_fractions(examples.seven_node())
    trials = [sfs.score_partition(W, TRIAL, convention=c) for c in ("sum", "half", "mean")]
    assert [str(trial.ratio_cut) for trial in trials] == ["9/2", "9/4", "3/2"]
    assert (str(trials[0].cut), str(trials[0].ncut)) == ("5", "178/105")
    result = sfs.cluster_graph(W, 3, method="ratio_cut", drop_first=True)
    assert [str(result[name]) for name in ("cut", "ratio_cut", "ncut")] == ["4", "7/2", "43/30"]


def test_seven_node_eigenpairs_to_eight_decimals_with_their_signs():
    trace = recipe()
    assert trace.U.round(8).T.tolist() == [
        [0.37796447] * 7,
        [-0.45244521, 0.17351892, 0.54280925, 0.32598548, -0.58986844, -0.09036404, 0.09036404],
        [-0.41243936, -0.08541899, -0.41243936, -0.08541899, -0.08541899, 0.37705765, 0.70407803],
    ]
    values = [0, 1.07977913, 1.58578644, 2.24897586, 3.29136689, 4.41421356, 5.37987812]
    assert trace.eigenvalues.round(8).tolist() == values


def test_every_seed_from_0_to_99_reaches_the_published_partition():
    assert [seed for seed in range(100) if recipe(seed=seed).labels.tolist() != RESULT] == []


def test_explicit_starts():
    assert recipe(init=[1, 5, 0]).labels.tolist() == [2, 0, 0, 0, 2, 1, 1]
    Y = recipe().embedding
    ends = [sfs.kmeans(Y, 3, init=list(start)).labels for start in combinations(range(7), 3)]
    assert sum(sfs.adjusted_rand_index(end, RESULT) == 1 for end in ends) == 25


@pytest.mark.parametrize(
    ("graph", "k", "objective", "value", "labels"),
    [
        ("five-node", 2, "cut", "1", [[0, 0, 1, 0, 0]]),
        ("five-node", 2, "ratio_cut", "5/4", [[0, 0, 1, 0, 0]]),
        ("five-node", 2, "ncut", "5/6", [[0, 1, 1, 0, 0], [0, 1, 1, 0, 1], [0, 1, 1, 1, 0]]),
        ("seven-node", 3, "cut", "3", [[0, 1, 1, 1, 2, 1, 1]]),
        ("seven-node", 3, "ratio_cut", "7/2", [RESULT]),
        ("seven-node", 3, "ncut", "43/30", [RESULT]),
    ],
)
def test_true_optima_with_all_their_ties(graph, k, objective, value, labels):
    best = theory.best_partition(examples.WORKED[graph].W, k, objective)
    assert (str(best.value), best.labels.tolist()) == (value, labels)
    assert best.n_partitions == {"five-node": 15, "seven-node": 301}[graph]


def test_polynomials_and_the_relaxations_bound():
    five, seven = (sfs.laplacian(W) for W in (examples.five_node(), examples.seven_node()))
    assert sfs.characteristic_polynomial(five) == np.polymul([1, -2, 0], [1, -8, 18, -10]).tolist()
    expanded = np.polymul([1, -6, 7, 0], [1, -12, 49, -80, 43]).tolist()
    assert sfs.characteristic_polynomial(seven) == expanded
    assert round(theory.relaxation_bound(examples.seven_node(), 3, "ratio_cut"), 8) == 2.66556557


def test_six_node():
    trace = sfs.cluster_graph(examples.six_node(), 2, method="ratio_cut", assign="sign")
    assert trace.eigenvalues == pytest.approx([0, 1, 3, 3, 4, 5])
    assert trace.U[:, 1] / trace.U[0, 1] == pytest.approx([1, 2, 1, -1, -2, -1])
    assert trace.labels.tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("m", range(2, 11))
def test_cockroach(m):
    W, node = examples.cockroach(m), np.arange(4 * m)
    splits = [node >= 2 * m, node % (2 * m) < m, node < m]
    scores = [sfs.ratio_cut(sfs.as_fractions(W), split) for split in splits]
    assert scores == [1, Fraction(2, m), Fraction(4, 3 * m)]
    values, U = sfs.smallest_eigenpairs(sfs.laplacian(W), 3)
    assert np.array_equal(sfs.sign_split(U[:, 1]), splits[0])
    assert m < 3 or not np.array_equal(sfs.kmeans(U[:, :2], 2).labels, splits[0])
    assert m != 5 or values.round(8).tolist() == [0, 0.07127755, 0.09788697]


@pytest.mark.parametrize("name", examples.WORKED)
def test_each_recipe_runs_without_a_doubt(name):
    example = examples.WORKED[name]
    trace = sfs.cluster_graph(example.W, example.k, names=example.names, **example.options)
    assert len(set(trace.labels)) == example.k and not trace.notes
    if name == "cockroach":  # as its introduction says
        assert trace.cut == 5 and trace.ratio_cut > sfs.ratio_cut(example.W, example.trial_labels)


def test_verify_prints_ours_beside_the_published(capsys):
    assert main(["verify"]) == 0
    out = capsys.readouterr().out
    assert out.count("-0.58986844") == 2 and out.count("9/2") == 2 and "DIFFERENT" not in out
    assert out.isascii() and max(map(len, out.splitlines())) <= 100


@pytest.mark.parametrize(
    ("table", "name"),
    [
        (table, name)
        for table in ("FIVE_NODE", "SEVEN_NODE", "SIX_NODE")
        for name in getattr(published, table)
        if name != "trial_labels"
    ],
)
def test_verify_exits_1_if_any_published_number_differs(table, name, monkeypatch, capsys):
    changed = np.array(getattr(published, table)[name])
    changed.flat[-1] += 1e-8 if name == "U" else -1
    monkeypatch.setitem(getattr(published, table), name, changed.tolist())
    section = {t: run for t, run in verify.SECTIONS.items() if run.__name__ == f"_{table.lower()}"}
    monkeypatch.setattr(verify, "SECTIONS", section)  # the other examples have not changed
    assert main(["verify"]) == 1
    assert "DIFFERENT" in capsys.readouterr().out


def test_verify_exits_1_if_the_pipeline_goes_wrong(monkeypatch, capsys):
    right = scores.indicator_products
    monkeypatch.setattr(scores, "indicator_products", lambda W, H: right(2 * W, H))
    assert main(["verify"]) == 1
    out = capsys.readouterr().out
    assert "HtLH of the trial partition: DIFFERENT" in out and "one antenna: DIFFERENT" in out
