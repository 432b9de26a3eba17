"""From a finished graph through the pipeline to its scores, with no checks and no diagnoses."""

from functools import partial
from typing import Any

import numpy as np

from .. import pipeline
from ..auto.scales import default_tau
from ..large.sparse import Weights
from ..methods import METHODS, Method
from ..pipeline import Value
from ..stages import Stages, cuts
from ..stages.arrays import Labels, Matrix, as_floats
from ..stages.indicators import indicator_matrix, indicator_products
from ..stages.modularity_method import modularity_gain
from ..support import limits
from ..support.progress import Report, reporter
from ..support.types import Settings, Steps
from ..trace import Deferred
from ..tracer import Tracer
from .back_ends import Solved, stages_for
from .options import Options
from .sized import across_components


def cluster(
    graph_steps: Steps, options: Options, report: Report, solved: Solved | None = None
) -> tuple[Steps, Settings]:
    """Every step of a run, and the settings that it decided."""
    tracer, method, tau = _begin(graph_steps, options)
    W = tracer.steps["W"]

    def record(name: str, value: Value) -> Value:
        if name == "embedding":
            report("assigning the nodes to clusters")
        return tracer.record(name, value)

    short_cuts = len(W) > limits.PLAIN_NODES
    stages = stages_for(options, tau, tracer, report, solved, short_cuts=short_cuts)
    stages = across_components(stages, options, tracer)
    if short_cuts and options.solver == "dense":
        method, stages = _showing_later(method, stages, options)
    labels, labels_from = pipeline.spectral_clustering(
        W,
        options.k,
        method,
        stages,
        record,
        options.drop_first,
        options.assign,
        options.min_size or 1,
    )
    if (first := tracer.steps["eigenvectors"]).shape[1] < len(tracer.steps["eigenvalues"]):
        tracer.record("eigenvectors", _with_the_rest(first, W, options, tau))
    tracer.record("labels", labels[graph_steps.get("node_of_row", slice(None))])
    _record_scores(tracer, labels, options.convention)
    if "whole_degrees" in graph_steps:
        volumes = tracer.steps["H"].T @ graph_steps["whole_degrees"]
        leaving = tracer.steps["HtLH"].diagonal()
        tracer.record("gain", modularity_gain(leaving, volumes, graph_steps["whole_volume"]))
    k = int(tracer.steps.get("k_suggestion", options.k))
    if labels_from == "sign" and not labels.any():  # B has no positive eigenvalue
        k = 1
    dropped = options.drop_first and tracer.steps["U"].shape[1] > 1
    decided: dict[str, object] = {"k": k, "tau": tau, "drop_first": dropped}
    if not isinstance(options.init, str):
        decided["n_init"] = 1
    if isinstance(options.init, np.ndarray):
        decided["init"] = "centers"  # the first round of k-means holds them
    return tracer.steps, decided | {"labels_from": labels_from}


def _showing_later(method: Method, stages: Stages, options: Options) -> tuple[Method, Stages]:
    """The matrices that the pipeline only shows wait for a reader. The one to solve cannot."""
    shown = ["degree_matrix", "random_walk_laplacian"]
    if options.k != "auto":  # that reads the diagonal of L
        shown.append("laplacian")
    later: dict[str, Any] = {name: partial(Deferred, getattr(stages, name)) for name in shown}
    return method._replace(matrix=lambda W, _: method.matrix(W, stages)), stages._replace(**later)


def _with_the_rest(first: Matrix, W: Matrix, options: Options, tau: float | None) -> Deferred:
    """All n eigenvectors, for a reader: those that the run used, and the rest from eigh."""
    method = METHODS[options.method]

    def compute() -> Matrix:
        tracer = Tracer()
        stages = stages_for(options, tau, tracer, reporter(False))
        pipeline.embed(tracer.record("W", W), 1, method, stages, tracer.record)
        return np.hstack([first, tracer.steps["eigenvectors"][:, first.shape[1] :]])

    return Deferred(compute)


def to_embedding(graph_steps: Steps, options: Options, report: Report) -> tuple[Steps, Settings]:
    """The same, as far as the embedding, which has a row for each of the caller's."""
    tracer, method, tau = _begin(graph_steps, options)
    stages = stages_for(options, tau, tracer, report)
    W, drop_first = tracer.steps["W"], options.drop_first
    Y = pipeline.embed(W, options.k, method, stages, tracer.record, drop_first)[0]
    return {**tracer.steps, "embedding": Y[graph_steps.get("node_of_row", slice(None))]}, {
        "tau": tau
    }


def embed(W: Matrix, k: int, method: str, tau: float | None = None) -> Steps:
    """The steps of a dense run, as far as the embedding."""
    options = Options("graph", k, method, tau=tau, solver="dense")
    return to_embedding({"W": W}, options, reporter(False))[0]


def _begin(graph_steps: Steps, options: Options) -> tuple[Tracer, Method, float | None]:
    """A tracer that holds the graph, the method's row with these options, and its tau."""
    tracer, tau = Tracer(), options.tau
    for name, value in graph_steps.items():
        tracer.record(name, value)
    method = METHODS[options.method]._replace(
        n_vectors=options.n_vectors, diffusion_time=options.diffusion_time or 0
    )
    if method.matrix_name == "L_tau" and tau is None:
        tau = default_tau(tracer.steps["W"].sum(axis=1))
    return tracer, method, tau


def score(W: Weights, labels: Labels, convention: str, solver: str) -> Steps:
    """The steps that score a partition from elsewhere."""
    tracer = Tracer()
    stages = stages_for(Options("graph", 1, solver=solver), None, tracer, reporter(False))
    tracer.record("degrees", tracer.record("W", W).sum(axis=1))
    tracer.record("D", stages.degree_matrix(W))
    tracer.record("L", stages.laplacian(W))
    _record_scores(tracer, tracer.record("labels", labels), convention)
    return tracer.steps


def _record_scores(tracer: Tracer, labels: Labels, convention: str) -> None:
    H = tracer.record("H", indicator_matrix(labels))  # (n, k)
    products = indicator_products(tracer.steps["W"], H)
    for name, product in products._asdict().items():
        tracer.record(name, product)
    sizes = products.HtH.diagonal()
    tracer.record("H_scaled", H / np.sqrt(as_floats(sizes)))
    # HtWH is the graph with each cluster shrunk to one node. It has the same cuts and volumes.
    shrunk = products.HtWH, np.arange(len(sizes))
    tracer.record("cut", cuts.cut(*shrunk))
    terms = tracer.record("ratio_cut_terms", products.HtLH.diagonal() / sizes)
    tracer.record("ratio_cut", cuts.add_terms(terms, convention))
    tracer.record("ncut", cuts.ncut(*shrunk, convention=convention))
    tracer.record("conductance", cuts.conductance(*shrunk))
    tracer.record("modularity", cuts.modularity(*shrunk))
