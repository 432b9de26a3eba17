"""The objects of other libraries as input."""

import numpy as np
import pytest
from oracles import nx, pd, scipy

import spectral_from_scratch as sfs


def test_networkx_names_weights_loops_and_parallel_edges():
    G = nx.MultiGraph([("b", "a"), ("b", "a"), ("a", "a")])
    G.add_edge("a", ("c", 1), weight=5)
    trace = sfs.cluster_graph(G, 1)
    assert trace.names == ("b", "a", ("c", 1))
    assert trace.W.tolist() == [[0, 2, 0], [2, 1, 5], [0, 5, 0]]


def test_a_frame_of_weights_is_matched_by_name():
    W = sfs.examples.seven_node()
    frame = pd.DataFrame(W, index=list("abcdefg"), columns=list("abcdefg"))
    trace = sfs.cluster_graph(frame[list("gfedcba")], 3)
    assert trace.names == tuple("abcdefg") and (trace.W == W).all()


def test_a_frame_of_points():
    frame = pd.DataFrame({"who": list("abcdef"), "W": pd.array([0, 1, 2, 10, 11, 12], "Int64")})
    assert sfs.cluster_points(frame.set_index("who"), 2).names == tuple("abcdef")
    with pytest.raises(ValueError, match="Column 'who'.*set_index"):
        sfs.cluster_points(frame, 2)
    frame.loc[4, "W"] = pd.NA
    with pytest.raises(ValueError, match="row 4, column 0"):
        sfs.cluster_points(frame["W"], 2)


@pytest.mark.parametrize("form", ["networkx", "csr", "coo", "lil"])
def test_large_graphs_stay_sparse(form):
    G = nx.barbell_graph(5, 0)
    G.add_edges_from((i, i % 10) for i in range(10, 30_000))  # too many nodes to write out
    W = G if form == "networkx" else nx.to_scipy_sparse_array(G, format=form, dtype=np.uint8)
    trace = sfs.cluster_graph(W, 2)
    assert trace.cut == sfs.cut(trace.W, trace.labels) == 1
    assert len(sfs.largest_component(W)) == 30_000


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (0, r"W\[8, 7\] = 1.0"),
        (2, r"W\[7, 8\] = 2.0"),
        (-1, r"W\[7, 8\] = -1"),
        (np.nan, "row 7, col"),
    ],
)
def test_bad_entries_of_a_large_sparse_matrix_are_named(entry, message):
    W = sfs.examples.path_graph(500) * 1.0
    W[7, 8] = entry
    with pytest.raises(ValueError, match=message):
        sfs.cluster_graph(scipy.sparse.csr_array(W), 2)
