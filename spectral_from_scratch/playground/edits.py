"""What the user can do to the data. Each edit takes a scene, and returns a new one."""

from dataclasses import replace
from itertools import count, islice

import numpy as np

from ..stages.arrays import Matrix
from ..support.limits import is_whole, whole_number
from ..support.types import Names
from .scene import Scene, require_room

# These count or name rows, so they may not suit the rows that a removal leaves.
OF_ROWS = ("init", "min_size", "n_vectors")


def move(scene: Scene, node: int, to: list[float]) -> Scene:
    """A point moves in the two columns that are drawn. A graph's node moves only in the picture."""
    row, (position,) = _row(scene, node), _positions([to])
    if scene.places is not None:
        places = scene.places.copy()
        places[row] = position
        return replace(scene, places=places)
    X = scene.values.copy()
    X[row] = _placed(scene, X[row], position)
    return replace(scene, values=X)


def add(scene: Scene, at: list[list[float]]) -> Scene:
    """A new node has no edges yet. A new point copies its other columns from the nearest one."""
    positions = _positions(at)
    require_room(len(scene.ids) + len(positions), scene.noun)
    first = max([len(scene.origin.values) - 1, *scene.ids]) + 1
    grown = replace(scene, ids=(*scene.ids, *range(first, first + len(positions))))
    if scene.names is not None:
        grown = replace(grown, names=_with_new_names(scene.names, len(positions)))
    if scene.places is not None:
        W = np.pad(scene.values, (0, len(positions)))
        return replace(grown, values=W, places=np.vstack([scene.places, positions]))
    rows = [_placed(scene, _nearest_point(scene, position), position) for position in positions]
    return replace(grown, values=np.vstack([scene.values, rows]))


def remove(scene: Scene, nodes: list[int]) -> Scene:
    kept = [row for row, node in enumerate(scene.ids) if node not in nodes]
    return replace(
        scene,
        values=scene.values[np.ix_(kept, kept)] if scene.is_graph else scene.values[kept],
        places=None if scene.places is None else scene.places[kept],
        names=None if scene.names is None else tuple(scene.names[row] for row in kept),
        ids=tuple(scene.ids[row] for row in kept),
        options={name: value for name, value in scene.options.items() if name not in OF_ROWS},
    )


def set_weight(scene: Scene, ends: list[int], weight: float) -> Scene:
    """This adds an edge, changes it, or with the weight 0 removes it."""
    if not scene.is_graph:
        raise ValueError("The weights of points come from their distances. Move a point instead.")
    if not isinstance(weight, int | float) or not 0 <= weight < np.inf:
        raise ValueError("A weight is a similarity. Give a number, 0 or more.")
    (i, j), W = (_row(scene, node) for node in ends), scene.values.copy()
    W[i, j] = W[j, i] = weight
    return replace(scene, values=W)


def set_axes(scene: Scene, axes: list[int]) -> Scene:
    """Draw two other columns of X. Choosing the other axis's column swaps the two."""
    across, up = (whole_number("axes", axis, 0, scene.values.shape[1] - 1) for axis in axes)
    return replace(scene, axes=scene.axes[::-1] if across == up else (across, up))


def _row(scene: Scene, node: int) -> int:
    if node not in scene.ids:
        raise ValueError(f"That {scene.noun} is no longer there. Choose another.")
    return scene.ids.index(node)


def _positions(given: list[list[float]]) -> Matrix:
    positions = np.array(given, dtype=float)
    if positions.shape[1:] != (2,) or not np.isfinite(positions).all():
        raise ValueError("A position is two finite numbers. Give its x and its y.")
    return positions


def _placed(scene: Scene, point: Matrix, position: Matrix) -> Matrix:
    """A copy of the point, with this position in the columns that are drawn."""
    point = point.copy()
    point[list(scene.axes[: len(point)])] = position[: len(point)]
    return point


def _nearest_point(scene: Scene, position: Matrix) -> Matrix:
    if not scene.ids:
        return np.zeros(scene.values.shape[1])
    return scene.values[np.linalg.norm(scene.positions - position, axis=1).argmin()]


def _with_new_names(names: Names, how_many: int) -> Names:
    """Numbers go on from the highest. Other names are followed by "new 1", "new 2", ..."""
    numbers = [name for name in names if is_whole(name)]
    if len(numbers) == len(names):
        return (*names, *islice(count(max(numbers, default=0) + 1), how_many))
    unused = (name for name in map("new {}".format, count(1)) if name not in names)
    return (*names, *islice(unused, how_many))
