"""The pictures that are not of nodes: the spectrum, bars of scores, and a large W in squares."""

from collections.abc import Iterator, Sequence

from ...auto.gap import known_spectrum
from ...stages.arrays import Number, divide_or_zero
from ..blocks import block_means, cluster_order
from ..picture import Bars, Blocks, Picture, Spectrum
from .scene import Scene
from .scores import OBJECTIVES, conductances, objectives, terms
from .view import View

MOST_BARS = 12
SQUARES = 48  # along a side


def spectrum(scene: Scene) -> Iterator[Picture]:
    view, kept = scene.view, scene.view.n_vectors
    values = known_spectrum(view.steps)[: max(12, kept + 6)]
    end = "largest" if view.method.leading else "smallest"
    caption = f"The {end} eigenvalues. The filled ones are kept"
    caption += ", and the gap after them is shaded." if kept < len(values) else "."
    if len(values) > len(view.steps["eigenvalues"]):
        caption += " The last is an estimate."
    yield Spectrum(caption, values, kept)


def choice_of_k(scene: Scene) -> Iterator[Picture]:
    view, suggestion = scene.view, scene.view.steps["k_suggestion"]
    if trials := sorted(suggestion.trials):
        tried = [trial.k for trial in trials]
        chosen = tried.index(suggestion) if suggestion in tried else -1
        labels, scores = [f"$k = {k}$" for k in tried], [trial.score for trial in trials]
        yield Bars("The score of each $k$ that was tried.", labels, scores, chosen)
    elif not view.setting("k_from"):  # else k was read from eigenvalues that the run did not keep
        values = known_spectrum(view.steps)[: max(20, suggestion + 6)]
        yield Spectrum(f"The first $k = {int(suggestion)}$ are filled.", values, int(suggestion))


def candidates(scene: Scene) -> Iterator[Picture]:
    tried, by_ncut = scene.view.steps["candidates"], scene.view.setting("judge") == "ncut"
    if len(tried) > 1:
        caption = "Ncut: lower is better." if by_ncut else "Modularity: higher is better."
        labels = [f"{place}. {each.method}" for place, each in enumerate(tried, start=1)]
        winner = [each.kept for each in tried].index(True)
        yield Bars(caption, labels, [each.score for each in tried], winner)


def score_terms(scene: Scene) -> Iterator[Picture]:
    view = scene.view
    aim = view.asked.removesuffix("_terms") if view.asked else ""
    aim = aim if aim in OBJECTIVES else objectives(view)[0]
    caption = f"Each cluster's term in the sum for {OBJECTIVES[aim]}."
    yield _by_cluster(view, caption, terms(view, aim))


def conductance(scene: Scene) -> Iterator[Picture]:
    view, caption = scene.view, "Each cluster's conductance. The partition's is the largest."
    yield _by_cluster(view, caption, conductances(view.cuts, view.volumes))


def _by_cluster(view: View, caption: str, values: Sequence[Number]) -> Bars:
    caption += f" Only the first {MOST_BARS} are drawn." if len(values) > MOST_BARS else ""
    labels = [f"cluster {view.cluster(column)}" for column in range(len(values[:MOST_BARS]))]
    return Bars(caption, labels, [float(value) for value in values[:MOST_BARS]])


def weight_blocks(view: View, *, by_cluster: bool) -> Blocks:
    order = cluster_order(view.labels if by_cluster else None, view.n)
    means = block_means(view.steps["W"], order, order, SQUARES)
    shades = divide_or_zero(means, means.max())
    caption = "All of $W$, in squares: the stronger the shade, the more weight."
    if not by_cluster:
        return Blocks(caption, shades)
    caption += " The nodes are sorted by cluster, so what lies outside the frames is cut."
    return Blocks(caption, shades, view.sizes)
