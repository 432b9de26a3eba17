"""What k="auto" chose, and why."""

from ...auto.eigengap import LATE_BONUS, Trial
from ...auto.valleys import DEEP_VALLEY, VALLEY_POWER
from ..arithmetic import Put, Term, work
from ..digits import number
from ..document import Block, Section
from ..markup import literal
from .tables import named_axis, table
from .view import View


def suggestion_section(view: View) -> Section:
    suggestion = view.steps["k_suggestion"]
    read = f" from the eigenvalues of ${view.setting('k_from')}$" if view.setting("k_from") else ""
    chosen = f'`k="auto"` chose $k = {int(suggestion)}${read}. {literal(suggestion.reason)}'
    verdict = "The gap there is clear." if suggestion.confident else "Take this as a guess."
    second, other = suggestion.runner_up, "There is no runner-up."
    if second is not None:
        other = (
            f"The runner-up is $k = {second}$: `trace.with_k({second})` tries it on the same graph."
        )
    return Section("Choosing k", "", [*_trials(suggestion.trials), chosen, f"{verdict} {other}"])


def _trials(trials: tuple[Trial, ...]) -> list[Block]:
    """On the default graph, the widest gaps were tried out on the points."""
    if not trials:
        return []
    best = trials[0]

    def score(put: Put) -> Term:
        valley = put(best.valley).smaller(put(DEEP_VALLEY)).power(VALLEY_POWER)
        return put(best.gap) * valley * put(best.evenness).sqrt()

    formula = f"gap * min(valley, {DEEP_VALLEY})^{VALLEY_POWER} * sqrt(evenness)"
    meaning = (
        "The ratio is eigenvalue $k + 1$ divided by eigenvalue $k$, after adding a little to both, "
        "since a ratio of two near-zeros is noise. The gap is its natural logarithm times $k$ to "
        f"the power {LATE_BONUS}, since early ratios are large even without clusters. A quick "
        "k-means then split the points for each $k$ above. A point is on a border if it lists a "
        "neighbour in another cluster. The valley is the share of all points that lie in denser "
        "places than a border point, on average: about 0.5 if the borders cut through a cloud, "
        "and 1 if there is no border. Denser means with more equal rows, or else with nearer "
        "neighbours. The evenness is the mean number of points in a cluster, divided by the "
        "largest."
    )
    return [
        table(
            named_axis(*(str(trial.k) for trial in trials)),
            named_axis(*Trial._fields[1:]),
            lambda row, column: number(trials[row][column + 1], 3),
            caption="The values of $k$ with the widest gaps, best score first:",
            corner="k",
        ),
        work("score", formula, score, best.score, f"for $k = {best.k}$"),
        meaning,
    ]
