"""What is said of modularity, of prescribed sizes and of recursive cuts is true of the run."""

import re
import warnings
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from test_wording import FIVE, FORMS, SEVEN, UNEVEN, evaluate, recorded, rounds_to, triangles

import spectral_from_scratch as sfs
from spectral_from_scratch import examples
from spectral_from_scratch.show import render, why
from spectral_from_scratch.show.document import Worked
from spectral_from_scratch.show.markup import unmarked
from spectral_from_scratch.show.wording.outline import part
from spectral_from_scratch.show.wording.recursion import recursion_part
from spectral_from_scratch.show.wording.view import SMALL, View
from spectral_from_scratch.theory.optimum import all_partitions

KARATE = examples.karate_club()
GRAPHS = {
    "seven": SEVEN,
    "halves": SEVEN / 2,
    "fractions": sfs.as_fractions(SEVEN) / 3,
    "uneven": UNEVEN,
    "heavy": UNEVEN * 1e160,
    "light": UNEVEN * 1e-170,
    "loops": FIVE + np.diag([0, 2, 1, 0, 0]),
    "pieces": triangles(3, 1),
    "complete": 1 - np.eye(5),
    "no edges": np.zeros((4, 4)),
    "karate": KARATE,
    "large": examples.planted_partition(450, 3, 0.1, 0.005)[0],
}
RUNS = {
    **{a: {"method": "modularity", "assign": a} for a in ("sign", "sweep", "median", "kmeans")},
    "ncut median": {"assign": "median", "convention": "mean"},
    "ratio_cut min_size": {"method": "ratio_cut", "assign": "sweep", "min_size": 2},
}
# Every graph by signs and by k-means, and every other run on the graphs that it treats differently.
CASES = [
    *((graph, run) for graph in GRAPHS for run in ("sign", "kmeans")),
    *((graph, run) for graph in ("seven", "pieces", "no edges") for run in ("sweep", "median")),
    *((graph, "ncut median") for graph in ("fractions", "heavy", "pieces", "no edges", "large")),
    *((graph, "ratio_cut min_size") for graph in ("halves", "light", "loops", "pieces", "karate")),
]


@cache
def results(graph, run):
    """A recursive cut, and the traces to explain: its own, and for k-means some of other k."""
    W, options = GRAPHS[graph], RUNS[run]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sfs.SpectralWarning)
        parts = sfs.recursive_cut(W, min(3, len(W) // options.get("min_size", 1)), **options)
        ks = (1, 3, min(len(W), 7)) if run == "kmeans" else (2,)
        return parts, [sfs.cluster_graph(W, k, **options) for k in ks] + [
            split.trace for split in parts.splits[1:]
        ]


def worked_in(explained):
    return [b for section in explained.sections for b in section.printed() if isinstance(b, Worked)]


def assert_clean(text):
    assert text.isascii() and max(map(len, text.splitlines())) <= 100
    assert not re.search(r"-0(\.0*)?(?![.\d])|\b(nan|inf|None|NOT)\b|np\.|[$]", text)
    assert not re.search(r"(?<![\d,./])\b1 (node|cluster|place|part)s\b", text)


@pytest.mark.parametrize(("graph", "run"), CASES)
def test_each_worked_entry_adds_up_and_is_the_recorded_one(graph, run):
    for trace in results(graph, run)[1]:
        numbered = sfs.Trace(trace, trace.settings)  # so that a name is a row number
        entries, leading = worked_in(part(View(numbered._run()))), "B" in trace
        names = {unmarked(entry.name).partition("[")[0] for entry in entries}
        assert names >= {"W", "d", "L", "cut", "RatioCut", "Ncut", "conductance", "modularity"}
        assert ("gain" in names) == ("gain" in trace and graph != "no edges")
        if leading and graph in ("seven", "uneven", "heavy", "karate", "large"):
            assert names >= {"B", "u_1"}
        for entry in entries:
            name = unmarked(entry.name)
            if name == "bound" and leading:
                volume = float(trace.get("whole_volume", trace.degrees.sum()))
                values = [trace.eigenvalues[0] / volume * len(trace.W) * (1 - 1 / trace.k)]
            elif name == "sum_j lambda_j":
                values = [trace.eigenvalues.sum()]
            else:
                values = [trace.gain] if name == "gain" else recorded(trace, name)
            is_zero = entry.result == "0" and abs(values[0]) < 1e-14
            assert is_zero or any(rounds_to(float(v), entry.result) for v in values), entry
            assert not entry.numbers or rounds_to(evaluate(entry.numbers), entry.result), entry


@pytest.mark.parametrize(("graph", "run"), CASES)
def test_nothing_is_claimed_that_holds_of_a_laplacian_alone(graph, run):
    for trace in results(graph, run)[1]:
        text = trace.to_text() + why(trace._run(), trace.names[-1])
        assert_clean(text)
        if "B" in trace:
            false = "smallest|Fiedler|lower bound|Laplacian matrix|tau|count the components"
            assert not re.search(false, " ".join(text.split()))
            assert (
                ("certifies every" in " ".join(text.split()))
                or len(trace.W) > 12
                or (graph in ("heavy", "light"))
            )


@pytest.mark.parametrize(("graph", "run"), CASES)
def test_each_split_works_out_the_score_of_the_whole_graph(graph, run):
    parts = results(graph, run)[0]
    entries = worked_in(recursion_part(parts._recursion(), SMALL))[: len(parts.splits)]
    assert entries or (run == "sign" and graph in ("complete", "no edges"))  # signs split neither
    for entry, split in zip(entries, parts.splits, strict=True):
        assert entry.formula.lstrip("(").startswith("sum_P"), entry
        assert rounds_to(round(float(split.score), 300), entry.result), entry
        assert rounds_to(evaluate(entry.numbers), entry.result), entry
    assert_clean(parts.to_text())


@pytest.mark.parametrize(
    ("case", "steps"),
    [
        (("seven", "sign"), {"B", "whole_degrees", "whole_volume", "gain", "U"}),
        (("pieces", "ncut median"), {"order", "U"}),
    ],
)
def test_every_step_in_every_form(case, steps):
    parts, traces = results(*case)
    for form in FORMS:
        assert "Split 2" in getattr(parts, f"to_{form}")()
        assert "Split 2" in getattr(parts, f"to_{form}")("eigenvalues")
        for step in steps:
            trace = next(trace for trace in traces if step in trace)
            assert "Step" in (text := render(trace._run(), form, step)) and "Record" not in text


def test_names_stay_text():
    names = ["<b>x</b>", "$a_1$", "50%", "*y*", "e|f", "g", "h"]
    parts = sfs.recursive_cut(SEVEN, 3, names=names)
    assert "<b>x" not in parts.to_html() + parts._repr_html_() + parts.to_markdown()
    assert r"50\%" in parts.to_latex() and r"\*y\*" in parts.to_markdown()


@pytest.mark.parametrize("run", ["sign", "median", "kmeans"])
@pytest.mark.parametrize("graph", ["seven", "uneven", "loops", "pieces"])
def test_the_bound_the_optimum_and_the_moves(graph, run):
    for trace in results(graph, run)[1]:
        if trace.k == 1:
            continue
        B = np.asarray(trace.B, float) / float(trace.get("whole_volume", trace.degrees.sum()))

        def score(labels, B=B):
            return B[labels[:, None] == labels].sum()

        def numbers(line):
            return [float(Fraction(cell.split(" = ")[0])) for cell in re.split(r"\s{3,}", line)[2:]]

        table = trace.to_text().partition("upper bound\n")[2].splitlines()[0]
        best = max(map(score, all_partitions(len(B), trace.k)))
        ours, optimum, bound = numbers(table)
        assert [ours, optimum] == pytest.approx([score(trace.labels), best], abs=1e-4)
        assert best <= bound + 1e-4
        moves = why(trace._run(), trace.names[1]).partition("modularity\n")[2].split("\n\n")[0]
        assert len(moves.splitlines()) == trace.k
        for line in moves.splitlines():
            moved = np.where(np.arange(len(B)) == 1, int(line.split()[0]), trace.labels)
            assert numbers(line) == pytest.approx([score(moved)], abs=1e-4)


def test_the_polynomial_is_that_of_b():
    x = sfs.characteristic_polynomial(sfs.modularity_matrix(sfs.as_fractions(SEVEN)))
    said = " ".join(results("seven", "sign")[1][0].to_text("eigenvalues").split())
    assert f"x^7 + ({x[1]})x^6 - ({-x[2]})x^5 - ({-x[3]})x^4" in said


def test_the_sizes_are_explained():
    swept = sfs.cluster_graph(KARATE, 2, assign="sweep", min_size=15)
    assert "tries 5 places to cut that list, leaving at least 15" in " ".join(
        swept.to_text().split()
    )
    lined_up = results("pieces", "ncut median")[1][0]
    said = " ".join((lined_up.to_text() + why(lined_up._run(), 0)).split())
    assert "components are put in order" in said and "in the middle: after 5 nodes" in said
    assert "the median split cut that list after number 5" in said and "asked for equal" in said
