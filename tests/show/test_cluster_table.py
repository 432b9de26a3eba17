"""A trace's clusters one by one, and one of its steps as CSV."""

import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from oracles import nx, pd, scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main

SEVEN = sfs.examples.seven_node()
STORED = sorted(Path(__file__).parents[1].glob("promises/releases/*/trace_*.pickle"))
assert STORED


@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_the_table_agrees_with_networkx(solver):
    graph = nx.les_miserables_graph()
    trace = sfs.cluster_graph(graph, 4, solver=solver)
    frame = pd.DataFrame(trace.summary())
    assert list(frame) == ["cluster", "size", "volume", "cut_weight", "conductance"]
    for row, members in zip(frame.to_numpy(), trace.clusters, strict=True):
        theirs = [
            f(graph, members, weight="weight") for f in (nx.volume, nx.cut_size, nx.conductance)
        ]
        assert list(row[1:]) == pytest.approx([len(members), *theirs])
    assert trace.sizes.tolist() == list(frame["size"]) and trace.sizes.dtype == np.intp
    assert trace.volumes.tolist() == list(frame["volume"])


def test_a_scored_partition_keeps_its_names_and_its_fractions():
    trace = sfs.score_partition(sfs.as_fractions(SEVEN), list("zzmmaaa"), names="ABCDEFG")
    table = trace.summary(dict(zip("?GFEDCBA", ["x", "007", "007", *"bcdaa"], strict=True)))
    assert trace.clusters == (("E", "F", "G"), ("C", "D"), ("A", "B"))
    assert table["cluster"] == ["a", "m", "z"] and table["commonest_class"] == ["007", "c", "a"]
    assert table["share_differing"] == [1 / 3, 1 / 2, 0]
    assert sum(c / v for c, v in zip(table["cut_weight"], trace.volumes, strict=True)) == trace.ncut
    assert {type(x) for x in table["conductance"]} == {Fraction}
    assert max(table["conductance"]) == trace.conductance
    with pytest.raises(ValueError, match="no entry for 'B'"):
        trace.summary({"A": 1})


def test_merged_rows_count_in_the_sizes_and_once_in_the_volumes():
    trace = sfs.cluster_points([0, 0, 0, 1, 2, 10, 11, 12], 2)
    assert trace.sizes.tolist() == [5, 3] and trace.clusters == ((0, 1, 2, 3, 4), (5, 6, 7))
    assert trace.volumes == pytest.approx([trace.degrees[:3].sum(), trace.degrees[3:].sum()])
    assert trace.summary(list("aaabbbbb"))["share_differing"] == [2 / 5, 0]


def test_an_isolated_cluster_and_a_tiny_rest():
    W = np.pad([[0, 1e20, 0], [1e20, 0, 1], [0, 1, 0]], (0, 1))
    assert sfs.score_partition(W, [0, 0, 1, 2]).summary()["conductance"] == [1, 1, 0]


def test_steps_recorded_by_hand_are_measured_afresh():
    steps = {"W": scipy.sparse.csr_array(SEVEN), "labels": list("zzmmaaa"), "HtLH": 0, "HtDH": 0}
    assert sfs.Trace(steps).summary() == sfs.score_partition(SEVEN, steps["labels"]).summary()


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_trace_has_the_new_members(path):
    trace, facts = pickle.loads(path.read_bytes())
    L = [[Fraction(x) for x in line.split(",")] for line in trace.to_csv("L").splitlines()]
    np.testing.assert_array_equal(np.array(L, dtype=float), facts["L"].astype(float))
    if "labels" not in trace:
        with pytest.raises(ValueError, match="has no labels"):
            trace.summary()
        return
    assert [len(each) for each in trace.clusters] == trace.summary()["size"]
    assert sum(trace.volumes) == pytest.approx(trace.degrees.sum())
    assert set(trace.summary(trace)["share_differing"]) == {0}


def test_a_users_text_stays_text():
    classes = ["<b>$x$ & `y`"] * 2 + ["two\nlines"] * 2
    table = sfs.cluster_graph(sfs.examples.path_graph(4), 2).summary(classes)
    assert table["commonest_class"] == classes[::2]
    assert classes[0] in str(table) and r"two\nlines" in str(table)
    assert "<td>&lt;b&gt;$x$ &amp; `y`</td>" in table._repr_html_()


@pytest.mark.parametrize("solver", ["dense", "iterative"])
@pytest.mark.parametrize("step", ["W", "D", "L_sym", "eigenvalues", "U", "labels", "ncut"])
def test_csv_reads_back_as_the_same_numbers(step, solver):
    trace = sfs.cluster_points(sfs.examples.moons(100)[0], 2, solver=solver)
    expected = np.asarray(trace[step])
    np.testing.assert_array_equal(np.loadtxt(trace.to_csv(step).split(), delimiter=","), expected)
    rounded = trace.to_csv(step, decimals=4)
    np.testing.assert_allclose(np.loadtxt(rounded.split(), delimiter=","), expected, atol=5.1e-5)
    assert "-0.0000" not in rounded


def test_csv_has_no_negative_zero_and_no_text():
    trace = sfs.Trace({"v": [-0.0, -1e-9], "q": [[Fraction(-1, 3), 2]], "t": ["=1+1"], "b": [True]})
    assert trace.to_csv("v") == "0.0\n-1e-09\n" and trace.to_csv("v", decimals=0) == "0\n0\n"
    assert trace.to_csv("q") == "-1/3,2\n" and trace.to_csv("q", decimals=2) == "-0.33,2.00\n"
    assert trace.to_csv("b") == "1\n"
    with pytest.raises(ValueError, match="into CSV are: v, q, b"):
        trace.to_csv("t")


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--step degrees --format csv", 0, "2\n3\n1\n2\n2\n"),
        ("--step D --format csv --decimals 1", 0, "2.0,0.0,0.0,0.0,0.0\n0.0,3.0,"),
        ("--format csv", 2, "error: --format csv writes the numbers of one step"),
        ("--step D --decimals 1", 2, "error: --decimals would be ignored"),
        ("--step D -o D.csv", 0, "warning: This writes text"),
    ],
)
def test_csv_on_the_command_line(flags, status, said, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["explain", "five-node", *flags.split()]) == status
    assert "".join(capsys.readouterr()).startswith(said)
