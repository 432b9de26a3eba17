"""What the reruns of sfs.stability found."""

from collections.abc import Sequence

import numpy as np

from ...stages.arrays import Vector
from ...support.phrases import count
from ..digits import fixed
from ..document import Block, Section, Table
from .tables import Axis, table_of_lines
from .view import View

MOST_ROWS = 10
CAVEAT = (
    "A stable result can still be wrong: a method may make the same mistake every time. "
    "And one in doubt may be right for most nodes. So look at the clusters as well."
)


def stability_sections(
    view: View, verdict: str, scores: Sequence[float], left_out: Sequence[int], by_node: Vector
) -> list[Section]:
    of_edges = view.setting("source") == "graph"
    what = "edges left out" if of_edges else "points left out"
    but = ", but none whose loss would break the graph apart" if of_edges else ""
    done = (
        f"We clustered the data again {count(len(scores), 'time')} by the same method, each time "
        f"with a tenth of the {what}{but}. The adjusted Rand index compares the new labels with "
        "the trace's: it is 1 for the same clusters, and near 0 for unrelated ones. The score is "
        "its mean."
    )
    cells = [[f"{out:,}", fixed(score, 3)] for out, score in zip(left_out, scores, strict=True)]
    columns = [what, "adjusted Rand index"]
    table = Table(columns, [str(run + 1) for run in range(len(cells))], cells, corner="rerun")
    return [
        Section("", "", [verdict, CAVEAT]),
        Section("The reruns", "", [done, table]),
        Section("Nodes that change sides", "", [_unstable_nodes(view, by_node)]),
    ]


def _unstable_nodes(view: View, by_node: Vector) -> Block:
    rows = np.argsort(by_node, kind="stable")[: np.count_nonzero(by_node < 1)]
    if not len(rows):
        return "None did."
    return table_of_lines(
        Axis(rows[:MOST_ROWS].tolist(), view.row_name, len(rows)),
        ["cluster", "stayed in it"],
        lambda row: [str(view.steps["labels"][row]), f"{by_node[row]:.0%}"],
        caption=f"{count(len(rows), 'node', of=len(by_node))} changed sides at least once:",
        corner="node",
    )
