"""Measure the peak memory of whole runs against the guard's estimate, and print Markdown.

    python tests/benchmarks/wide_memory.py           # everything
    python tests/benchmarks/wide_memory.py tf-idf    # the rows whose title holds one of these

Needs the `benchmark` extra. The peak is tracemalloc's, and leaves out the caller's own X.
"""

import sys
import tracemalloc
import warnings
from functools import partial
from unittest import mock

import numpy as np
import scipy.sparse
from speed import header, row
from wide_workloads import TOPICS, documents, embeddings

import spectral_from_scratch as sfs
from spectral_from_scratch.support import limits


def texts(n, d, words=150):
    return documents(n, d, words)[0]


def dense(n, d):
    return embeddings(n, d)[0]


def barely_common():
    """The worst case: the dense block takes every entry, and is mostly zeros."""
    X = scipy.sparse.random(4_000, 2_000, 0.14, "csr", random_state=0)
    return spread_out(X, 4)


def with_a_copy(X):
    """The default graph merges equal rows, and then holds the points twice."""
    return X[np.r_[0, : X.shape[0] - 1]]


def spread_out(X, factor):
    return scipy.sparse.csr_matrix(
        (X.data, X.indices * factor, X.indptr), (X.shape[0], X.shape[1] * factor)
    )


def points(**options):
    return partial(sfs.cluster_points, k=TOPICS, **options)


COSINE, KMEANS = points(metric="cosine"), partial(sfs.kmeans, k=TOPICS, n_init=2)
CASES = [
    ("tf-idf, 6,000 x 50,000", lambda: texts(6_000, 50_000), points()),
    ("tf-idf, the same, cosine, a row twice", lambda: with_a_copy(texts(6_000, 50_000)), COSINE),
    ("tf-idf, the same, 5 million columns", lambda: spread_out(texts(6_000, 50_000), 100), COSINE),
    ("tf-idf of long texts, 3,000 x 30,000", lambda: texts(3_000, 30_000, 1_500), COSINE),
    ("tf-idf of short texts, 15,000 x 20,000", lambda: texts(15_000, 20_000, 10), COSINE),
    (
        "tf-idf, 1,000 x 20,000, standardized",
        lambda: texts(1_000, 20_000),
        points(standardize=True),
    ),
    (
        "tf-idf, the same, cosine, a row twice",
        lambda: with_a_copy(texts(1_000, 20_000)),
        points(standardize=True, metric="cosine"),
    ),
    ("tf-idf, 6,000 x 50,000, kmeans", lambda: texts(6_000, 50_000), KMEANS),
    ("4,000 x 8,000, a quarter of the columns 14% full", barely_common, points()),
    ("dense, 2,000 x 4,096", lambda: dense(2_000, 4_096), points()),
    ("dense, the same, cosine, a row twice", lambda: with_a_copy(dense(2_000, 4_096)), COSINE),
    ("dense, the same, standardized", lambda: dense(2_000, 4_096), points(standardize=True)),
    ("dense, the same, Gaussian graph", lambda: dense(2_000, 4_096), points(graph="gaussian")),
    ("dense, the same, kmeans", lambda: dense(2_000, 4_096), KMEANS),
    ("dense, 10,000 x 500", lambda: dense(10_000, 500), points()),
    ("dense, 10,000 x 500, cosine, a row twice", lambda: with_a_copy(dense(10_000, 500)), COSINE),
    ("dense, 15,000 x 100", lambda: dense(15_000, 100), points()),
    ("dense, 15,000 x 100, cosine, a row twice", lambda: with_a_copy(dense(15_000, 100)), COSINE),
    ("dense, 100,000 x 2", lambda: dense(100_000, 3)[:, :2], points()),
]


def measure(run, X):
    """The peak, and the largest amount that the guard was asked for."""
    with mock.patch.object(limits, "require_memory", wraps=limits.require_memory) as guard:
        tracemalloc.start()
        run(X)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak, max(call.args[0] for call in guard.call_args_list)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    COSINE(texts(500, 20_000))  # pays for lazy imports
    header("Run", "Peak, MB", "Estimate, MB", "Peak over estimate")
    for title, make, run in CASES:
        if any(word in title for word in sys.argv[1:] or [""]):
            peak, estimate = measure(run, make())
            row(title, f"{peak / 1e6:.0f}", f"{estimate / 1e6:.0f}", f"{peak / estimate:.2f}")
