"""What once depended on the size, the integer type or the route by which the data came."""

import inspect
import pickle

import numpy as np
import pytest
from oracles import nx, scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.stages.arrays import pair_keys
from spectral_from_scratch.support.limits import AUTO_DENSE_NODES

either_size = pytest.mark.parametrize("n", [AUTO_DENSE_NODES, AUTO_DENSE_NODES + 1])


@either_size
@pytest.mark.parametrize("step", [1, -1])
def test_components_ignore_directions(n, step):
    G = nx.empty_graph(n, nx.DiGraph)
    nx.add_path(G, range(n)[::step])
    for W in (G, nx.to_scipy_sparse_array(G), nx.to_numpy_array(G)):
        assert not sfs.connected_components(W).any() and len(sfs.largest_component(W)) == n


@either_size
def test_a_directed_graph_has_the_scores_and_the_laplacian_of_its_matrix(n):
    G, labels = nx.gnm_random_graph(n, 4 * n, seed=0, directed=True), np.arange(n) % 3
    W = nx.to_numpy_array(G)
    for score in (sfs.cut, sfs.ratio_cut, sfs.ncut, sfs.conductance, sfs.modularity):
        assert score(G, labels) == pytest.approx(score(W, labels))
    assert (sfs.laplacian(G) == np.diag(W.sum(axis=1)) - W).all()


@either_size
@pytest.mark.parametrize(("how", "weight"), [("mean", 3), ("or", 5)])
def test_the_remedy_for_a_directed_graph_keeps_its_weights(n, how, weight):
    G = nx.path_graph(n, nx.DiGraph)
    G.add_weighted_edges_from([(0, 1, 5), (1, 0, 1)])
    with pytest.raises(ValueError, match=rf'symmetrize\(W, "{how}"\)'):
        sfs.cluster_graph(G, 1)
    assert sfs.cluster_graph(sfs.symmetrize(G, how), 1, names=G).W[0, 1] == weight


@either_size
def test_entries_stored_at_one_place_add_up_past_their_type(n):
    entries = np.array([200, 100, 200, 100], np.uint8)
    W = scipy.sparse.coo_matrix((entries, ([0, 0, 1, 1], [1, 1, 0, 0])), shape=(n, n))
    labels = np.arange(n) > 0
    assert (
        sfs.cut(W, labels) == sfs.score_partition(W, labels).cut == -sfs.laplacian(W)[0, 1] == 300
    )


@pytest.mark.parametrize("stage", [sfs.laplacian, sfs.degree_matrix, sfs.connected_components])
def test_a_column_is_not_broadcast_into_a_square(stage):
    with pytest.raises(ValueError, match=r"shape is \(3, 1\)"):
        stage([[0], [1], [2]])


def test_a_stage_behind_the_door_still_shows_its_definition():
    assert inspect.getsource(sfs.laplacian).rstrip().endswith("return degree_matrix(W) - W")
    assert pickle.loads(pickle.dumps(sfs.laplacian)) is sfs.laplacian


@pytest.mark.parametrize("n", [60, AUTO_DENSE_NODES + 1])
def test_distances_to_the_neighbors_alone_get_a_remedy_that_works(n):
    X, truth = sfs.examples.blobs(n, 0.3, k=3)
    listed = pytest.importorskip("sklearn.neighbors").kneighbors_graph(X, 10, mode="distance")
    for distances in (listed, listed.toarray()):
        with pytest.raises(ValueError, match=r'symmetrize\(distances > 0, "mean"\)'):
            sfs.cluster_distances(distances, 3)
        trace = sfs.cluster_graph(sfs.symmetrize(distances > 0, "mean"), 3)
        assert sfs.adjusted_rand_index(truth, trace) == 1
    with pytest.warns(sfs.SpectralWarning) as caught:
        trace = sfs.cluster_distances(sfs.symmetrize(listed, "or"), 3)
    assert len(trace.W) == n and "The distance is 0 for" in str(caught[0].message)


def test_weights_given_as_points_are_diagnosed():
    with pytest.warns(sfs.SpectralWarning, match="use cluster_graph"):
        sfs.cluster_points(sfs.gaussian_graph(sfs.pairwise_distances([0, 1, 3, 9, 10, 12]), 3), 2)


def test_the_notes_of_a_reader_are_explained(tmp_path):
    path = tmp_path / "points.csv"
    path.write_text("id,x\n" + "".join(f"{i},{x}\n" for i, x in enumerate([0, 1, 2, 9, 10, 11])))
    points = sfs.read_points(path)
    text = " ".join(sfs.cluster_points(points, 2).to_text().split())
    assert points.notes and all(note in text for note in points.notes)


def test_one_explicit_start_is_recorded_as_one():
    assert sfs.cluster_graph(sfs.examples.seven_node(), 3, init=[1, 5, 0]).settings["n_init"] == 1


@pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
@pytest.mark.parametrize(("k", "other_k"), [(2, 80), (80, 2)])
@pytest.mark.parametrize("source", ["graph", "points", "distances"])
def test_with_k_changes_the_solver_as_a_fresh_call_would(source, k, other_k):
    X = sfs.examples.moons(420)[0]
    distances = sfs.pairwise_distances(np.r_[X, X[:5]])
    data = {"graph": sfs.knn_graph(distances, 9), "points": np.r_[X, X[:5]], "distances": distances}
    cluster = getattr(sfs, f"cluster_{source}")
    first, fresh = (cluster(data[source], each, n_init=1) for each in (k, other_k))
    again = first.with_k(other_k)
    assert again.settings == fresh.settings and list(again) == list(fresh)
    assert again.settings["solver"] != first.settings["solver"]
    assert (again.labels == fresh.labels).all()
    assert cluster(data[source], k, solver="dense").with_k(other_k).settings["solver"] == "dense"


def test_the_keys_of_pairs_have_64_bits_whatever_the_indices_have():
    last = np.array([99_999], np.int32)
    assert pair_keys(last, last, 100_000).tolist() == [10**10 - 1]


def test_a_run_is_the_same_where_the_default_integer_has_32_bits(monkeypatch):
    X = sfs.examples.moons(50_000)[0]  # the square of this count is past 2**31
    expected, arange = sfs.cluster_points(X, 2), np.arange

    def narrow_arange(*arguments, **options):
        values = arange(*arguments, **options)
        return values.astype(np.int32) if values.dtype == int and not options else values

    monkeypatch.setattr(np, "arange", narrow_arange)
    monkeypatch.setattr(np, "intp", np.int32)
    found = sfs.cluster_points(X, 2)
    assert np.array_equal(found.W.edges(), expected.W.edges())
    assert sfs.adjusted_rand_index(expected, found) == 1
    assert sfs.adjusted_rand_index(np.arange(50_000), np.arange(50_000)[::-1] // 2) == 0
    pytest.importorskip("scipy")
    assert sfs.cut(found.W.to_scipy(), found.labels) == pytest.approx(expected.cut)
