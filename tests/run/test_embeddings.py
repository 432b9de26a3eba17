"""Eigenmaps and diffusion maps, and clustering with another number of eigenvectors."""

import csv
import io
import pickle

import numpy as np
import pytest
from matplotlib import pyplot

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.methods import METHODS

both_solvers = pytest.mark.parametrize("solver", ["dense", "iterative"])
CLOUD = np.random.default_rng(0).random((150, 3)) * [4, 2.5, 1.5]
W = sfs.knn_graph(sfs.pairwise_distances(CLOUD), 8)


@both_solvers
@pytest.mark.parametrize(("method", "normed"), [("ncut", True), ("ratio_cut", False)])
def test_the_embedding_is_that_of_scikit_learn_up_to_signs(method, normed, solver):
    manifold = pytest.importorskip("sklearn.manifold")
    theirs = manifold.spectral_embedding(W, n_components=3, norm_laplacian=normed, random_state=0)
    ours = sfs.embed_graph(W, 3, method=method, solver=solver).embedding
    np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=2e-4)


@pytest.mark.parametrize("t", [0, 1, 5])
def test_distances_in_a_whole_diffusion_map_are_those_between_random_walks(t):
    W = sfs.examples.karate_club()
    d = W.sum(axis=1)
    walks = np.linalg.matrix_power(W / d[:, None], t) / np.sqrt(d)
    Y = sfs.embed_graph(W, 33, diffusion_time=t).embedding
    np.testing.assert_allclose(sfs.pairwise_distances(Y), sfs.pairwise_distances(walks), atol=1e-7)


@both_solvers
@pytest.mark.parametrize("method", METHODS)
def test_each_method_gives_a_row_for_each_point_and_explains_it(method, solver):
    trace = sfs.embed_points(np.r_[CLOUD, CLOUD[:3]], 2, method=method, solver=solver)
    assert list(trace)[-1] == "embedding" and trace.embedding.shape == (153, 2)
    assert (trace.embedding[150:] == trace.embedding[:3]).all()
    assert (trace.embedding.min(axis=0) < 0).all() and (trace.embedding.max(axis=0) > 0).all()
    trace = pickle.loads(pickle.dumps(trace))
    for text in (trace.to_text(), trace.to_markdown(), trace.to_latex(), trace.to_html()):
        assert "We place 153 points in 2 dimensions" in text and "Recorded" not in text
    assert trace.plot().get_suptitle() == f"A spectral embedding with {method}"
    pyplot.close("all")


def test_a_diffusion_map_works_an_entry():
    trace = sfs.embed_graph(sfs.examples.seven_node(), 2, diffusion_time=2)
    value, entry = trace.eigenvalues[1], trace.U[1, 1]
    worked = f"f_2[1] = (1 - {value:.4f})^2 * ({entry:.4f}) = {trace.embedding[1, 0]:.4g}"
    assert worked in trace.to_text("embedding") and "a diffusion\nmap" in trace.to_text()


def test_components_and_ties_are_diagnosed():
    apart = np.kron(np.eye(2), sfs.examples.path_graph(5))
    with pytest.warns(sfs.SpectralWarning, match=r"2 components.*largest_component\(W\)"):
        assert len(np.unique(sfs.embed_graph(apart, 1).embedding.round(9))) == 2
    kept = sfs.largest_component(apart)
    assert sfs.embed_graph(apart[np.ix_(kept, kept)], 1).notes == ()
    cycle = sfs.examples.cycle_graph(9)
    assert "A larger `n_vectors`" in sfs.embed_graph(cycle, 1).notes[0]
    assert sfs.embed_graph(cycle, 2).notes == ()


@both_solvers
@pytest.mark.parametrize("n_vectors", [2, 6])
def test_k_means_can_be_given_fewer_or_more_eigenvectors(n_vectors, solver):
    truth = np.arange(90) % 3
    X = np.random.default_rng(0).normal(10 * truth, 0.5)  # in a row, so that u_2 parts all three
    model = sfs.SpectralClustering(
        3, graph="gaussian", sigma=5, n_vectors=n_vectors, solver=solver, method="njw"
    ).fit(X)
    trace = model.trace_
    assert trace.U.shape == (90, n_vectors) == trace.with_k(2).U.shape and trace.k == 3
    assert sfs.adjusted_rand_index(truth, trace) == 1
    assert (model.predict(X + 1e-6) == trace.labels).all()
    assert trace.to_text("eigenvalues").count("yes") == n_vectors


def test_the_command_prints_the_coordinates_or_explains_them(tmp_path, capsys):
    path = tmp_path / "people.csv"
    path.write_text("who,x\n=Ada,0\nBo,1\nCy,3\nDi,4\nEd,6\n")
    assert (
        main(["embed", str(path), "--as", "points", "--n-vectors", "1", "--diffusion-time", "2"])
        == 0
    )
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    expected = sfs.embed_points([0, 1, 3, 4, 6], 1, diffusion_time=2).embedding
    assert header == ["node", "y1"] and rows[0][0] == "'=Ada"
    assert [[float(row[1])] for row in rows] == expected.tolist()
    page, picture = tmp_path / "club.html", tmp_path / "club.png"
    assert main(["embed", "karate-club", "-o", str(page), "--plot", str(picture)]) == 0
    assert "Laplacian eigenmap" in page.read_text() and picture.stat().st_size
    np.savetxt(path, sfs.pairwise_distances([0, 1, 3]))
    assert main(["embed", str(path), "--as", "distances"]) == 2


@pytest.mark.parametrize(
    ("n_clouds", "options"), [(3, {}), (5, {}), (2, {"graph": "gaussian", "sigma": 20})]
)
def test_coordinates_that_only_tell_far_clouds_apart_warn(n_clouds, options):
    cloud = np.arange(50 * n_clouds) // 50
    X = np.random.default_rng(0).normal(size=(len(cloud), 2)) + 100 * cloud[:, None]
    with pytest.warns(sfs.SpectralWarning, match=rf"cluster_points\(X, {n_clouds}\), and embed"):
        sfs.embed_points(X, 2, **options)
    labels = sfs.cluster_points(X, n_clouds).labels
    assert labels.tolist() == cloud.tolist() and sfs.embed_points(X[labels == 0], 2).notes == ()


@pytest.mark.parametrize("name", ["sizes", "clusters", "volumes"])
def test_an_embedding_has_no_clusters_to_count(name):
    trace = sfs.embed_graph(sfs.examples.seven_node(), 2)
    assert not hasattr(trace, name)
    with pytest.raises(ValueError, match="has no labels"):
        getattr(trace, name)
