"""The edges of a graph of networkx or igraph, and the attribute that holds their weights."""

from typing import Any

import numpy as np

from ..stages.arrays import Labels
from ..support.phrases import listing

WEIGHT_WORDS = ("weight", "weights", "value")


def weighted_edges(graph: Any) -> tuple[Labels, list[Any], list[str]]:
    """A row with the two ends of each edge, the weights, and a note on where these come from."""
    if hasattr(graph, "nodes"):
        place = {node: i for i, node in enumerate(graph.nodes)}
        edges = [((place[u], place[v]), data) for u, v, data in graph.edges(data=True)]
    else:
        edges = [(edge.tuple, edge.attributes()) for edge in graph.es]
    defaults = getattr(graph, "graph", {}).get("edge_default") or {}  # from GraphML or GEXF
    examples = {key: x for _, data in edges for key, x in data.items() if x is not None} | defaults
    usable = [key for key, x in examples.items() if _could_be_weight(str(key).lower(), x)]
    named = [key for word in WEIGHT_WORDS for key in usable if str(key).lower() == word]
    key = "weight" if "weight" in named or not named else named[0]
    usual, notes = defaults.get(key, 1), []
    if named and (key != "weight" or not all(key in data for _, data in edges)):
        notes = [f"The weights come from {key!r}, and are {usual} where an edge has none."]
    elif usable and not named:
        notes = [
            f"Every edge has the weight 1. Left out: {listing(usable, repr)}. To use such an "
            "attribute, name it 'weight'."
        ]
    ends = np.array([pair for pair, _ in edges], dtype=np.intp).reshape(-1, 2)
    return ends, [data.get(key, usual) for _, data in edges], notes


def _could_be_weight(key: str, example: Any) -> bool:
    """Text under the name "weight" counts too, so that it gives an error."""
    try:
        float(example)
    except (TypeError, ValueError):
        return key == "weight"
    return key not in ("id", "key", "label", "networkx_key")
