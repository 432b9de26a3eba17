"""k-means for many rows. Begin with lloyd.py."""

from .lloyd import kmeans

__all__ = ["kmeans"]
