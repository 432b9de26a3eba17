"""Each judgement that we print is tried on inputs where it is true, and where it is not."""

import numpy as np
import pytest
from matplotlib import pyplot

import spectral_from_scratch as sfs
from spectral_from_scratch import examples
from spectral_from_scratch.playground.own_data import graph_scene
from spectral_from_scratch.playground.session import Session

pytestmark = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
METHODS = ["ncut", "ratio_cut", "regularized", "modularity"]


def verdict(trace):
    text = " ".join(trace.to_text(brief=True).split())
    return text[text.index("The gap at k = ") :]


def is_clear(trace):
    return verdict(trace).startswith(f"The gap at k = {trace.k} is clear")


def random_graph(rng, n, p):
    W = np.triu(rng.random((n, n)) < p, 1) * 1
    return W + W.T


def random_tree(rng, n):
    W = np.zeros((n, n), dtype=int)
    W[np.arange(1, n), rng.integers(np.arange(1, n))] = 1
    return W + W.T


WITHOUT_GROUPS = {
    "small random graphs": lambda rng: random_graph(rng, rng.integers(8, 21), 0.5),
    "larger random graphs": lambda rng: random_graph(rng, rng.integers(30, 90), 0.25),
    "sparse random graphs": lambda rng: random_graph(rng, 60, 0.08),
    "trees": lambda rng: random_tree(rng, rng.integers(10, 60)),
    "cycles": lambda rng: examples.cycle_graph(int(rng.integers(8, 60))),
    "even points": lambda rng: rng.random((rng.integers(15, 120), 2)),
    "one cloud": lambda rng: rng.normal(size=(rng.integers(15, 120), 3)),
}


def without_groups(kind, rng, k):
    data = WITHOUT_GROUPS[kind](rng)
    return (sfs.cluster_graph if len(data) == len(data.T) else sfs.cluster_points)(data, k)


@pytest.mark.parametrize("kind", WITHOUT_GROUPS)
def test_without_groups_few_gaps_are_clear_and_few_suggestions_confident(kind):
    rng = np.random.default_rng(0)
    traces = [without_groups(kind, rng, 2 + i % 3) for i in range(30)]
    connected = [trace for trace in traces if trace.components.max() < trace.k]
    assert len(connected) >= 20 and sum(map(is_clear, connected)) <= len(connected) / 10
    assert sum(trace.with_k("auto").k_suggestion.confident for trace in traces) <= 4


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_a_planted_partition_is_clear_at_its_own_k_alone(method, solver):
    for k in 2, 4:
        W = examples.planted_partition(40 * k, k, 0.6, 0.04, seed=k)[0]
        runs = {j: sfs.cluster_graph(W, j, method=method, solver=solver) for j in (2, 3, 4, 5)}
        assert [j for j in runs if is_clear(runs[j])] == [k]


def test_separate_shapes_have_a_clear_gap():
    for X, k in ([0, 1, 2, 10, 11, 12], 2), (examples.moons(150)[0], 2), (examples.blobs(90)[0], 3):
        assert [j for j in (2, 3, 4) if is_clear(sfs.cluster_points(X, j))] == [k]


def test_a_large_random_graph_has_no_clear_gap():
    W = random_graph(np.random.default_rng(0), 500, 0.05)
    assert not any(is_clear(sfs.cluster_graph(W, k)) for k in (2, 3, 4))


@pytest.mark.parametrize("method", ["ncut", "ratio_cut"])
def test_on_the_seven_node_graph_k_is_our_choice(method):
    for k in range(2, 7):
        said = verdict(sfs.cluster_graph(examples.seven_node(), k, method=method))
        assert "does not stand out" in said and f"k = {k} is our choice" in said


def test_the_sentence_gives_the_numbers_of_this_run():
    barbell = np.kron(np.eye(2), 1 - np.eye(5))
    barbell[4, 5] = barbell[5, 4] = 1
    values = (trace := sfs.cluster_graph(barbell, 2)).eigenvalues
    assert f"is clear: lambda_3 is {values[2] / values[1]:.3g} times lambda_2." in verdict(trace)
    gaps = np.diff((trace := sfs.cluster_graph(examples.path_graph(30), 2)).eigenvalues)
    assert f"it is {gaps[1]:.2g} (lambda_3 - lambda_2)" in verdict(trace)
    assert f"near it is {gaps[4]:.2g} (lambda_6 - lambda_5)" in verdict(trace)


def test_a_tiny_component_makes_no_gap_clear_and_no_suggestion_confident():
    cliques = np.kron(np.eye(2), 1 - np.eye(15))
    for W, sound in (cliques, True), (np.pad(1 - np.eye(29), (0, 1)), False):
        trace = sfs.cluster_graph(W, "auto")
        assert (trace.k, is_clear(trace), trace.k_suggestion.confident) == (2, sound, sound)


def test_a_suggestion_is_confident_just_where_the_explanation_calls_the_gap_clear():
    graphs = [examples.planted_partition(60, 3, 0.5, p)[0] for p in np.linspace(0.02, 0.3, 12)]
    traces = [t for W in graphs if (t := sfs.cluster_graph(W, "auto")).k > 1]
    assert {(is_clear(t), t.k_suggestion.confident) for t in traces} == {(1, 1), (0, 0)}


@pytest.mark.parametrize("kind", ["small random graphs", "larger random graphs", "one cloud"])
def test_a_division_of_a_graph_without_groups_is_seldom_stable(kind):
    rng = np.random.default_rng(1)
    traces = [without_groups(kind, rng, 2 + i % 2) for i in range(20)]
    assert sum(not sfs.stability(trace).doubtful for trace in traces) <= 3


@pytest.mark.parametrize(("k", "said"), [(3, "clear"), (4, "does not settle k")])
def test_the_plot_and_the_playground_give_the_same_verdict(k, said):
    W = examples.planted_partition(45, 3, 0.7, 0.04)[0]
    ax = sfs.plot.spectrum(sfs.cluster_graph(W, k))
    assert ax.get_legend().get_texts()[-1].get_text().endswith(f", {said}")
    pyplot.close(ax.figure)
    shown = Session(graph_scene(W)).answer(
        {"action": "choose", "arguments": {"name": "k", "value": k}}
    )
    assert shown["run"]["spectrum"]["about"].endswith(f"{said}.")


def test_the_widths_are_those_of_the_eigenvalues_in_any_unit():
    said = verdict(sfs.cluster_graph(examples.seven_node() * 1e-20, 3, method="ratio_cut"))
    assert "it is 6.6e-21 (lambda_4 - lambda_3)" in said
    assert "it is 0 (lambda_3 - lambda_2)" in verdict(sfs.cluster_graph(1 - np.eye(6), 2))
