"""What comes before the steps: the answer, the conventions, the list of steps and the notes."""

from collections.abc import Sequence

import numpy as np

from ...support.phrases import count, listing
from ..digits import with_decimals
from ..document import Bullets, Contents, Section
from ..markup import literal
from . import gain
from .gap import gap_verdict
from .labels import OBJECTIVES
from .scores import CONVENTIONS, score
from .view import SMALL, View


def opening(view: View, steps: Contents) -> Section:
    if view.only_embeds:
        return Section("", "", [summary(view), _shortened_with_hint(view), steps])
    stated = f"{conventions(view)} Each step states its own."
    blocks = [summary(view), answer(view), gap_verdict(view), stated, _shortened_with_hint(view)]
    return Section("", "", [*blocks, steps])


def conventions(view: View) -> str:
    return (
        "Conventions in force: the cut counts each edge once; RatioCut and Ncut are "
        f'{CONVENTIONS[view.setting("convention")]} (`convention="{view.setting("convention")}"`).'
    )


def answer(view: View) -> str:
    """The clusters in one sentence: their members if they are few, or else their sizes."""
    if view.k == 1:
        return "All the nodes are in one cluster."
    if view.n <= SMALL:
        groups = (", ".join(map(view.name, view.members(c))) for c in range(view.k))
        return f"The clusters are {listing([f'[{group}]' for group in groups], most=SMALL)}."
    return f"The sizes of the clusters are {listing(np.bincount(view.labels), '{:,}'.format)}."


def contents(sections: Sequence[Section], names: Sequence[str]) -> Contents:
    titles = (section.title.removeprefix("Step ") for section in sections)
    listed = [f"{title} (`{name}`)" for title, name in zip(titles, names, strict=True)]
    return Contents(f"The steps, with the names that show one alone: {'; '.join(listed)}.")


def _embedding_summary(view: View) -> str:
    of_graph, method = view.setting("source") == "graph", view.setting("method")
    things = count(len(view.run.names), "node" if of_graph else "point")
    name = "a Laplacian eigenmap" if view.method.random_walk else "an embedding"
    name = "a diffusion map" if view.setting("diffusion_time") else name
    first = "write the graph" if of_graph else "join near points into a graph, write it"
    return (
        f"We place {things} in {count(view.setting('n_vectors'), 'dimension')}, so that those "
        f'joined by heavy edges lie close. This is {name}, by `method="{method}"`. The plan: '
        f"{first} as a matrix, and use a few of its eigenvectors as coordinates."
    )


def shortened(view: View) -> str | None:
    return f"Tables show {len(view.shown)} of the {view.n:,} nodes." if view.abridged else None


def _shortened_with_hint(view: View) -> str | None:
    said = shortened(view)
    if said and view.room == SMALL:
        return f'{said} One step alone, as in `explain("W")`, shows more.'
    return said


def summary(view: View) -> str:
    if view.only_embeds:
        return _embedding_summary(view)
    source, clusters = view.setting("source"), count(view.k, "cluster")
    if source == "partition":
        scores = [
            f"${name} = {with_decimals(score(view, aim))}$" for aim, name in OBJECTIVES.items()
        ]
        return (
            f"We score a partition of {count(view.n, 'node')} into {clusters}: {listing(scores)}."
        )
    method, aim = view.setting("method"), view.method.objective
    things = count(len(view.run.names), "node" if source == "graph" else "point")
    first = "write the graph" if source == "graph" else "join near points into a graph, write it"
    chosen = 'It is the choice of `method="auto"`. ' if "candidates" in view.steps else ""
    if view.method.leading:
        return (
            f'We divide {things} into {clusters} by `method="{method}"`, {view.method.summary}. '
            f"The plan: {first} as a modularity matrix, place each node by the eigenvectors of its "
            f"largest eigenvalues, and group the nodes there. {gain.result(view)}"
        )
    return (
        f'We divide {things} into {clusters} by `method="{method}"`, {view.method.summary}. '
        f"{chosen}The plan: {first} as a Laplacian matrix, place each node by the eigenvectors of "
        "its smallest eigenvalues, and group the nodes there. "
        f"The answer has ${OBJECTIVES[aim]} = "
        f"{with_decimals(score(view, aim))}$."
    )


def note_section(view: View) -> Section | None:
    read = [f"From reading the file: {note}" for note in view.setting("file_notes") or ()]
    translation = view.setting("translation")
    if translation and not any(translation in note for note in view.run.notes):
        read.append(translation)
    notes = [literal(note) for note in (*read, *view.run.notes)]
    return Section("Notes on this run", "", [Bullets(notes)]) if notes else None
