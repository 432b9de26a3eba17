"""Sparse points, from any container to the labels and beyond, against their dense form."""

import pickle
import tracemalloc

import numpy as np
import pytest
from matplotlib import pyplot
from wide_rows import rows_of

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.large import clouds
from spectral_from_scratch.large.rows import SparseRows
from spectral_from_scratch.support import limits

sparse = pytest.importorskip("scipy.sparse")
io = pytest.importorskip("scipy.io")
pytestmark = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")
GRAPHS = [
    {},
    {"graph": "knn"},
    {"graph": "knn", "sigma": "local", "epsilon": 4.0},
    {"graph": "epsilon", "epsilon": 0.7},
    {"graph": "gaussian", "sigma": "local"},
]


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(limits, "PLAIN_CELLS", 100)
    monkeypatch.setattr(clouds, "PLAIN_DIFFERENCES", 0)


@pytest.mark.parametrize("graph", GRAPHS, ids=str)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("solver", ["dense", "iterative"])
def test_the_graph_is_that_of_the_plain_distances(graph, metric, solver):
    X = rows_of("counts", empty=metric == "euclidean")
    trace = sfs.cluster_points(sparse.csr_array(X), 3, metric=metric, solver=solver, **graph)
    plain = sfs.cluster_distances(sfs.pairwise_distances(X, metric=metric), 3, **graph)
    assert isinstance(trace.X, SparseRows)
    np.testing.assert_allclose(np.asarray(trace.W), plain.W, atol=1e-9)


@pytest.mark.parametrize("options", [*GRAPHS, {"metric": "cosine"}, {"standardize": True}], ids=str)
def test_fit_and_predict_agree_with_the_dense_form(options):
    X = rows_of("weights", 200, empty="metric" not in options)
    forms = np.asarray, sparse.csr_matrix
    models = [
        sfs.SpectralClustering(3, solver="iterative", **options).fit(f(X[:150])) for f in forms
    ]
    np.testing.assert_array_equal(*(model.labels_ for model in models))
    assert models[0].trace_.notes == models[1].trace_.notes
    assert len({model.predict(f(X[30:])).tobytes() for model in models for f in forms}) == 1
    np.testing.assert_array_equal(models[1].predict(X[100:150]), models[1].labels_[100:])


@pytest.mark.filterwarnings("ignore:Constructing a DIA")
@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
def test_every_container(form):
    X = rows_of("counts").astype(np.uint8)
    given = sparse.coo_matrix(X).asformat(form)
    np.testing.assert_array_equal(sfs.embed_points(given, 2).X.toarray(), X)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_the_answer_does_not_depend_on_how_the_rows_arrive(metric):
    X = np.ceil(rows_of("counts", empty=metric == "euclidean"))
    rows, cols = X.nonzero()
    mixed = np.random.default_rng(0).permutation(2 * len(rows))
    places = np.r_[rows, rows][mixed], np.r_[cols, cols][mixed]
    repeated = sparse.coo_array((np.r_[X[rows, cols] - 1, 0 * rows + 1][mixed], places), X.shape)
    backwards = sparse.csr_array(X[:, ::-1])
    unsorted = sparse.csr_array(
        (backwards.data, X.shape[1] - 1 - backwards.indices, backwards.indptr), X.shape
    )
    narrow = [sparse.csc_matrix(X, dtype=dtype) for dtype in (np.float32, np.int16)]
    expected = sfs.cluster_points(X, 3, metric=metric, solver="iterative")
    for given in (repeated, unsorted, *narrow, np.asfortranarray(X, np.float32)):
        trace = sfs.cluster_points(given, 3, metric=metric, solver="iterative")
        for step in ("X", "neighbors", "W", "labels"):
            np.testing.assert_array_equal(np.asarray(trace[step]), np.asarray(expected[step]))
    assert not unsorted.has_sorted_indices and repeated.nnz == 2 * len(rows)


@pytest.mark.parametrize(("dtype", "fill"), [(float, 0), (bool, False), (float, 1)])
def test_a_frame_of_sparse_columns(dtype, fill):
    pd = pytest.importorskip("pandas")
    X = rows_of("weights").astype(dtype)
    found = sfs.cluster_points(pd.DataFrame(X).astype(pd.SparseDtype(dtype, fill)), 3).X
    assert isinstance(found, np.ndarray if fill else SparseRows)
    np.testing.assert_array_equal(np.asarray(found), X)


def test_repeats_add_up_and_stored_zeros_go():
    values = np.array([200, 200, 0, 1, 2], np.uint8)
    for columns, first in [([5, 5, 1, 9, 3], 400), ([5, 6, 1, 3, 9], 200)]:
        given = sparse.csr_matrix((values, columns, [0, 2, 3, 5]), shape=(3, 200))
        X = sfs.cluster_points(given, 2).X
        assert X[0, 5] == first and X.data.all()
        with pytest.raises(ValueError, match="Row 1 of X is all zeros"):
            sfs.cluster_points(given, 2, metric="cosine")


def test_the_trace_is_a_copy_and_an_array_up_to_the_stated_size(monkeypatch):
    given = sparse.csr_array(rows_of("weights"))
    X, expected = sfs.cluster_points(given, 3).X, given.toarray()
    given.data[:], given.indices[:] = 1, 0
    np.testing.assert_array_equal(X.to_scipy().toarray(), expected)
    monkeypatch.setattr(limits, "PLAIN_CELLS", expected.size)
    assert type(sfs.cluster_points(X, 3).X) is np.ndarray


def test_a_bad_entry_is_named():
    X = rows_of("weights")
    X[70, 250] = np.nan
    for function in (sfs.cluster_points, sfs.kmeans):
        with pytest.raises(ValueError, match="NaN at row 70, column 250"):
            function(sparse.csc_array(X), 3)


@pytest.mark.parametrize("width", [1, 2, 20, 300])
def test_explanations_and_pictures_are_those_of_the_dense_form(width):
    X = rows_of("weights")
    X = X[:, np.argsort(-X.sum(axis=0))[:width]]
    ours, dense = (sfs.cluster_points(each, 3) for each in (sparse.csr_array(X), X))
    assert ours.to_text() == dense.to_text() and ours.to_csv("X") == dense.to_csv("X")
    assert ours.to_html("X") == dense.to_html("X")
    places = [sfs.plot.clusters(trace).collections[0].get_offsets() for trace in (ours, dense)]
    np.testing.assert_allclose(*places, atol=1e-9)
    pyplot.close("all")


def test_the_table_of_points_shows_columns_that_hold_something():
    X = np.zeros((40, 500))
    X[:, 321], X[:, 499] = np.arange(1, 41), 7
    text = sfs.cluster_points(sparse.csr_array(X), 2).to_text("X")
    assert "column 321" in text and "column 499" in text
    assert "Only 80 of its 20,000 entries" in " ".join(text.split())


def test_the_dots_do_not_wrap_into_a_table_of_their_own():
    trace = sfs.cluster_points(np.eye(40, 50)[::-1].cumsum(axis=1), 2)
    headers = [line.split() for line in trace.to_text("X").splitlines() if "  point  " in line]
    assert headers[-1] == ["point", "column", "7", "..."]


def test_the_diagnoses_read_sparse_rows():
    X = rows_of("weights")
    X[:, 277] = np.random.default_rng(0).normal(0, 1000, len(X))
    assert "Column 277 (from 0) swamps" in " ".join(
        sfs.cluster_points(sparse.csr_array(X), 3).notes
    )
    W = sparse.csr_array(sfs.examples.karate_club())
    assert "square and symmetric" in " ".join(sfs.cluster_points(W, 2).notes)
    W[33, 32] = 2
    assert "square and symmetric" not in " ".join(sfs.cluster_points(W, 2).notes)


@pytest.fixture
def very_wide():
    """It would take 1.4 GB to write out."""
    X = sparse.coo_array(rows_of("weights", 450, empty=False))
    return sparse.csr_array((X.data, (X.row, X.col * 1300)), shape=(450, 400_000))


def test_nothing_writes_the_rows_out(very_wide, capsys):
    tracemalloc.start()
    try:
        model = sfs.SpectralClustering(3, graph="knn", metric="cosine").fit(very_wide)
        trace = pickle.loads(pickle.dumps(model)).trace_
        np.testing.assert_array_equal(model.predict(very_wide), trace.labels)
        assert trace.with_k(2).k == 2 and sfs.stability(trace, runs=1).score > 0.9
        for text in (trace.to_markdown(), trace.to_latex("X"), trace.to_html("X")):
            assert "400,000" in text
        trace.why(5)
        assert len(sfs.kmeans(very_wide, 3, n_init=1, max_iter=3).labels) == 450
        assert tracemalloc.get_traced_memory()[1] < 250e6
    finally:
        tracemalloc.stop()
    assert "Node 5 is in cluster" in capsys.readouterr().out
    distances = sfs.pairwise_distances(rows_of("weights", 450, empty=False), metric="cosine")
    plain = sfs.cluster_distances(distances, 3, graph="knn")
    np.testing.assert_array_equal(trace.labels, plain.labels)


@pytest.mark.parametrize(("name", "save"), [("x.npz", sparse.save_npz), ("x.mtx", io.mmwrite)])
def test_the_command_line(very_wide, name, save, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(limits, "MEMORY_LIMIT", 10**8)
    save(tmp_path / name, very_wide)
    assert main(["cluster", str(tmp_path / name), "-k", "3", "--metric", "cosine"]) == 0
    labels = [int(line.split(",")[-1]) for line in capsys.readouterr().out.split()[1:]]
    assert labels == sfs.cluster_points(very_wide, 3, metric="cosine").labels.tolist()


def test_the_picture_of_the_matrix_has_the_means_of_blocks():
    X = rows_of("weights")
    ax = sfs.plot.matrix(sfs.cluster_points(sparse.csr_array(X), 3), step="X")
    np.testing.assert_allclose(ax.images[0].get_array(), abs(X).reshape(150, 150, 2).mean(axis=2))
    pyplot.close("all")
