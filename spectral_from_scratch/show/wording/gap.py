"""One sentence on how clear the gap at k is."""

from ...auto.gap import CLEAR_RATIO, Gap, gap_after
from ...support.phrases import count
from .view import View


def gap_verdict(view: View) -> str | None:
    """Nothing unless the run clustered eigenvectors, and k allows more than one partition."""
    if "eigenvalues" not in view.steps or view.only_embeds or view.k in (1, view.n):
        return None
    subject, pieces, last = f"The gap at $k = {view.k}$", len(view.component_sizes), view.k
    if view.method.counts_components and pieces == view.k:
        return f"{subject} is clear: the graph has exactly {count(pieces, 'component')}."
    if view.method.counts_components and pieces > view.k:
        return f"There is no gap at $k = {view.k}$: the first {pieces:,} eigenvalues are all 0."
    if view.method.leading:
        last = view.n_vectors
        subject = f"The gap after $lambda_{last}$, the last eigenvalue used,"
    gap = gap_after(view.k, view.steps, view.method)
    if gap is None or (view.method.leading and view.steps["eigenvalues"][last - 1] <= 0):
        return None  # in the second case, a note says what is wrong
    test = (
        ", so test the clusters with `sfs.stability(trace)`, or `--stability` on the command line"
    )
    advice = test if gap.clarity == "weak" and not view.is_part else ""
    return f"{subject} is {gap.clarity}: {_evidence(view, gap, last)}{advice}."


def _evidence(view: View, gap: Gap, last: int) -> str:
    values, this, after = view.steps["eigenvalues"], f"$lambda_{last}$", f"$lambda_{last + 1}$"
    if last >= len(values):
        after = f"the solver's estimate of {after}"
    if gap.difference < 1e-3 if view.method.leading else gap.ratio < 1.005:
        return f"{after} is almost equal to {this}"
    if view.method.leading:
        unit = "$lambda_1$" if values[0] >= view.degrees.mean() else "the mean degree"
        return f"{after} is lower by {gap.difference:.2g} times {unit}"
    if gap.clarity == "clear" and gap.ratio < CLEAR_RATIO:
        unit = " times the mean degree" if view.method.relaxes == "RatioCut" else ""
        return f"{after} is above {this} by {gap.difference:.2g}{unit}"
    times = "over 100" if gap.ratio > 100 else f"{gap.ratio:.3g}"
    if view.method.counts_components:
        return f"{after} is {times} times {this}"
    return f"{after} is {times} times as far above $lambda_1$ as {this} is"
