"""The run that `explain` and `cluster` share, from the flags to a trace."""

import argparse
import inspect
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from ..apps.images import Segmentation, segment_image
from ..apps.kernel import kernel_kmeans
from ..apps.recursive import recursive_cut
from ..apps.recursive_result import RecursiveCut
from ..apps.stability import Stability, stability
from ..examples.worked import WorkedExample
from ..files import read_labels
from ..run.api import cluster_distances, cluster_graph, cluster_points
from ..stages.similarity import symmetrize
from ..support.warning import SpectralWarning
from ..trace import Trace
from . import flags
from .messages import say
from .sources import Source, load
from .truth import read_truth, report_agreement


class Job(NamedTuple):
    source: Source
    trace: Trace
    segmentation: Segmentation | None = None
    stability: Stability | None = None
    recursion: RecursiveCut | None = None  # its `scores` are then the trace


def run_job(args: argparse.Namespace, *, prints_explanation: bool = False) -> Job:
    """Read, cluster, and say on stderr what was left out and what is in doubt.

    A whole explanation begins with the reader's notes, so stderr does not repeat them beside it.
    """
    if args.stability and args.recursive:
        raise ValueError("--stability repeats one run. Leave out --recursive or --stability.")
    source = load(args)
    truth = read_truth(args, source.data)
    if args.largest_component:
        source = source._replace(data=source.data.largest_component())
    held_back = getattr(source.data, "notes", ())
    if not prints_explanation:
        _note(args, held_back)
        held_back = ()

    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SpectralWarning)
            job = _cluster(source, args)
        if "file_notes" in (job.recursion or job.trace).settings:
            held_back = ()
    finally:
        _note(args, held_back)  # they may well explain an error
    doubts = dict.fromkeys(str(warning.message) for warning in caught)
    notes = (job.recursion or job.trace).notes
    _note(args, [*_choices(job), *(note for note in notes if note not in doubts)])
    for doubt in doubts:
        say("warning", doubt)
    if truth is not None:
        report_agreement(truth, job.trace)
    if args.stability:
        found = stability(job.trace, seed=job.trace.settings["seed"])
        print(found.to_text(), end="", file=sys.stderr)
        job = job._replace(stability=found)
    return job


def _cluster(source: Source, args: argparse.Namespace) -> Job:
    kind, data, example = source
    options = flags.given(args, flags.METHOD)
    if kind == "kernel":
        return Job(source, _kernel_kmeans(data, args, options))
    options["progress"] = sys.stderr.isatty() if args.progress is None else args.progress
    if example and args.recursive:
        return _recursive(source, data, example.k if args.k is None else args.k, options)
    if example:
        return Job(source, cluster_graph(data, **(_recipe(example, args) | options)))
    if kind == "image":
        segmentation = segment_image(data, args.k, **options, **flags.given(args, flags.PIXELS))
        return Job(source, segmentation.trace, segmentation)
    function: Callable[..., Trace] = cluster_graph
    if kind == "points":
        function = cluster_points
        options |= flags.given(args, flags.NEIGHBORS | flags.COORDINATES)
    elif kind == "distances":
        function = cluster_distances
        options |= flags.given(args, flags.NEIGHBORS)
        if args.graph != "knn":
            options.pop("symmetrize", None)
    if args.symmetrize and kind != "points":
        data = replace(data, W=symmetrize(data.W, args.symmetrize))
    if args.recursive:
        return _recursive(source, data, args.k, options)
    return Job(source, function(data, args.k, **options))


def _kernel_kmeans(data: Any, args: argparse.Namespace, options: dict[str, Any]) -> Trace:
    unused = options.keys() - {"init", "n_init", "max_iter", "seed"}
    if unused or args.progress:
        flag = flags.FLAG_OF[min(unused)] if unused else "--progress"
        raise ValueError(f"{flag} does not apply to kernel k-means. Leave it out.")
    if args.weights:
        options["weights"] = read_labels(args.weights, data, encoding=args.encoding or "utf-8-sig")
    return kernel_kmeans(data, args.k, **options)


def _recursive(source: Source, data: object, k: int | str, options: dict[str, Any]) -> Job:
    for name in sorted(options.keys() - inspect.signature(recursive_cut).parameters.keys()):
        raise ValueError(f"{flags.FLAG_OF[name]} does not apply to --recursive. Leave it out.")
    recursion = recursive_cut(data, k, **options)
    return Job(source, recursion.scores, recursion=recursion)


def _recipe(example: WorkedExample, args: argparse.Namespace) -> dict[str, Any]:
    """The example's own options, less those that cannot go with the user's."""
    recipe = {"k": example.k, **example.options}
    if args.k not in (None, example.k):
        recipe |= {"k": args.k, "assign": "kmeans", "init": "k-means++"}
    if args.assign or args.n_init or args.seed is not None:
        recipe.pop("init", None)
    return recipe


def _choices(job: Job) -> Iterable[str]:
    if job.segmentation and job.segmentation.shape != job.segmentation.labels.shape:
        (height, width), (rows, columns) = job.segmentation.labels.shape, job.segmentation.shape
        yield (
            f"The picture has {width} x {height} pixels, and was clustered at {columns} x {rows}. "
            "For finer borders, use a larger `max_pixels`."
        )
    if job.recursion and job.recursion.settings["k"] == "auto":
        yield f"Chose k = {job.recursion.k}: no part's split would raise the modularity."
    if (suggestion := job.trace.get("k_suggestion")) is not None:
        reason = f" {suggestion.reason}" if suggestion.confident else ""  # else a warning has it
        yield f"Chose k = {job.trace.k}.{reason}"
    if "candidates" in job.trace:
        yield f"Chose the method {job.trace.settings['method']}. `explain` shows the candidates."


def _note(args: argparse.Namespace, notes: Iterable[str]) -> None:
    for note in () if args.quiet else notes:
        say("note", note)
