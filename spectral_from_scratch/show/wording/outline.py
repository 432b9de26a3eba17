"""Which sections a run has, in what order, and with which pictures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...support.phrases import count
from ..document import Part, Section
from ..picture import Picture
from . import (
    charts,
    drawings,
    embedding,
    indicators,
    laplacians,
    own,
    points,
    scores,
    spectrum,
    weights,
)
from .bound import bound_section
from .candidates import candidate_section
from .default_graph import tree_section
from .gain import gain_section
from .kmeans import kmeans_section
from .labels import label_section
from .modularity import matrix_section
from .opening import contents, note_section, opening
from .scene import Scene
from .view import View


class Step(NamedTuple):
    names: tuple[str, ...]  # what it explains. The first of them calls for it
    write: Callable[[View], Section]
    draw: Callable[[Scene], Iterable[Picture]]


def _matrix(name: str, write: Callable[[View], Section], *others: str) -> Step:
    return Step((name, *others), write, partial(drawings.matrix_row, step=name))


def _by_node(names: tuple[str, ...], write: Callable[[View], Section], what: str) -> Step:
    return Step(names, write, partial(drawings.node_values, step=names[-1], what=what))


STEPS = [
    Step(("X",), points.point_section, partial(drawings.points, step="X")),
    Step(
        ("X_standardized",),
        points.standardized_section,
        partial(drawings.points, step="X_standardized"),
    ),
    Step(("node_of_row",), points.merged_section, drawings.merged),
    _matrix("distances", points.distance_section),
    Step(("neighbors", "neighbor_distances"), points.neighbor_section, drawings.neighbors),
    _by_node(("scales",), weights.scale_section, "its scale"),
    Step(("spanning_tree",), tree_section, drawings.spanning_tree),
    Step(("W", "components"), weights.weight_section, drawings.graph),
    Step(("candidates",), candidate_section, charts.candidates),
    _by_node(("D", "degrees"), laplacians.degree_section, "its degree"),
    _matrix("L", laplacians.laplacian_section),
    _matrix("L_sym", laplacians.symmetric_section),
    _matrix("L_rw", laplacians.random_walk_section),
    _matrix("L_tau", laplacians.regularized_section),
    _matrix("B", matrix_section, "whole_degrees", "whole_volume"),
    Step(("eigenvalues", "solver_report"), spectrum.eigenvalue_section, charts.spectrum),
    Step(("k_suggestion",), spectrum.suggestion_section, charts.choice_of_k),
    Step(("U", "eigenvectors"), embedding.eigenvector_section, drawings.eigenvectors),
    Step(("embedding",), embedding.embedding_section, drawings.embedding),
    Step(("kmeans",), kmeans_section, lambda _: ()),  # each round brings its own
    Step(("labels", "order"), label_section, drawings.clusters),
    Step(("H",), indicators.indicator_section, partial(drawings.indicator, scaled=False)),
    Step(tuple(indicators.PRODUCTS), indicators.product_section, drawings.cut),
    Step(("H_scaled",), indicators.scaled_section, partial(drawings.indicator, scaled=True)),
    Step(("cut", "ratio_cut_terms", "ratio_cut", "ncut"), scores.score_section, charts.score_terms),
    Step(("conductance", "modularity"), scores.other_score_section, charts.conductance),
    Step(("gain",), gain_section, drawings.cut),
]
_NEEDED = {"W", "degrees", "D", "L", "labels", "H", *indicators.PRODUCTS, "ratio_cut", "ncut"}


def is_ours(view: View) -> bool:
    """Did the package's own pipeline make this run? Only then is every formula known to hold."""
    sources = ("graph", "points", "distances", "partition")
    needed = {"W", "degrees", "D", "L", "U", "embedding"} if view.only_embeds else _NEEDED
    return view.setting("source") in sources and view.steps.keys() >= needed


def part(view: View, title: str = "") -> Part:
    plan = _plan(view)
    if _components_asked(view):
        plan = [s._replace(write=weights.component_section) if "W" in s.names else s for s in plan]
    sections = numbered(view, plan)
    if view.asked is not None:
        return Part(title, sections)
    if not is_ours(view):
        return Part(title, [*filter(None, [_own_opening(view), note_section(view)]), *sections])
    start = opening(view, contents(sections, [step.names[0] for step in plan]))
    end = None if view.only_embeds else bound_section(view)
    return Part(title, [*filter(None, [start, note_section(view), *sections, end])])


def numbered(view: View, plan: Sequence[Step]) -> list[Section]:
    """The sections that are asked for, each with its place in the whole plan."""
    scene, sections = Scene(view), []
    for position, step in enumerate(plan, start=1):
        if view.asked is None or view.asked in step.names:
            section = step.write(view)
            title = f"Step {position}. {section.title}"
            sections.append(replace(section, title=title, pictures=partial(step.draw, scene)))
    return sections


def _components_asked(view: View) -> bool:
    return view.asked == "components" and is_ours(view)


def _plan(view: View) -> list[Step]:
    plan = [step for step in STEPS if step.names[0] in view.steps] if is_ours(view) else []
    if plan and view.setting("k_from"):  # method="auto" chose k before it chose the method
        names = [step.names[0] for step in plan]
        plan.insert(names.index("candidates"), plan.pop(names.index("k_suggestion")))
    known = {name for step in plan for name in step.names}
    for name in [name for name in view.steps if name not in known]:
        place = len(plan)
        if "eigenvalues" in known and name == view.method.matrix_name:  # it has no wording yet
            place = [step.names[0] for step in plan].index("eigenvalues")
        write, draw = partial(own.recorded_section, step=name), partial(_own_graph, step=name)
        plan.insert(place, Step((name,), write, draw))
    return plan


def _own_opening(view: View) -> Section:
    said = (
        f"This trace holds {count(len(view.steps), 'step')}, shown as recorded. Nothing is claimed "
        "about them, except where a step says that it was checked."
    )
    return Section("", "", [said])


def _own_graph(scene: Scene, step: str) -> Iterable[Picture]:
    graph = own.weights_view(scene.view) if step == "W" else None
    return drawings.graph(Scene(graph)) if graph else ()
