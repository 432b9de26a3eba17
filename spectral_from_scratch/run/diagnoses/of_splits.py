"""Reasons to doubt a recursive cut. The remedies of a two-way run, such as k=3, do not suit it."""

import numpy as np

from ...auto.symptoms import are_tiny
from ...stages.splits import Tree
from ...support.phrases import count, listing
from ...support.types import Settings
from .checked_run import Finding

# By the names of the checks of a two-way run.
NOT_UNIQUE = ("repeated_eigenvalue", "too_many_components")


def diagnose_splits(tree: Tree, by_split: list[list[Finding]], settings: Settings) -> list[Finding]:
    findings = [
        _too_few(tree, settings),
        *_passed_on(by_split),
        _losses(tree, settings),
        _tiny(tree, settings),
        _not_unique(by_split),
    ]
    return [finding for finding in findings if finding]


def _splits(numbers: list[int]) -> str:
    return ("split " if len(numbers) == 1 else "splits ") + listing(numbers)


def _too_few(tree: Tree, settings: Settings) -> Finding | None:
    made, least = len(tree.parents) + 1, settings["min_size"] or 1
    if settings["k"] in ("auto", made):
        return None
    if least > 1:
        why, other = f"none has the {2 * least:,} nodes that two parts need", "a smaller `min_size`"
    else:
        why = "none has a modularity matrix with a positive eigenvalue"
        other = 'assign="sweep", which splits even if the modularity falls'
    return Finding(
        f"The splits ran out at {count(made, 'part')}, short of the {settings['k']} asked for: "
        f"{why}. Use k={made}, or {other}."
    )


def _passed_on(by_split: list[list[Finding]]) -> list[Finding]:
    """The first finding of each kind."""
    first: dict[str, Finding] = {}
    for number, findings in enumerate(by_split, start=1):
        for finding in findings:
            if finding.check == "distances_as_weights" and number == 1:
                first[finding.check] = finding
            elif finding.check == "unconverged_solver":
                first.setdefault(finding.check, Finding(f"In split {number}: {finding.text}"))
            elif finding.check == "localized_eigenvectors" and finding.doubtful:
                found = f"In split {number} the eigenvectors are near 0 except at a few nodes."
                first.setdefault(finding.check, Finding(f'{found} Compare with method="ncut".'))
    return list(first.values())


def _losses(tree: Tree, settings: Settings) -> Finding | None:
    """Warn if a split lowered the modularity, unless equal parts were asked for."""
    if tree.objective != "modularity" or settings["assign"] == "median":
        return None
    losing = np.flatnonzero(np.diff(np.array([0, *tree.scores], dtype=float)) < -1e-12) + 1
    if not len(losing):
        return None
    return Finding(
        f"The modularity fell in {_splits(losing.tolist())}. "
        'Use k="auto", which stops when no split gains.'
    )


def _tiny(tree: Tree, settings: Settings) -> Finding | None:
    """Warn of tiny clusters, unless k is "auto" or `min_size` has allowed them."""
    sizes = np.array([len(tree.parts[leaf].nodes) for leaf in tree.leaves()])
    tiny = np.flatnonzero(are_tiny(sizes))
    if not len(tiny) or settings["min_size"] or settings["k"] == "auto":
        return None
    which = "Cluster {} is" if len(tiny) == 1 else "Clusters {} are"
    with_sweep = "" if settings["assign"] == "sweep" else 'assign="sweep" and '
    return Finding(
        f"{which.format(listing(tiny.tolist()))} tiny: {sizes[tiny].sum()} of {sizes.sum():,} "
        "nodes. Splits spent on a few nodes can hide the real division. "
        f"Use {with_sweep}min_size={max(sizes.sum() // len(sizes) // 4, 2)}."
    )


def _not_unique(by_split: list[list[Finding]]) -> Finding | None:
    """Note a repeated eigenvalue. It is no warning, as a square grid has many equally good cuts."""
    numbers = [
        number
        for number, findings in enumerate(by_split, start=1)
        if any(finding.check in NOT_UNIQUE for finding in findings)
    ]
    if not numbers:
        return None
    return Finding(
        f"In {_splits(numbers)} an eigenvalue is repeated, as in a square mesh or a part in many "
        "pieces, so another solver may cut there in another way.",
        doubtful=False,
    )
