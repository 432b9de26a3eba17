"""The tree of a recursive cut, and the score of the whole graph as its parts are split."""

from typing import NamedTuple

from .arrays import Labels, Number


class Part(NamedTuple):
    """Some nodes, with their cut weight and their volume in the whole graph."""

    nodes: Labels
    leaving: Number  # W(A, rest)
    volume: Number


class Tree(NamedTuple):
    """Part 0 is the whole graph. Split i, from 0, cuts part parents[i] into 2i + 1 and 2i + 2."""

    parts: list[Part]
    parents: list[int]
    scores: list[Number]  # of the whole graph, after each split
    objective: str  # "ratio_cut", "ncut" or "modularity"

    def leaves(self, splits: int | None = None) -> list[int]:
        """The parts after the first `splits` splits (by default all), ordered by first node."""
        done = self.parents[:splits]
        unsplit = set(range(2 * len(done) + 1)).difference(done)
        return sorted(unsplit, key=lambda part: self.parts[part].nodes[0])

    def term(self, part: Part) -> Number:
        """What one part adds to the score. 0/0 counts as 0."""
        if self.objective == "ratio_cut":
            return part.leaving / len(part.nodes)
        if self.objective == "ncut":
            return part.leaving / (part.volume or 1)
        volume = self.parts[0].volume or 1
        return (part.volume - part.leaving) / volume - (part.volume / volume) ** 2
