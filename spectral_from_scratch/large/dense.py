"""The stages of a dense run of over 400 nodes: the plain ones, with a quicker k-means.

Such a run usually has a large k, and then k-means takes longer than the eigensolver.
"""

from ..stages import *  # noqa: F403
from .k_means.many_clusters import kmeans as kmeans  # type: ignore[assignment]
