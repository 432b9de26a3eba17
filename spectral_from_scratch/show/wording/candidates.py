"""What method="auto" tried, and why the winner won."""

from math import isclose

from ...auto.method import SAME_SCORE, Candidate
from ..digits import fixed, number
from ..document import Block, Section, Table
from .view import View

_JUDGES = {
    "modularity": (
        "The highest modularity wins: the share of the weight that lies inside clusters, minus "
        "the share expected if the edges fell at random. Ncut would be a poor judge, since it is "
        "least where a few weakly joined nodes are cut off."
    ),
    "ncut": (
        "The least Ncut wins. Modularity would be a poor judge on the default graph, since it "
        "favours clusters of equal size over those that a gap sets apart."
    ),
}


def candidate_section(view: View) -> Section:
    tried, judge = view.steps["candidates"], view.setting("judge")
    if len(tried) == 1:
        return Section("Choosing the method", "", [_alone(view)])
    score = number if judge == "ncut" else lambda value: fixed(value, 4)
    cells = [
        [f"`{each.method}`", str(each.n_vectors), f"{each.diffusion_time:,}", score(each.score)]
        + ["kept" if each.kept else "set aside" if each.localized else ""]
        for each in tried
    ]
    columns = ["method", "eigenvectors", "$t$", "Ncut" if judge == "ncut" else judge, "verdict"]
    rows = [str(place) for place in range(1, len(tried) + 1)]
    blocks: list[Block] = [
        f'`method="auto"` clustered the graph in {len(tried)} ways. {_JUDGES[judge]}',
        Table(columns, rows, cells, corner="candidate"),
        "Each eigenvector is multiplied by $(1 - lambda)^t$, so that the later ones count less. "
        + _outcome(tried),
    ]
    return Section("Choosing the method", "", blocks)


def _alone(view: View) -> str:
    reason = f"the graph has exactly {view.k} components, none of them tiny: they are the answer"
    if view.k in (1, view.n):
        reason = f"with $k = {view.k}$ there is only one partition"
    return f'`method="auto"` tried only `"ncut"`, since {reason}. Its steps follow.'


def _outcome(tried: tuple[Candidate, ...]) -> str:
    place, best = next((place, each) for place, each in enumerate(tried, 1) if each.kept)
    aside = " A candidate is set aside when its eigenvectors are concentrated on a few nodes."
    tie = sum(isclose(each.score, best.score, rel_tol=SAME_SCORE) for each in tried) > 1
    won = "is the earliest with the best score" if tie else "wins"
    said = f"Candidate {place} {won}, and its steps follow."
    return said + aside if any(each.localized for each in tried) else said
