"""One sentence on how clear the gap at k is."""

from ...auto.gap import CLEAR_RATIO, Gap, gap_after
from ...support.phrases import count
from . import modularity
from .view import View

_CHECK = ", so test the clusters with `sfs.stability(trace)`, or `--stability` on the command line"


def gap_verdict(view: View) -> str | None:
    """Nothing for a partition that was given, or where k allows only one partition."""
    if view.setting("source") == "partition" or view.k in (1, view.n):
        return None
    if view.method.leading:
        return modularity.gap_verdict(view)
    subject, pieces = f"The gap at $k = {view.k}$", len(view.component_sizes)
    if view.method.counts_components and pieces == view.k:
        return f"{subject} is clear: the graph has exactly {count(pieces, 'component')}."
    if view.method.counts_components and pieces > view.k:
        return f"There is no gap at $k = {view.k}$: the first {pieces:,} eigenvalues are all 0."
    if (gap := gap_after(view.k, view.steps, view.method)) is None:
        return None
    said = f"{subject} is {gap.clarity}: {_evidence(view, gap)}"
    check = _CHECK if gap.clarity == "weak" else ""
    return f"{said}{check}."


def _evidence(view: View, gap: Gap) -> str:
    this, after = f"$lambda_{view.k}$", f"$lambda_{view.k + 1}$"
    if view.k >= len(view.steps["eigenvalues"]):
        after = f"the solver's estimate of {after}"
    if gap.ratio < 1.005:
        return f"{after} all but equals {this}"
    if gap.clarity == "clear" and gap.ratio < CLEAR_RATIO:
        unit = " times the mean degree" if view.method.relaxes == "RatioCut" else ""
        return f"{after} is above {this} by {gap.difference:.2g}{unit}"
    times = "over 100" if gap.ratio > 100 else f"{gap.ratio:.3g}"
    if view.method.counts_components:
        return f"{after} is {times} times {this}"
    return f"{after} is {times} times as far above $lambda_1$ as {this} is"
