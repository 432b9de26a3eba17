"""The recipe of graph="auto": its scales, its spanning tree and the weight of each kind of edge."""

from statistics import median_low

import numpy as np

from ...auto.floors import MUTUAL_BONUS, TREE_FACTOR, WEAKEST_BRIDGE, NeighborLists, closeness
from ...stages.arrays import Matrix, Number
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, work
from ..digits import number
from ..document import Block, Pointer, Section, Worked
from .points import distance
from .tables import named_axis, numbered_axis, table
from .view import View

LOCAL_GAUSSIAN = "exp(-distance^2 / (s[i] * s[j]))"


def scale_rule(view: View) -> tuple[str, Worked | None]:
    i, rank, cap = view.focus, view.setting("scale_neighbor"), view.setting("scale_cap")
    radii = view.steps["neighbor_distances"][:, rank - 1]
    median = median_low(radii[view.steps["neighbors"][i]])
    rule = (
        f"It is the distance to neighbour number {rank}, but at most {cap} times the lower "
        "median of that distance among the node's neighbours, so that an outlier cannot reach far."
    )

    def capped(put: Put) -> Term:
        return put(radii[i]).smaller(put(cap) * put(median))

    return rule, work(f"s[{view.name(i)}]", "", capped, view.steps["scales"][i])


def _bridges(view: View) -> Matrix:
    tree = view.steps["spanning_tree"]
    return tree[len(tree) - view.setting("n_bridges") :]


def tree_section(view: View) -> Section:
    tree, bridges = view.steps["spanning_tree"], len(_bridges(view))

    def ends(edge: int) -> str:
        return f"{view.name(tree[edge, 0])} to {view.name(tree[edge, 1])}"

    def cell(_: int, edge: int) -> str:
        return number(distance(view, *tree[edge]))

    def pointer(_: int, edge: int) -> Pointer:
        kind = "bridge" if edge >= len(tree) - bridges else "tree edge"
        said = f"The {kind} from {ends(edge)} has length {cell(0, edge)}."
        return Pointer(said, tree[edge, :1], tree[edge, 1:])

    edges = table(
        named_axis("length"), numbered_axis(view, len(tree), ends), cell, pointer, corner="edge"
    )
    meaning = (
        f"A tree of {count(len(tree), 'edge')} keeps the graph in one piece. It takes the pairs "
        "of neighbours shortest first, skipping any that would close a cycle."
    )
    if bridges:
        added = "a short bridge joins" if bridges == 1 else f"{bridges:,} short bridges join"
        meaning += f" That leaves {bridges + 1:,} pieces, which {added}."
    return Section(
        "Spanning tree", "", [edges if view.asked or not view.abridged else None, meaning]
    )


def recipe(view: View) -> tuple[str, str]:
    """The formula of a weight, and the rules in words."""
    counts = " * sqrt(c[i] * c[j])" if view.setting("weighted_by_counts") else ""
    formula = (
        f"W[i,j] = {LOCAL_GAUSSIAN} * overlap^{view.setting('overlap_power')} * balance{counts}"
    )
    floor, tree_floor = view.setting("floor"), view.setting("tree_floor")
    said = (
        "The default graph gives this weight to nodes that list each other, and to neighbours that "
        "the tree joins. The overlap is the share that their two lists, each with its own node, "
        "have in common: it is small across a gap. The balance is the smaller scale divided by "
        "the larger: it is small where the density changes. No such edge weighs less than a "
        "floor, and any other pair of neighbours gets just the floor. The floor grows with the "
        "share of pairs that are listed only one way"
    )
    if floor * TREE_FACTOR > tree_floor * (1 + 1e-9):
        said += ", and further where lists agree as little as these do"
    higher = "higher" if tree_floor > floor * (1 + 1e-9) else "the same"
    said += (
        f": here it is {number(floor)}. For neighbours that the tree joins it is {higher}, "
        f"{number(tree_floor)}."
    )
    if view.setting("n_bridges"):
        said += f" A bridge gets the floor or, if long, as little as {WEAKEST_BRIDGE} of it."
    return formula, said


def special_rules(view: View) -> list[Block]:
    """The rules that only some data calls for. A stored trace may be older than all of them."""
    blocks: list[Block] = []
    if n_far := view.setting("n_far_links"):
        blocks.append(
            "The higher floor would join a small, far group too strongly to the rest. So a far "
            "tree edge has the plain floor times $m^2$, if that is lower: here "
            f"{count(n_far, 'edge')}. A neighbour is far if the distance is over "
            f"{view.setting('far_ratio')} times the smaller scale, and over as many times the "
            "distance from either end to its nearest other row. For each end, count the neighbours "
            "that are not far, and one more if its row repeats: $m$ is the smaller count."
        )
    if noise := view.setting("noisiness"):
        blocks.append(
            "Where the lists agree so little, a small group could be outweighed by the outsiders "
            "that fill its lists. So for two nodes that list each other, the floor is multiplied "
            f"by $1 + {number(MUTUAL_BONUS * noise)} * p * q$. Here $p$ and $q$ say how early each "
            "lists the other: 1 for the first place, and less by an equal step for each later one."
        )
    if view.setting("weighted_by_counts"):
        blocks.append(
            "Node $i$ holds $c[i]$ rows. The factor $sqrt(c[i] * c[j])$ comes last and applies to "
            "every edge, floors and bridges too, so that a cut costs more where many rows lie. "
            "Each node also has a self-loop of $c[i] - 1$, for the copies that each of its rows "
            "has."
        )
    loops, least = view.steps["W"].diagonal(), view.setting("least_degree")
    if len(raised := np.flatnonzero(loops > view.counts - 1)):
        which = ("node " if len(raised) == 1 else "nodes ") + listing(raised, view.name)
        reason = (
            "Among so few points, an eigenvector could concentrate on a node of low degree, and "
            f"hide the gap between whole groups. So a self-loop raises the degree of {which} to "
            f"{number(least)}, which is half of what the mean degree was. No cut crosses a loop."
        )
        blocks += [reason, loop_entry(view, raised[0], loops[raised[0]])]
    return blocks


def loop_entry(view: View, i: int, value: Number) -> Worked | None:
    name, rows = f"W[{view.name(i)},{view.name(i)}]", view.counts[i]
    if value == rows - 1:
        remark = f"a self-loop, as the node holds {rows:,} rows"
        return work(name, "", lambda put: put(rows) - put(1), value, remark)
    neighbors, weights = view.edges_of(i)
    least, to_others = view.setting("least_degree"), weights[neighbors != i].sum()
    remark = "a self-loop: the least degree, minus the node's edges to others"
    return work(name, "", lambda put: put(least) - put(to_others), value, remark)


def local_gaussian(view: View, i: int, j: int, put: Put) -> Term:
    scales = view.steps["scales"]
    return (-put(distance(view, i, j)).squared() / (put(scales[i]) * put(scales[j]))).exp()


def entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    name = f"W[{view.name(i)},{view.name(j)}]"
    mine, theirs = view.steps["neighbors"][[i, j]].tolist()
    listings = (j in mine) + (i in theirs)
    if not listings:
        no_edge = Worked(name, "", "", "0", "neither lists the other")
        return _bridge_entry(view, name, i, j, value) if value else no_edge
    in_tree = (view.steps["spanning_tree"] == sorted([i, j])).all(axis=1).any()
    if listings == 1 and not in_tree:
        return work(
            name,
            "",
            lambda put: _times_counts(view, i, j, put(view.setting("floor")), put),
            value,
            "the floor, as only one lists the other",
        )
    m = _near_count(view, i, j) if in_tree else 0
    floor = view.setting("tree_floor" if in_tree and not m else "floor")
    shared, scales = len({i, *mine} & {j, *theirs}), np.sort(view.steps["scales"][[i, j]])

    def weight(put: Put) -> Term:
        least = put(floor) * put(m).squared() if m else put(floor)
        if listings == 2 and (noise := view.setting("noisiness")):
            p, q = map(put, closeness(view.steps["neighbors"], np.array([i, j]), np.array([j, i])))
            raised = put(view.setting("floor")) * (put(1) + put(MUTUAL_BONUS * noise) * p * q)
            least = raised if raised.value > least.value else least
        overlap = (put(shared) / put(len(mine) + 1)).power(view.setting("overlap_power"))
        affinity = local_gaussian(view, i, j, put) * overlap * (put(scales[0]) / put(scales[1]))
        floored = affinity if affinity.value > least.value else affinity.larger(least)
        return _times_counts(view, i, j, floored, put)

    remark = "a tree edge" if listings == 1 else ""
    return work(name, "", weight, value, f"a far tree edge, with $m = {m}$" if m else remark)


def _near_count(view: View, i: int, j: int) -> int:
    """The m of a far tree edge, if it lowers the floor of this edge. Otherwise 0."""
    if not view.setting("n_far_links"):
        return 0
    steps = (view.steps[name] for name in ("neighbors", "neighbor_distances", "scales"))
    neighbors, lengths, scales = steps
    lists = NeighborLists(neighbors, lengths, scales, view.counts > 1, view.setting("far_ratio"))
    ends = np.array([i, j])
    far = lists.is_far(ends[:1], ends[1:], np.array([distance(view, i, j)]))
    m = int(lists.count_near(ends).min()) if far[0] else 0
    return m if m**2 * view.setting("floor") < view.setting("tree_floor") else 0


def _times_counts(view: View, i: int, j: int, weight: Term, put: Put) -> Term:
    if not view.setting("weighted_by_counts") or view.counts[i] == view.counts[j] == 1:
        return weight
    return weight * (put(view.counts[i]) * put(view.counts[j])).sqrt()


def _bridge_entry(view: View, name: str, i: int, j: int, value: Number) -> Worked | None:
    shortest = min(distance(view, *ends) for ends in _bridges(view))
    power = view.setting("bridge_power")  # a stored trace may have had none

    def weight(put: Put) -> Term:
        share = put(shortest) / put(distance(view, i, j))
        share = (share.power(power) if power else share).larger(put(WEAKEST_BRIDGE))
        return _times_counts(view, i, j, put(view.setting("floor")) * share, put)

    remark = "a bridge: the floor, times the shortest bridge's length divided by its own"
    if power:
        remark += f", with that ratio to the power {power}"
    return work(name, "", weight, value, remark)
