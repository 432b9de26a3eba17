"""One node's way through a run, and what moving it would do to the score."""

from collections.abc import Hashable

import numpy as np

from ...stages.arrays import Number
from ...stages.rounding import without_round_off
from ...support.phrases import count, listing
from ..digits import number, with_decimals
from ..document import Block, Section, Table
from . import gain
from .embedding import coordinate_axis, row_format
from .kmeans import center_distances, distance_format
from .labels import OBJECTIVES
from .laplacians import degree
from .scores import divisor, ratio, sums_of_others, terms
from .tables import MORE, named_axis, table
from .thresholds import place_in_list, sizes_caveat, split_vector
from .view import View

MOST_ROWS = 12


def find_row(view: View, node: Hashable) -> int:
    """The row with this name. Its text will do too, as a command line gives it."""
    names = view.run.names
    node = node.item() if isinstance(node, np.generic) else node
    if isinstance(node, Hashable) and not isinstance(node, bool) and node in names:
        return names.index(node)
    matches = [row for row, name in enumerate(names) if str(name) == str(node)]
    if len(matches) != 1:
        known = listing(names, lambda name: f"{name!r:.40}", 5)
        raise ValueError(f"No node is named {node!r:.60}. Give one of the names: {known}.")
    return matches[0]


def why_sections(view: View, row: int) -> list[Section]:
    node = int(view.steps["node_of_row"][row]) if "node_of_row" in view.steps else row
    home = int(view.labels[node])
    said = f"Node {view.name(node)} is in cluster {view.cluster(home)}, "
    others = view.totals[home][1] - 1
    said += f"with {count(others, 'other node')}." if others else "alone."
    if view.first_rows[node] != row:
        said = f"Row {view.row_name(row)} was merged into node {view.name(node)}. {said}"
    sections = [Section("", "", [said]), Section("Its edges", "", _edges(view, node))]
    if "embedding" in view.steps:
        sections.append(Section("Its place in the embedding", "", _place(view, node)))
    return [*sections, Section("If it moved", "", [*_moves(view, node), sizes_caveat(view)])]


def _pull(view: View, node: int) -> list[Number]:
    """The weight from the node to the other nodes of each cluster."""
    neighbors, weights = view.edges_of(node)
    pull = np.zeros(view.k, dtype=weights.dtype)
    np.add.at(pull, view.labels[neighbors[neighbors != node]], weights[neighbors != node])
    return [view.value(weight) for weight in pull]


def _edges(view: View, node: int) -> list[Block | None]:
    neighbors, loop = view.strongest(node), view.weight(node, node)
    looped = (
        f"It has a self-loop of weight {number(loop)}, which no partition cuts." if loop else None
    )
    if not neighbors:
        return ["No edge joins it to another node.", looped, *_degree(view, node)]
    shown, pull = neighbors[:MOST_ROWS], _pull(view, node)
    more = [MORE] if len(neighbors) > len(shown) else []
    cells = [[number(view.weight(node, j)), view.cluster(view.labels[j])] for j in shown]
    labels = [*map(view.name, shown), *more]
    order = ", heaviest first" if len(shown) > 1 else ""
    caption = f"It has {count(len(neighbors), 'neighbour')}{order}:"
    ranked = sorted((c for c in range(view.k) if pull[c]), key=lambda c: -pull[c])
    shares = listing(ranked, lambda c: f"{number(pull[c])} to cluster {view.cluster(c)}", 5)
    cells += [["", ""] for _ in more]
    edges = Table(["weight", "cluster"], labels, cells, caption, "neighbour")
    return [edges, *_degree(view, node), looped, f"Its edges carry a weight of {shares}."]


def _degree(view: View, node: int) -> list[Block | None]:
    said = f"Its degree, the total weight of its edges, is {view.text(view.degrees[node])}."
    return [said, degree(view, node)]


def _place(view: View, node: int) -> list[Block | None]:
    Y, origin = view.steps["embedding"], view.setting("labels_from")
    text = row_format(view, Y)
    row = table(named_axis(view.name(node)), coordinate_axis(view), lambda _, j: text(Y[node, j]))
    blocks = [row, *(_centers(view, node) if "kmeans" in view.steps else [])]
    if origin == "components":
        size = int((view.steps["components"] == view.steps["components"][node]).sum())
        blocks.append(
            f"The embedding did not decide its label: its component, of {count(size, 'node')}, did."
        )
    elif origin == "sign":
        f = without_round_off(Y[:, -1])
        side = "positive" if f[node] > 0 else "negative" if f[node] < 0 else "0, round-off aside"
        if f[node] == 0:
            side += f", and zeros go with the {'positive side' if (f < 0).any() else 'other zeros'}"
        blocks.append(f"Its entry of ${split_vector(view)}$ is {side}.")
    elif origin in ("sweep", "median"):
        blocks.append(place_in_list(view, node))
    return blocks


def _centers(view: View, node: int) -> list[Block | None]:
    result = view.steps["kmeans"]
    distances = center_distances(view.steps["embedding"][node], result.centers)
    own, text = int(result.labels[node]), distance_format(distances)
    ranked = np.argsort(distances, kind="stable").tolist()
    shown = list(dict.fromkeys([*ranked[: MOST_ROWS - 1], own]))
    cells = [[text(distances[c])] for c in shown]
    rival = next((c for c in ranked if c != own), None)
    if rival is None:
        said = "There is only one centre."
    elif abs(distances[rival] - distances[own]) <= 1e-9 * distances.max():
        said = f"It is as near to $c[{rival}]$ as to its own $c[{own}]$: k-means broke a tie."
    elif distances[own] < distances[rival]:
        said = (
            f"The nearest is $c[{own}]$, so k-means gave it label {own}. Next comes $c[{rival}]$."
        )
    else:
        said = f"k-means left it with label {own}, although $c[{rival}]$ has ended up nearer."
    caption = "The final centres of k-means, nearest first:"
    return [Table(["distance"], [f"$c[{c}]$" for c in shown], cells, caption, "centre"), said]


def _moves(view: View, node: int) -> list[Block | None]:
    home = int(view.labels[node])
    if view.k == 1:
        return ["There is no other cluster to move to."]
    if view.setting("method") and view.method.leading:
        return gain.moves(view, node, _pull(view, node), MOST_ROWS)
    if view.totals[home][1] == 1:
        return [
            f"Moving it would empty its cluster, and scores for {count(view.k - 1, 'cluster')} "
            f"cannot be compared with those for {view.k}."
        ]
    aims = list(OBJECTIVES) if view.setting("source") == "partition" else [view.method.objective]
    scores = {aim: _scores_after_moves(view, node, aim) for aim in ("cut", *OBJECTIVES)}
    others = sorted((c for c in range(view.k) if c != home), key=scores[aims[0]].__getitem__)
    shown = [home, *others[: MOST_ROWS - 1]]
    labels = [f"{view.cluster(home)} (now)", *map(view.cluster, shown[1:])]
    cells = [[with_decimals(scores[aim][c]) for aim in scores] for c in shown]
    where = "each cluster"
    if len(shown) < view.k:
        where = f"its own cluster and the {len(shown) - 1} best others"
    caption = f'The scores with this node in {where} (`convention="{view.setting("convention")}"`):'
    verdicts = [_verdict(view, aim, scores[aim], home) for aim in aims]
    return [Table(["cut", *OBJECTIVES.values()], labels, cells, caption, "cluster"), *verdicts]


def _scores_after_moves(view: View, node: int, aim: str) -> list[Number]:
    """The score with the node in each cluster in turn. A move changes only two of its terms."""
    home, pull, d = int(view.labels[node]), _pull(view, node), view.value(view.degrees[node])
    cuts = [cut for cut, _, _ in view.totals]
    now, by = (cuts, 2) if aim == "cut" else (terms(view, aim), divisor(view))

    def term(cut: Number, size: int, volume: Number) -> Number:
        return cut if aim == "cut" else ratio(cut, size if aim == "ratio_cut" else volume)

    elsewhere = sums_of_others(pull)
    untouched = sums_of_others([0 if c == home else each for c, each in enumerate(now)])
    left = view.members(home)
    volume = view.value(view.degrees[left[left != node]].sum())
    # The bounds matter only where round-off swallows the cut of the nodes left behind.
    cut = min(max(cuts[home] - elsewhere[home], 0) + pull[home], volume)
    emptied = term(cut, len(left) - 1, volume)
    scores = []
    for c, (cut, size, volume) in enumerate(view.totals):
        filled = term(max(cut - pull[c], 0) + elsewhere[c], size + 1, volume + d)
        scores.append((sum(now) if c == home else untouched[c] + emptied + filled) / by)
    return scores


def _verdict(view: View, aim: str, scores: list[Number], home: int) -> str:
    best = min((c for c in range(view.k) if c != home), key=scores.__getitem__)
    change, name = scores[best] - scores[home], OBJECTIVES[aim]
    move = f"Moving it to cluster {view.cluster(best)}"
    if change == 0 or (not view.exact and abs(float(change)) <= 1e-12 * scores[home]):
        return f"{move} would leave {name} as it is, and no move would lower it."
    if change > 0:
        least = "at least " if view.k > 2 else ""
        return (
            f"A move would raise {name} by {least}{number(change)}, so moving it alone cannot help."
        )
    said = f"{move} would lower {name} by {number(-change)}"
    if "embedding" in view.steps:
        return f"{said}: spectral clustering does not promise the optimum."
    return f"{said}."
