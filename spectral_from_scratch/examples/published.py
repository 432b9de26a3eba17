"""The worked examples' numbers as they were published. `verify` compares ours with them."""

from fractions import Fraction

from ..support.types import Steps

FIVE_NODE: Steps = {
    "W": [
        [0, 0, 0, 1, 1],
        [0, 0, 1, 1, 1],
        [0, 1, 0, 0, 0],
        [1, 1, 0, 0, 0],
        [1, 1, 0, 0, 0],
    ],
    "degrees": [2, 3, 1, 2, 2],
    "L": [
        [2, 0, 0, -1, -1],
        [0, 3, -1, -1, -1],
        [0, -1, 1, 0, 0],
        [-1, -1, 0, 2, 0],
        [-1, -1, 0, 0, 2],
    ],
}

SEVEN_NODE: Steps = {
    "W": [
        [0, 1, 0, 0, 1, 0, 0],
        [1, 0, 1, 1, 0, 0, 1],
        [0, 1, 0, 1, 0, 0, 0],
        [0, 1, 1, 0, 0, 1, 0],
        [1, 0, 0, 0, 0, 1, 0],
        [0, 0, 0, 1, 1, 0, 1],
        [0, 1, 0, 0, 0, 1, 0],
    ],
    "degrees": [2, 4, 2, 3, 2, 3, 2],
    "L": [
        [2, -1, 0, 0, -1, 0, 0],
        [-1, 4, -1, -1, 0, 0, -1],
        [0, -1, 2, -1, 0, 0, 0],
        [0, -1, -1, 3, 0, -1, 0],
        [-1, 0, 0, 0, 2, -1, 0],
        [0, 0, 0, -1, -1, 3, -1],
        [0, -1, 0, 0, 0, -1, 2],
    ],
    "trial_labels": [0, 0, 2, 2, 1, 1, 1],
    "H": [
        [1, 0, 0],
        [1, 0, 0],
        [0, 0, 1],
        [0, 0, 1],
        [0, 1, 0],
        [0, 1, 0],
        [0, 1, 0],
    ],
    "HtD": [
        [2, 4, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 2, 3, 2],
        [0, 0, 2, 3, 0, 0, 0],
    ],
    "HtDH": [[6, 0, 0], [0, 7, 0], [0, 0, 5]],
    "HtWH": [[2, 2, 2], [2, 4, 1], [2, 1, 2]],
    "HtLH": [[4, -2, -2], [-2, 3, -1], [-2, -1, 3]],
    "HtH": [[2, 0, 0], [0, 3, 0], [0, 0, 2]],
    "ratio_cut_terms": [2, 1, Fraction(3, 2)],
    "U": [
        [0.37796447, -0.45244521, -0.41243936],
        [0.37796447, 0.17351892, -0.08541899],
        [0.37796447, 0.54280925, -0.41243936],
        [0.37796447, 0.32598548, -0.08541899],
        [0.37796447, -0.58986844, -0.08541899],
        [0.37796447, -0.09036404, 0.37705765],
        [0.37796447, 0.09036404, 0.70407803],
    ],
    "labels": [2, 0, 0, 0, 2, 1, 1],
}

# Leskovec, Rajaraman and Ullman, Mining of Massive Datasets, Example 10.19.
SIX_NODE: Steps = {
    "edges": [(1, 2), (1, 3), (1, 4), (2, 3), (3, 6), (4, 5), (4, 6), (5, 6)],  # nodes from 1
    "eigenvalues": [0, 1, 3, 3, 4, 5],
    "fiedler_unscaled": [1, 2, 1, -1, -2, -1],
    "labels": [0, 0, 0, 1, 1, 1],
}


def cockroach_ratio_cuts(m: int) -> dict[str, Fraction]:
    """RatioCut of three splits of cockroach(m).

    Von Luxburg, A Tutorial on Spectral Clustering (2007), section 5.4; the third is from
    the author's errata.
    """
    return {
        "horizontal": Fraction(1),
        "vertical": Fraction(2, m),
        "one antenna": Fraction(4, 3 * m),
    }
