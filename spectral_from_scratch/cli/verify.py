"""The `verify` command: recompute every published number, and print it beside ours."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from ..examples import WORKED, cockroach, published
from ..run.api import cluster_graph, score_partition
from ..stages.arrays import ArrayLike, Matrix, as_floats, relabel
from ..support.types import Steps
from ..theory import as_fractions
from ..trace import Trace
from .flags import Commands


@dataclass(frozen=True)
class Comparison:
    """Exact values must be equal. Floats must agree in all of `decimals` places."""

    name: str
    printed: ArrayLike
    ours: ArrayLike
    decimals: int | None = None

    def cells(self, values: ArrayLike) -> Matrix:
        """The text that is shown, which is also what is compared."""
        if self.decimals is None:
            texts = [str(entry) for entry in as_fractions(values).flat]
        else:
            rounded = as_floats(values).round(self.decimals) + 0.0
            texts = [f"{entry:.{self.decimals}f}" for entry in rounded.flat]
        return np.atleast_2d(np.reshape(texts, np.shape(values)))

    @property
    def agrees(self) -> bool:
        return np.array_equal(self.cells(self.printed), self.cells(self.ours))

    def __str__(self) -> str:
        sides = [self.cells(self.printed), self.cells(self.ours)]
        width = max(len(text) for side in sides for text in side.flat)
        left, right = ([" ".join(t.rjust(width) for t in row) for row in side] for side in sides)
        if len(left) == 1 and len(left[0]) > 42:
            lines = [f"published  {left[0]}", *(f"ours       {row}" for row in right)]
        else:
            rows = zip_longest(["published", *left], ["ours", *right], fillvalue="")
            lines = [f"{a:<{max(len(left[0]), 9)}}  |  {b}" for a, b in rows]
        verdict = "ok" if self.agrees else "DIFFERENT"
        return "\n    ".join([f"  {self.name}: {verdict}", *lines])


def register(subparsers: Commands) -> None:
    summary = "recompute the worked examples' published numbers; exit 1 if any differs"
    subparsers.add_parser("verify", help=summary, description=summary).set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    total, different = 0, []
    for title, comparisons in SECTIONS.items():
        print(f"{title}\n")
        for comparison in comparisons():
            print(f"{comparison}\n")
            total += 1
            if not comparison.agrees:
                different.append(f"  {title}: {comparison.name}")
    if different:
        print(
            f"{len(different)} of {total} published results differ from ours:", *different, sep="\n"
        )
        return 1
    print(f"All {total} published results agree with ours.")
    return 0


def _run_example(name: str) -> Trace:
    example = WORKED[name]
    return cluster_graph(example.W, example.k, names=example.names, **example.options)


def _matrices(printed: Steps, trace: Trace) -> Iterator[Comparison]:
    yield Comparison("W", printed["W"], trace["W"])
    yield Comparison("D", np.diag(printed["degrees"]), trace["D"])
    yield Comparison("L", printed["L"], trace["L"])


def _five_node() -> Iterator[Comparison]:
    yield from _matrices(published.FIVE_NODE, _run_example("five-node"))


def _seven_node() -> Iterator[Comparison]:
    printed, trace = published.SEVEN_NODE, _run_example("seven-node")
    yield from _matrices(printed, trace)
    trial = score_partition(as_fractions(trace["W"]), printed["trial_labels"])
    for name in ("H", "HtD", "HtDH", "HtWH", "HtLH", "HtH", "ratio_cut_terms"):
        yield Comparison(f"{name} of the trial partition", printed[name], trial[name])
    terms = printed["ratio_cut_terms"]
    yield Comparison("RatioCut, the sum of those terms", sum(terms), trial["ratio_cut"])
    yield Comparison("U", printed["U"], trace["U"], decimals=8)
    yield Comparison(
        "labels, from k-means started at nodes 1, 5, 0", printed["labels"], trace["labels"]
    )
    default = cluster_graph(trace["W"], 3, method="ratio_cut", drop_first=True)
    name = "labels from the default k-means, both numbered by first appearance"
    yield Comparison(name, relabel(printed["labels"]), default["labels"])


def _six_node() -> Iterator[Comparison]:
    printed, trace = published.SIX_NODE, _run_example("six-node")
    edges = np.argwhere(np.triu(trace["W"])) + 1
    yield Comparison("edges, one a column", np.transpose(printed["edges"]), edges.T)
    yield Comparison("eigenvalues", printed["eigenvalues"], trace["eigenvalues"], decimals=8)
    fiedler = trace["U"][:, 1]
    name = "Fiedler vector, published up to scale and sign, so ours is divided by its first entry"
    yield Comparison(name, printed["fiedler_unscaled"], fiedler / fiedler[0], decimals=8)
    yield Comparison("labels, from its signs", printed["labels"], trace["labels"])


def _cockroach() -> Iterator[Comparison]:
    for m in (2, 5, 10):
        W, node = as_fractions(cockroach(m)), np.arange(4 * m)
        sides = {
            "horizontal": node < 2 * m,
            "vertical": node % (2 * m) < m,
            "one antenna": node < m,
        }
        printed = published.cockroach_ratio_cuts(m)
        ours = [score_partition(W, sides[split])["ratio_cut"] for split in printed]
        yield Comparison(
            f"m = {m}, RatioCut of the splits {', '.join(printed)}",
            np.array([*printed.values()]),
            ours,
        )


SECTIONS: dict[str, Callable[[], Iterator[Comparison]]] = {
    "The 5-node graph": _five_node,
    "The 7-node graph": _seven_node,
    "The 6-node graph (Mining of Massive Datasets, Example 10.19)": _six_node,
    "The cockroach graph (von Luxburg, section 5.4 and errata: 1, 2/m and 4/(3m))": _cockroach,
}
