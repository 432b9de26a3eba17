"""The steps that say how good a partition is."""

import numpy as np

from .. import stages
from ..large.sparse import Weights
from ..stages.arrays import Labels, as_floats
from ..stages.cuts import add_terms
from ..stages.indicators import indicator_products
from ..stages.modularity_method import modularity_gain
from ..support.types import Steps
from .result import Result


def add_scores(result: Result) -> Result:
    """The same run, with the scores of its labels as further steps."""
    steps = dict(result.steps)
    steps |= score_steps(steps["W"], result.node_labels(), result.settings["convention"])
    if "whole_degrees" in steps:  # W is one part of a graph that recursive_cut splits by modularity
        volumes = steps["H"].T @ steps["whole_degrees"]
        steps["gain"] = modularity_gain(steps["HtLH"].diagonal(), volumes, steps["whole_volume"])
    return result._replace(steps=steps)


def score_steps(W: Weights, labels: Labels, convention: str) -> Steps:
    """The indicator matrix H, its products, and the scores that are read from them."""
    H = stages.indicator_matrix(labels)  # (n, k)
    products = indicator_products(W, H)
    sizes = products.HtH.diagonal()
    terms = products.HtLH.diagonal() / sizes
    # HtWH is the graph with each cluster shrunk to one node. It has the same cuts and volumes.
    shrunk = products.HtWH, np.arange(len(sizes))
    return {
        "H": H,
        **products._asdict(),
        "H_scaled": H / np.sqrt(as_floats(sizes)),
        "cut": stages.cut(*shrunk),
        "ratio_cut_terms": terms,
        "ratio_cut": add_terms(terms, convention),
        "ncut": stages.ncut(*shrunk, convention=convention),
        "conductance": stages.conductance(*shrunk),
        "modularity": stages.modularity(*shrunk),
    }
