"""A recursive cut: its splits in order, and what each did to the score of the whole graph."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import isclose
from typing import NamedTuple

import numpy as np

from ...stages.arrays import Number
from ...stages.splits import Part as TreePart
from ...stages.splits import Tree
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number, with_decimals
from ..document import Block, Bullets, Part, Pointer, Run, Section, Worked
from ..picture import Picture
from . import charts, drawings
from .labels import OBJECTIVES, members, origin
from .opening import answer, conventions, note_section
from .scene import Scene
from .scores import other_score_section, score_section
from .spectrum import eigenvalue_text
from .tables import Axis, named_axis, table
from .view import SMALL, View

SCORE_NAMES = OBJECTIVES | {"modularity": "modularity"}
MOST_SECTIONS, MOST_ROWS = 15, 63


class Recursion(NamedTuple):
    whole: Run  # the final partition as scored, with the settings of the recursion
    tree: Tree
    runs: Sequence[Run]  # the two-way run of each split


def recursion_part(recursion: Recursion, room: int) -> Part:
    view, tree = _exactly(recursion, room)
    scene = Scene(view)
    splits = [
        replace(
            _split_section(view, tree, index, View(run, room)),
            pictures=partial(_parts_after, scene, tree, index + 1),
        )
        for index, run in enumerate(recursion.runs[:MOST_SECTIONS])
    ]
    numbering = "Cluster numbers are only names. Here they follow the order of first appearance."
    scores = (other_score_section if view.method.leading else score_section)(view)
    bars = charts.conductance if view.method.leading else charts.score_terms
    more = "For every step of split 1, call `.splits[0].trace.explain()`." if tree.parents else ""
    sections = [
        Section(
            "", "", [_summary(view, tree), answer(view), f"{conventions(view)} {more}".strip()]
        ),
        note_section(view),
        _overview(scene, tree, detail=True),
        *splits,
        Section("Clusters", "", [members(view), numbering], partial(drawings.clusters, scene)),
        replace(scores, title="Scores", pictures=partial(bars, scene)),
    ]
    return Part("", [section for section in sections if section])


def recursion_brief(recursion: Recursion) -> list[Section | None]:
    view, tree = _exactly(recursion, SMALL)
    scene = Scene(view)
    return [
        Section("", "", [_summary(view, tree)]),
        note_section(view),
        _overview(scene, tree, detail=False),
        Section("Clusters", "", [members(view)], partial(drawings.clusters, scene)),
    ]


def _exactly(recursion: Recursion, room: int) -> tuple[View, Tree]:
    """With exact weights, the terms of the scores become fractions."""
    view, tree = View(recursion.whole, room), recursion.tree
    exact = [TreePart(p.nodes, view.value(p.leaving), view.value(p.volume)) for p in tree.parts]
    return view, tree._replace(parts=exact)


def _parts_after(scene: Scene, tree: Tree, splits: int) -> Iterator[Picture]:
    """A part has the colour of the cluster that its first node will end in."""
    labels = np.empty_like(scene.view.labels)
    for leaf in tree.leaves(splits):
        nodes = tree.parts[leaf].nodes
        labels[nodes] = scene.view.labels[nodes.min()]
    return drawings.cut(scene, labels)


def _summary(view: View, tree: Tree) -> str:
    name, leading = SCORE_NAMES[tree.objective], view.method.leading
    choice = (
        "Every part is tried, and we make the split that leaves the whole graph the "
        f"{'highest' if leading else 'lowest'} {name}."
    )
    if view.setting("assign") == "median":
        gaining = " whose split gains" if view.setting("k") == "auto" else ""
        choice = f"The largest part{gaining} is split next."
    alone = "A part is solved as a graph of its own, without the edges that leave it."
    if leading:
        alone = "A part keeps the degrees that its nodes have in the whole graph."
    stop = " We stop when no part's split would raise the modularity."
    stop = stop if view.setting("k") == "auto" else ""
    score = _score(view, tree, len(tree.parents))
    return (
        f"We divide {count(view.n, 'node')} into {count(view.k, 'cluster')} by splitting in two, "
        f'again and again. Each split is a run of `method="{view.setting("method")}"`, '
        f'{view.method.summary}, with `assign="{view.setting("assign")}"`. {alone} {choice}{stop} '
        f"The answer has ${name} = {with_decimals(score)}$."
    )


def _divisor(view: View, parts: int) -> int:
    convention = "sum" if view.method.leading else view.setting("convention")
    return {"sum": 1, "half": 2, "mean": parts}[convention]


def _score(view: View, tree: Tree, splits: int) -> Number:
    """The recorded score after so many splits, as a fraction if there is one."""
    recorded = tree.scores[splits - 1] if splits else 0
    terms = [tree.term(tree.parts[leaf]) for leaf in tree.leaves(splits)]
    exact = sum(terms) / _divisor(view, len(terms))
    agrees = isinstance(exact, Fraction) and isclose(exact, recorded, rel_tol=1e-12, abs_tol=1e-15)
    return exact if agrees else recorded


def _overview(scene: Scene, tree: Tree, *, detail: bool) -> Section | None:
    if not tree.parents:
        return None
    made, name = len(tree.parents), SCORE_NAMES[tree.objective]
    columns = named_axis("part", "nodes", "into parts", "of sizes", f"{name} after")
    shown = range(min(made, MOST_ROWS))

    def cell(index: int, column: int) -> str:
        part, sides = tree.parents[index], (2 * index + 1, 2 * index + 2)
        sizes = [f"{len(tree.parts[each].nodes):,}" for each in (part, *sides)]
        parts = [f"$P_{each}$" for each in (part, *sides)]
        score = number(float(tree.scores[index]))
        return (parts[0], sizes[0], listing(parts[1:]), listing(sizes[1:]), score)[column]

    def pointer(index: int, _: int) -> Pointer:
        first, second = (scene.view.named_among(tree.parts[2 * index + i].nodes) for i in (1, 2))
        return Pointer(f"Split {index + 1} cuts the edges between {cell(index, 2)}.", first, second)

    rows = Axis(shown, [str(index + 1) for index in shown], made)
    blocks: list[Block | None] = [
        table(rows, columns, cell, pointer, corner="split"),
        f"$P_0$ is the whole graph, and the {name} is always that of the whole graph.",
        f"The first {MOST_SECTIONS} splits follow in detail."
        if detail and made > MOST_SECTIONS
        else None,
    ]
    return Section("The splits", "", blocks, partial(drawings.graph, scene))


def _split_section(view: View, tree: Tree, index: int, run: View) -> Section:
    used, values = run.n_vectors, run.steps["eigenvalues"]
    solved = (
        f"In the run on its {count(run.n, 'node')}, $u_{used}$ of ${run.method.vectors_of}$ has "
        f"the eigenvalue $lambda_{used} = {eigenvalue_text(run, values[used - 1])}$."
    )
    how = origin(run)
    if run.setting("labels_from") == "kmeans":
        how = "k-means divides the rows of the embedding in two."
    elif run.setting("labels_from") == "sweep" and index and not run.method.leading:
        how += " That score is of the part alone."
    clusters = {leaf: label for label, leaf in enumerate(tree.leaves())}
    sides = []
    for side in (2 * index + 1, 2 * index + 2):
        part, final = tree.parts[side], f", cluster {clusters[side]}," if side in clusters else ""
        sides.append(
            f"$P_{side}${final} has {count(len(part.nodes), 'node')}, with $vol = "
            f"{number(part.volume)}$ and $W(P_{side}, rest) = {number(part.leaving)}$: "
            f"{listing(part.nodes, view.name, 8 if view.abridged else view.n)}."
        )
    title = f"Split {index + 1}. Part $P_{tree.parents[index]}$"
    blocks: list[Block | None] = [
        f"{solved} {how}",
        Bullets(sides),
        _worked_score(view, tree, index + 1),
    ]
    return Section(title, "", blocks)


def _worked_score(view: View, tree: Tree, splits: int) -> Worked | None:
    """The two new parts come first."""
    new = [2 * splits - 1, 2 * splits]
    parts = [tree.parts[p] for p in new + [p for p in tree.leaves(splits) if p not in new]]
    terms, volume = [tree.term(part) for part in parts], tree.parts[0].volume
    by, score = _divisor(view, len(parts)), _score(view, tree, splits)

    def added(put: Put) -> Term:
        def term(a: int) -> Term:
            nodes, leaving, mass = parts[a]
            if view.method.leading and volume:
                return put(mass - leaving) / put(volume) - (put(mass) / put(volume)).squared()
            mass = len(nodes) if tree.objective == "ratio_cut" else mass
            return put(leaving) / put(mass) if mass else put(0)

        return total(put, terms, term) / put(by) if by > 1 else total(put, terms, term)

    formula = {
        "ratio_cut": "sum_P W(P, rest) / |P|",
        "ncut": "sum_P W(P, rest) / vol(P)",
        "modularity": "sum_P (W(P, P) / vol(V) - (vol(P) / vol(V))^2)",
    }[tree.objective]
    formula = f"({formula}) / {by}" if by > 1 else formula
    decimals = number(float(score))
    about = f"{'that is' if Fraction(decimals) == score else 'about'} {decimals}"
    remark = subtotal_remark(len(parts), about if "/" in number(score) else "")
    return work(SCORE_NAMES[tree.objective], formula, added, score, remark)
