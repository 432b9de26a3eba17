"""From a drawing's own coordinates to places on the page, where no node hides another."""

import numpy as np

from ....stages.arrays import Matrix
from ...picture import Drawing
from .elements import HEIGHT, WIDTH, Scale

MOST_MOVED_APART = 40  # nodes; more are left where they fall, and go without labels
GOLDEN_RATIO = (5**0.5 - 1) / 2
# Left, top, right and bottom, with no axis, one and two. The numbers on an axis need room.
MARGINS = ((4, 4, 4, 4), (22, 4, 22, 40), (56, 20, 22, 40))


class Frame:
    """The part of the page that holds the nodes. Both directions have the same scale."""

    def __init__(self, drawing: Drawing, footprint: tuple[float, float]) -> None:
        self.footprint = np.array(footprint)  # the room that a node needs, with its label
        left, top, right, bottom = MARGINS[len(drawing.axes)]
        self.corners = np.array([[left, top], [WIDTH - right, HEIGHT - bottom]], float)
        nodes = np.union1d(drawing.nodes, drawing.edges.ends) if drawing.edges else drawing.nodes
        points = np.vstack([drawing.positions[nodes], *(drawing.centers or ())])
        low, high = points.min(axis=0), points.max(axis=0)
        size = self.corners[1] - self.corners[0]
        room = (size - self.footprint - 16)[: len(low)]
        unit = ((high - low) / room).max()  # of the data, in a pixel
        unit = unit if unit > 1e-12 * np.abs(points).max() else (np.abs(points).max() or 1) / 400
        # Flat data gets a low picture, but tall enough to move the nodes apart.
        needed = (high - low)[1] / unit + self.footprint[1] + 16 if len(low) == 2 else 0
        size[1] = np.clip(needed, min(190, size[1]), size[1]).round()
        self.corners[1] = self.corners[0] + size
        self.height = int(self.corners[1, 1]) + bottom
        middle, reach = low / 2 + high / 2, unit * size / 2
        self.across = Scale(middle[0] - reach[0], middle[0] + reach[0], *self.corners[:, 0])
        self.up = Scale(middle[-1] - reach[1], middle[-1] + reach[1], *self.corners[::-1, 1])

    def places(self, points: Matrix) -> Matrix:
        x = self.across(points[..., 0])
        if points.shape[-1] == 2:
            return np.stack([x, self.up(points[..., 1])], axis=-1)
        # Steps of the golden ratio give nodes that are next to each other heights far apart.
        ranks = np.argsort(np.argsort(x, kind="stable"))
        top, bottom = self.corners[:, 1] + self.footprint[1] * np.array([0.5, -0.5]) + [4, -4]
        return np.column_stack([x, top + (bottom - top) * ((0.5 + ranks * GOLDEN_RATIO) % 1)])

    def moved_apart(self, places: Matrix) -> Matrix:
        """Push overlapping nodes apart, a little at a time."""
        if len(places) > MOST_MOVED_APART:
            return places
        turns = 2 * np.pi * GOLDEN_RATIO * np.arange(len(places))
        moved = places / self.footprint + 1e-3 * np.column_stack([np.cos(turns), np.sin(turns)])
        low, high = self.corners / self.footprint + [[0.5], [-0.5]]
        for _ in range(80):
            offsets = moved[:, None] - moved
            gaps = np.hypot(*offsets.T) + 2 * np.eye(len(places))
            if gaps.min() > 0.97:
                break
            pushes = np.maximum(1 - gaps, 0) / np.maximum(gaps, 1e-9)
            moved = np.clip(moved + 0.4 * (offsets * pushes[:, :, None]).sum(axis=1), low, high)
        return moved * self.footprint
