"""A scene and its run as plain data: every number and sentence that the panels show."""

import re
from base64 import b64encode
from typing import Any

import numpy as np

from ..methods import METHODS
from ..stages.arrays import Labels, Matrix, Vector, first_rows
from ..support.phrases import count, listing
from ..trace import Trace
from .scene import MOST_NODES, Outcome, Scene
from .steady import Look

View = dict[str, Any]

EIGENPAIRS, MOST_EIGENPAIRS = 10, 24
MOST_EDGES = 2000  # more would only blot the picture, and slow it
FAINTEST_EDGE = 0.01  # between points, as a share of the heaviest
MOST_WRITTEN_OUT = 16  # nodes whose W is sent as numbers too
EQUATIONS = {"L": "L u = λ u", "L_rw": "L u = λ D u", "L_sym": "L_sym u = λ u"}
EQUATIONS |= {"L_tau": "L_τ u = λ u", "B": "B u = λ u"}
SCORES = {"cut": "cut", "ratio_cut": "RatioCut", "ncut": "Ncut", "modularity": "modularity"}
# Each pair keeps its lot, so that a sample of the edges does not flicker from edit to edit.
_LOTS = 1 - np.random.default_rng(0).random((MOST_NODES, MOST_NODES))
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def shown_vectors(trace: Trace) -> Matrix:
    """The first eigenvectors, with a row for each of the scene's."""
    wanted = min(max(EIGENPAIRS, trace.U.shape[1] + 2), MOST_EIGENPAIRS)
    return trace.eigenvectors[_node_of_row(trace), :wanted]


def of_data(scene: Scene, trace: Trace | None) -> View:
    """What can be drawn even if the scene cannot be clustered."""
    W = scene.values if scene.is_graph else trace.W if trace else None
    node_of_row = _node_of_row(trace) if trace else np.arange(len(scene.ids))
    # A graph's own scale must not follow the weight that is being changed.
    full = 1.0 if W is None else _full_weight(scene.origin.values if scene.is_graph else W)
    edges: list[Any] = []
    about = count(len(scene.ids), scene.noun)
    if W is not None and len(W):
        edges, about_edges = _edges(W, first_rows(node_of_row), scene.is_graph)
        about += f", {about_edges}"
    return {
        "isGraph": scene.is_graph,
        "ids": scene.ids,
        "names": [str(name) for name in scene.row_names],
        "positions": scene.positions.tolist(),
        **_plane(scene),
        "edges": edges,
        # Of a sample, the front end could not tell which pairs are joined.
        "canWeigh": scene.is_graph and len(edges) == int(np.triu(scene.values > 0, 1).sum()),
        "fullWeight": full,
        "mostWeight": max(2 * full, float(scene.origin.values.max(initial=0))),
        "matrix": _matrix(W, node_of_row, full) if W is not None and len(W) else None,
        "about": about,
    }


def of_run(outcome: Outcome, look: Look) -> View:
    trace = outcome.trace
    assert trace is not None
    objective = METHODS[trace.settings["method"]].objective
    return {
        "labels": trace.labels.tolist(),
        "colors": look.colors.tolist(),
        "sizes": trace.sizes.tolist(),
        "degrees": _rounded(trace.degrees[_node_of_row(trace)]),
        "spectrum": _spectrum(trace, look),
        "embedding": _embedding(trace, look),
        "scores": [
            {"name": name, "value": _number(trace[step]), "isObjective": step == objective}
            for step, name in SCORES.items()
        ],
        "about": _how_assigned(trace),
        "notes": [{"text": prose(note), "doubt": note in outcome.doubts} for note in trace.notes],
    }


def prose(message: str) -> str:
    """A message with its eigenvalues as the panels write them. Quoted names stay as they are.

    >>> prose("lambda_2 is 0 at 'lambda_3'. Use a larger `sigma`.")
    "λ₂ is 0 at 'lambda_3'. Use a larger sigma."
    """
    pattern = r"""(?<!\w)'[^']*'|"[^"]*"|\blambda_(\d+)|`(\w+)`"""
    return re.sub(pattern, lambda at: _indexed("λ", at[1]) if at[1] else at[2] or at[0], message)


def _plane(scene: Scene) -> View:
    """The region that stays in view whatever is removed, and what its two axes are."""
    origin, width = scene.origin, 2 if scene.is_graph else scene.values.shape[1]
    start = Scene(origin, origin.values, origin.places, None, (), {}, scene.axes).positions
    start = start if len(start) else np.array([[0, 0], [1, 0.7]])
    columns = origin.columns or [f"column {j}" for j in range(width)]
    return {
        "home": [start.min(axis=0).tolist(), start.max(axis=0).tolist()],
        "stretched": bool(scene.options.get("standardize")),
        "width": width,
        "axes": scene.axes,
        "columns": [str(name) for name in columns] if width > 2 else [],
    }


def _edges(W: Matrix, rows: Labels, is_given: bool) -> tuple[list[Any], str]:
    """The edges to draw, each as its two rows and its weight, and how many they are of all."""
    i, j = np.nonzero(np.triu(W, 1))
    weights = W[i, j]
    drawn = np.flatnonzero(weights >= (0 if is_given else FAINTEST_EDGE * weights.max(initial=0)))
    about = count(len(weights), "edge")
    if len(drawn) > MOST_EDGES:
        # A heavy edge is likelier to be drawn. The heaviest alone would hide all that span a gap.
        priority = weights[drawn] / _LOTS[i[drawn], j[drawn]]
        drawn = np.sort(drawn[np.argpartition(priority, -MOST_EDGES)[-MOST_EDGES:]])
        about += f" (a sample of {MOST_EDGES:,} drawn)"
    elif len(drawn) < len(weights):
        about += f" (heaviest {len(drawn):,} drawn)"
    shown = weights[drawn].tolist() if is_given else _rounded(weights[drawn])
    return list(zip(rows[i[drawn]].tolist(), rows[j[drawn]].tolist(), shown, strict=True)), about


def _full_weight(W: Matrix) -> float:
    """The weight that is drawn in full. If it were the heaviest, one edge could make all pale."""
    visible = W[W / (W.max(initial=0) or 1) > FAINTEST_EDGE]
    return float(f"{np.quantile(visible, 0.9, method='higher'):.2g}") if len(visible) else 1.0


def _matrix(W: Matrix, node_of_row: Labels, full: float) -> View:
    """One byte an entry, since W as a list of numbers would take longer to send than to solve."""
    shades = np.maximum(np.ceil(np.minimum(W, full) / full * 255), W > 0).astype(np.uint8)
    return {
        "shades": b64encode(shades.tobytes()).decode(),
        "entries": W.tolist() if len(W) <= MOST_WRITTEN_OUT else None,
        "rows": first_rows(node_of_row).tolist(),
        "nodeOfRow": node_of_row.tolist(),
    }


def _spectrum(trace: Trace, look: Look) -> View:
    method, used = METHODS[trace.settings["method"]], trace.U.shape[1]
    values = trace.eigenvalues[: len(look.signs)]
    values = np.where(abs(values) <= 1e-13 * abs(trace.eigenvalues).max(), 0, values)  # round-off
    end = "largest" if method.leading else "smallest"
    which = f"The {len(values)} {end}" if len(values) < len(trace.eigenvalues) else "All"
    equation = EQUATIONS.get(method.vectors_of, f"{method.vectors_of} u = λ u")
    equation = equation.replace(" ", "\N{NO-BREAK SPACE}")
    taken = "the first" if used == 1 else f"the first {used}"
    return {
        "values": _rounded(values),
        "used": used,
        "first": 0 if method.leading else min(1, len(values) - 1),
        "about": f"{which} λ of {equation}. U takes the vectors of {taken}.",
        "vectors": [
            {
                "name": _signed(_indexed("u", place + 1), sign),
                "entries": _rounded(look.vectors[:, place]),
                "about": _about_vector(trace, place, float(values[place]), sign),
            }
            for place, sign in enumerate(look.signs)
        ],
    }


def _about_vector(trace: Trace, place: int, value: float, sign: float) -> str:
    method = METHODS[trace.settings["method"]]
    is_round_off = value != trace.eigenvalues[place]
    about = f"{_indexed('λ', place + 1)} {'≈' if is_round_off else '='} {_number(value)}."
    if place == 1 and method.constant_first and not trace.components.any():
        about += " The Fiedler vector."
    if method.counts_components and 0 < trace.components.max() >= place:
        about += f" The graph has {trace.components.max() + 1} components."
    if sign < 0:
        about += " Drawn negated, to keep the colours steady."
    return about


def _embedding(trace: Trace, look: Look) -> View:
    """Two columns at most: the first two, or the next two where the first tells least."""
    method, Y = METHODS[trace.settings["method"]], trace.embedding[_node_of_row(trace)]
    dropped, width = int(trace.settings["drop_first"]), Y.shape[1]
    is_trivial = not method.leading and not dropped and width > 1
    skip = int(is_trivial and (method.constant_first or width > 2))
    columns = np.arange(skip, min(skip + 2, width))
    signs = look.signs[columns + dropped]
    is_faded = trace.settings.get("diffusion_time")
    letter, first = ("y", 1) if is_faded or method.unit_rows else ("u", 1 + dropped)
    about = "The rows of U" + (", faded by diffusion" if is_faded else "")
    about += ", scaled to length 1." if method.unit_rows else "."
    if skip and method.constant_first:
        about += f" {_indexed(letter, 1)} is constant."
    if width - (skip and method.constant_first) > len(columns):
        about += f" 2 of {width} columns are drawn."
    if len(columns) == 1:
        about += " Height only spreads the dots."
    by_kmeans = trace.settings["labels_from"] == "kmeans"
    return {
        "columns": [_rounded(each) for each in (Y[:, columns] * signs).T],
        "names": [
            _signed(_indexed(letter, column + first), sign)
            for column, sign in zip(columns, signs, strict=True)
        ],
        "centers": (trace.kmeans.centers[:, columns] * signs).tolist() if by_kmeans else [],
        "about": about + (" ✕\N{NO-BREAK SPACE}marks a centre." if by_kmeans else ""),
    }


def _how_assigned(trace: Trace) -> str:
    how = {
        "kmeans": "By k-means.",
        "sign": "By the signs in the embedding's last column.",
        "sweep": "By the threshold that scores best.",
        "median": "By halving at the median.",
        "components": "By the graph's components.",
    }[trace.settings["labels_from"]]
    chosen = [f"k = {trace.k}"] if "k_suggestion" in trace else []
    chosen += [trace.settings["method"]] if "candidates" in trace else []
    return how + (f" Auto chose {listing(chosen)}." if chosen else "")


def _node_of_row(trace: Trace) -> Labels:
    """The default graph makes one node of equal points."""
    return trace.get("node_of_row", np.arange(len(trace.labels)))


def _rounded(values: Vector) -> list[float]:
    """To five significant digits, which are quicker to write and to read than seventeen."""
    scale = 10 ** (4 - np.floor(np.log10(np.maximum(abs(values), 1e-300))))
    return (np.round(values * scale) / scale).tolist()


def _number(value: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{float(value) + 0.0:.4g}").replace("-", "−")


def _indexed(letter: str, number: int | str) -> str:
    return letter + str(number).translate(_SUBSCRIPTS)


def _signed(name: str, sign: float) -> str:
    return f"−{name}" if sign < 0 else name
