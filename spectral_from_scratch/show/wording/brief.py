"""The short explanation: from W to the labels, with the matrices and a sentence for each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...support.phrases import count
from ..digits import column_format, number
from ..document import Part, Section, Table
from . import charts, drawings, scores, weights
from .embedding import by_node, coordinate
from .gap import gap_verdict
from .labels import members, origin
from .modularity import is_part
from .opening import note_section, shortened, summary
from .outline import STEPS
from .scene import Scene
from .tables import Axis, named_axis, node_axis, node_row, table
from .view import View

MORE = (
    "To see every step worked out, use `explain()`, or leave out `--brief`. For one step alone, "
    'use `explain("{step}")`, or `--step {step}`.'
)
MOST_COLUMNS = 8
GRAPHS = {
    "auto": "Near neighbours are joined, more weakly across a gap or a change of density.",
    "knn": "Each point is joined to its nearest neighbours.",
    "gaussian": "Every two points are joined, more weakly the farther apart they are.",
    "epsilon": "Points that are closer than $epsilon$ are joined.",
    None: "$W[i,j]$ is the weight of the edge between $i$ and $j$, and 0 where there is none.",
}
MATRICES = {
    "L": "$f^T L f$ is small when joined nodes have similar values of $f$.",
    "L_sym": "Each entry of $L$ is divided by the root of the product of its two degrees.",
    "L_rw": "Each row of $L$ is divided by its degree.",
    "L_tau": "Every degree is raised by $tau$, so that dangling nodes stop being a cheap cut.",
    "B": "Each entry is a weight, less the weight that chance would put there.",
}


def short_part(title: str, sections: Sequence[Section | None], first_step: str) -> Part:
    """The sections that apply, and then how to see more."""
    more = Section("", "", [MORE.format(step=first_step)])
    return Part(title, [*filter(None, sections), more])


def brief_sections(view: View) -> list[Section | None]:
    scene = Scene(view)
    opening = Section("", "", [summary(view), shortened(view)])
    start = [opening, note_section(view), _weights(scene)]
    if "U" not in view.steps:  # a partition that was given
        said = "Each cluster adds the weight that leaves it, over its size or over its volume."
        scored = [replace(scores.cluster_table(view), caption=said)]
        pictures = partial(charts.score_terms, scene)
        return [*start, _degrees(scene), _clusters(scene), Section("Scores", "", scored, pictures)]
    solved = dict.fromkeys([*([] if view.method.leading else ["L"]), view.method.vectors_of])
    return [
        *start,
        _degrees(scene),
        *(_matrix(scene, step) for step in solved if step in MATRICES),
        _eigenvalues(scene),
        _eigenvectors(scene),
        None if view.only_embeds else _clusters(scene),
    ]


def _weights(scene: Scene) -> Section:
    W = replace(weights.matrix(scene.view), caption=GRAPHS[scene.view.setting("graph")])
    return Section("Weights", "", [W], partial(drawings.graph, scene))


def _degrees(scene: Scene) -> Section:
    view = scene.view
    said = "A node's degree is the total weight of its edges, and $D$ has them on its diagonal."
    row = replace(node_row(view, "$d$", lambda i: view.text(view.degrees[i]), ""), caption=said)
    pictures = partial(drawings.node_values, scene, "degrees", "its degree")
    return Section("Degrees", "d[i] = sum_j W[i,j]", [row], pictures)


def _matrix(scene: Scene, step: str) -> Section:
    full = next(each for each in STEPS if each.names[0] == step).write(scene.view)
    matrix = [block for block in full.blocks if isinstance(block, Table)][-1]
    said = MATRICES[step]
    if is_part(scene.view):
        said += " $e$ holds the degrees in the whole graph, and $r$ makes each row sum to 0."
    pictures = partial(drawings.matrix_row, scene, step)
    return Section(full.title, full.formula, [replace(matrix, caption=said)], pictures)


def _eigenvalues(scene: Scene) -> Section:
    view, values = scene.view, scene.view.steps["eigenvalues"]
    shown = range(min(len(values), max(7, view.n_vectors + 1), 2 * MOST_COLUMNS))
    end = "largest" if view.method.leading else "smallest"
    said = f"We keep the {'' if view.n_vectors == 1 else f'{view.n_vectors} '}{end}."
    said += "" if view.only_embeds else f" {gap_verdict(view) or ''}".rstrip()
    columns = Axis(shown, [f"$lambda_{j + 1}$" for j in shown], view.n)
    row = table(named_axis(""), columns, lambda _, j: number(values[j]), caption=said)
    problem = f"{view.method.vectors_of} u = lambda u"
    return Section("Eigenvalues", problem, [row], partial(charts.spectrum, scene))


def _eigenvectors(scene: Scene) -> Section:
    """U, and beside it the embedding where that is more than some columns of U."""
    view, U, Y = scene.view, scene.view.steps["U"], by_node(scene.view)
    changes = ["without $u_1$"] if view.setting("drop_first") else []
    changes += ["faded by $(1 - lambda)^t$"] if view.setting("diffusion_time") else []
    changes += ["scaled to length 1"] if view.method.unit_rows else []
    how = f", {' and '.join(changes)}," if changes else ""
    letter = "" if (first := coordinate(view, 0)).startswith("u") else f" ${first[0]}$"
    said = f"$U$ holds their eigenvectors, and a node's row{how} is its new position{letter}."
    vectors = {f"$u_{j + 1}$": U[:, j] for j in range(U.shape[1])}
    vectors |= {f"${coordinate(view, j)}$": Y[:, j] for j in range(Y.shape[1])}
    names = list(vectors)[:MOST_COLUMNS]
    decimals = 5 if view.abridged else 4
    texts = [column_format(U if name.startswith("$u") else Y, decimals) for name in names]
    columns = Axis(range(len(names)), names, len(vectors))
    rows = table(
        node_axis(view), columns, lambda i, j: texts[j](vectors[names[j]][i]), caption=said
    )
    return Section("Eigenvectors", "", [rows], partial(drawings.embedding, scene))


def _clusters(scene: Scene) -> Section:
    view, said = scene.view, origin(scene.view)
    if view.setting("labels_from") == "kmeans":
        rounds = count(len(view.steps["kmeans"].rounds), "round")
        said = f"In {rounds}, k-means groups the nodes whose new positions lie close."
    return Section("Clusters", "", [said, members(view)], partial(drawings.clusters, scene))
