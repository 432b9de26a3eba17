"""Score a run against true labels."""

import argparse
import sys
from collections.abc import Mapping
from typing import cast

from ..files import read_labels
from ..files.labels import is_label, warn_if_all_differ
from ..files.names import Name
from ..support.phrases import count
from ..theory.agreement import adjusted_rand_index, matched_accuracy, normalized_mutual_information
from ..trace import Trace
from .messages import say
from .sources import Source


def read_truth(args: argparse.Namespace, source: Source) -> Mapping[Name, Name] | None:
    """The true label of each name, from --truth or from the points' own --label-column."""
    if args.truth:
        encoding = args.encoding or "utf-8-sig"
        return read_labels(args.truth, source.data, column=args.truth_column, encoding=encoding)
    if args.truth_column:
        raise ValueError(
            "--truth-column picks a column of the --truth file. "
            "For labels in the same file as the points, use --label-column."
        )
    if args.label_column:
        pairs = zip(source.data.names, source.data.labels, strict=True)
        truth = {name: label for name, label in pairs if is_label(label)}
        warn_if_all_differ(truth.values(), "`label_column`")
        return truth
    return None


def report_agreement(truth: Mapping[Name, Name], trace: Trace) -> None:
    """Print the scores on stderr, which leaves stdout to the CSV or the explanation."""
    names = cast(tuple[Name, ...], trace.names)
    known = {row: truth[name] for row, name in enumerate(names) if name in truth}
    if not known:
        raise ValueError("none of the nodes that were clustered has a true label. Label some.")
    if unlabelled := len(trace.names) - len(known):
        say("warning", f"The scores leave out the nodes with no true label: {unlabelled:,}.")
    true, found = [str(label) for label in known.values()], trace.labels[list(known)]
    print(
        f"Against the true labels of {count(len(known), 'node')}: "
        f"adjusted Rand index {round(adjusted_rand_index(true, found), 3) + 0.0:.3f}, "
        f"normalized mutual information {normalized_mutual_information(true, found):.3f}, "
        f"matched accuracy {matched_accuracy(true, found):.3f}",
        file=sys.stderr,
    )
