"""Would the clusters survive a small change to the data? Cluster it again, a tenth left out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ..auto.gap import has_clear_gap
from ..inputs.arrays import Square, Table
from ..methods import METHODS
from ..run.clustering import run_pipeline
from ..run.graphs.build import build_graph
from ..run.options import Options
from ..stages.arrays import Labels, Vector
from ..support.limits import whole_number
from ..theory.agreement import adjusted_rand_index, best_matching, contingency_table
from ..trace import Trace
from .perturbations import perturbed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STABLE, UNSTABLE = 0.95, 0.75  # between these scores, the gap at k decides


@dataclass(frozen=True, eq=False)
class Stability:
    """How far the reruns agree with a trace. A stable result can still be wrong."""

    score: float  # the mean of `scores`
    doubtful: bool
    by_node: Vector = field(repr=False)  # 1 where a row never changed sides, 0 where it always did
    scores: tuple[float, ...] = field(repr=False)  # each rerun's adjusted Rand index
    left_out: tuple[int, ...] = field(repr=False)  # rows or edges, in each rerun
    verdict: str = field(repr=False)  # in a sentence, with its reason
    trace: Trace = field(repr=False)

    def explain(self) -> None:
        """Print the verdict, each rerun's score, and the nodes that change sides."""
        print(self.to_text(), end="")

    def to_text(self) -> str:
        """What explain() prints."""
        from .. import show

        return show.stability(
            self.trace._run(), self.verdict, self.scores, self.left_out, self.by_node
        )

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Draw the clusters, with a ring round each node that changes sides."""
        from ..plot.stability import unstable_nodes

        return unstable_nodes(self.trace, self.by_node, self.score, ax)


def stability(trace: Trace, *, runs: int = 6, seed: int | None = 0) -> Stability:
    """Cluster again with a tenth of the points or of the edges left out, and compare the labels.

    A stable result can still be wrong: a method may make the same mistake every time.

    Parameters
    ----------
    trace : Trace
        From cluster_points, cluster_distances or cluster_graph. The reruns use its method and k.
    runs : int
    seed : int or None
        The same seed gives the same result. With None, the random numbers are new each time.

    Returns
    -------
    Stability
        `.score` is the mean adjusted Rand index with the trace's labels, and `.doubtful` the
        verdict. `.by_node` has for each row the share of its reruns in which it stayed in its
        cluster. `.explain()` and `.plot()` show which nodes change sides.

    Examples
    --------
    >>> import spectral_from_scratch as sfs
    >>> stability(sfs.cluster_points(sfs.examples.moons(200)[0], 2))
    Stability(score=1.0, doubtful=False)
    """
    if not isinstance(trace, Trace) or "labels_from" not in trace.settings:
        raise ValueError(
            "stability reruns a clustering, so give it the trace that cluster_points, "
            "cluster_distances or cluster_graph returned, or an estimator's .trace_."
        )
    if "whole_degrees" in trace:
        raise ValueError(
            "This is a later split by modularity, which depends on edges outside its own W. "
            "Test the first split, or cluster this part as a graph of its own: "
            'cluster_graph(trace.W, 2, method="modularity").'
        )
    runs = whole_number("runs", runs, 1)
    rng = np.random.default_rng(None if seed is None else whole_number("seed", seed, 0))
    n, scores, left_out = len(trace.labels), [], []
    present, moved = np.zeros(n), np.zeros(n)
    for rows, data, missing in islice(perturbed(trace, rng), runs):
        before, after = trace.labels[rows], _rerun(trace, data, rng)
        scores.append(adjusted_rand_index(before, after))
        left_out.append(missing)
        present[rows] += 1
        moved[rows] += _changed_sides(before, after)
    score = float(np.mean(scores))
    doubtful, reason = _verdict(trace, score, any(left_out))
    found = "is in doubt" if doubtful else "is stable"
    verdict = f"The result {found}, with a score of {score:.3f}: {reason}."
    by_node = 1 - moved / np.maximum(present, 1)
    return Stability(score, doubtful, by_node, tuple(scores), tuple(left_out), verdict, trace)


def _rerun(trace: Trace, data: Table | Square, rng: np.random.Generator) -> Labels:
    """The trace's options on other data. What it read from the data is read again."""
    options = Options.from_settings(trace.settings).without(
        ("n_eigenpairs", *trace.settings.get("chosen", ()))
    )
    if options.init not in ("k-means++", "random"):  # those starts belong to the whole data
        options = replace(options, init=Options.init, n_init=Options.n_init)
    options = replace(options, seed=int(rng.integers(2**31)))
    try:
        graph = build_graph(data, options)
    except ValueError as error:
        raise ValueError(
            f"There are too few points to leave some out. Give more. Without them: {error}"
        ) from None
    if options.min_size:  # with points left out, it may be more than half of them
        options = replace(options, min_size=min(options.min_size, len(graph.steps["W"]) // 2))
    return run_pipeline(graph, options).steps["labels"]


def _changed_sides(before: Labels, after: Labels) -> Vector:
    """Each cluster is paired with one of the rerun, so that most rows stay."""
    old, new = (np.unique(each, return_inverse=True)[1] for each in (before, after))
    partner = np.full(old.max() + 1, -1)
    rows, columns = best_matching(contingency_table(old, new))
    partner[rows] = columns
    return partner[old] != new


def _verdict(trace: Trace, score: float, any_left_out: bool) -> tuple[bool, str]:
    method, pieces = METHODS[trace.settings["method"]], int(trace.components.max()) + 1
    if method.counts_components and pieces > trace.k > 1:
        return True, "the graph has more components than clusters, so their grouping is arbitrary"
    clear = trace.k in (1, len(trace.components)) or has_clear_gap(trace.k, trace, method)
    if not any_left_out:
        return not clear, (
            "no edge could be left out without breaking the graph, so only the gap at k can tell, "
            f"and it is {'clear' if clear else 'not clear'}"
        )
    if score >= STABLE:
        return False, f"that is at least {STABLE}"
    if score < UNSTABLE:
        return True, f"that is below {UNSTABLE}"
    if clear:
        return False, f"that is below {STABLE}, but the gap at k is clear"
    return True, f"that is below {STABLE}, and the gap at k is not clear"
