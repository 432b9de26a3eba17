"""Score a run against true labels."""

import argparse
import sys
from collections.abc import Hashable, Mapping
from typing import Any

from ..files import read_labels
from ..files.labels import is_label
from ..files.names import Name
from ..support.phrases import count
from ..theory.agreement import adjusted_rand_index, matched_accuracy, normalized_mutual_information
from ..trace import Trace
from .messages import say


def read_truth(args: argparse.Namespace, data: Any) -> Mapping[Any, Name] | None:
    """The true label of each name, from --truth or from the points' own --label-column."""
    if args.truth:
        encoding = args.encoding or "utf-8-sig"
        return read_labels(args.truth, data, column=args.truth_column, encoding=encoding)
    if args.truth_column:
        raise ValueError(
            "--truth-column picks a column of the --truth file. "
            "For labels in the same file as the points, use --label-column."
        )
    if args.label_column:
        pairs = zip(data.names, data.labels, strict=True)
        return {name: label for name, label in pairs if is_label(label)}
    return None


def report_agreement(truth: Mapping[Hashable, Name], trace: Trace) -> None:
    """Print the scores on stderr, which leaves stdout to the CSV or the explanation."""
    rows = [row for row, name in enumerate(trace.names) if name in truth]
    if not rows:
        raise ValueError("none of the nodes that were clustered has a true label. Label some.")
    if unlabelled := len(trace.names) - len(rows):
        say("warning", f"The scores leave out the nodes with no true label: {unlabelled:,}.")
    true, found = [str(truth[trace.names[row]]) for row in rows], trace.labels[rows]
    print(
        f"Against the true labels of {count(len(rows), 'node')}: "
        f"adjusted Rand index {round(adjusted_rand_index(true, found), 3) + 0.0:.3f}, "
        f"normalized mutual information {normalized_mutual_information(true, found):.3f}, "
        f"matched accuracy {matched_accuracy(true, found):.3f}",
        file=sys.stderr,
    )
