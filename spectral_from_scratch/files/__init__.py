"""Read points, graphs, labels and pictures from files, and write tables of results."""

from .images import read_image
from .labels import read_labels
from .readers import read_graph, read_points

__all__ = ["read_graph", "read_image", "read_labels", "read_points"]
