"""Up to 400 nodes, the code that a student runs is the code that they read."""

import dataclasses
import sys
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch import large, pipeline, stages
from spectral_from_scratch.methods import METHODS
from spectral_from_scratch.run.options import check_options

ROOT = Path(sfs.__file__).parent
SIZES = [7, 150, 400]
doubts_allowed = pytest.mark.filterwarnings("ignore::spectral_from_scratch.SpectralWarning")


def points(n, columns=2):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, columns)) + 2.5 * (np.arange(n) % 2)[:, None]


@contextmanager
def files_entered():
    """The package's files in the order in which a function of each was first called."""
    names, profiler = {}, sys.getprofile()
    files = []
    sys.setprofile(lambda frame, *_: names.setdefault(frame.f_code.co_filename))
    try:
        yield files
    finally:
        sys.setprofile(profiler)
    paths = [Path(name) for name in names if Path(name).is_relative_to(ROOT)]
    files += [path.relative_to(ROOT).as_posix() for path in paths]


@pytest.mark.parametrize("module", [stages, large], ids=lambda module: module.__name__)
@pytest.mark.parametrize("method", ["ratio_cut", "ncut", "njw", "lsym", "regularized"])
def test_the_box_alone_gives_the_steps_of_a_run(method, module):
    W, tracer = sfs.examples.karate_club().astype(float), sfs.Tracer()
    labels = pipeline.spectral_clustering(W, 2, METHODS[method], tracer.record, module)
    run = sfs.cluster_graph(W, 2, method=method)
    assert labels.tolist() == run.labels.tolist()
    np.testing.assert_allclose(
        tracer.steps["embedding"], run.embedding, atol=1e-3 * (module is large)
    )
    assert list(tracer.steps) == list(run)[1 : 1 + len(tracer.steps)]


def doubled(result):
    return 2 * result


def with_first_label_changed(labels):
    return np.r_[1 - labels[0], labels[1:]]


def with_doubled_values(pairs):
    return 2 * pairs[0], pairs[1]


def with_other_labels(result):
    return result._replace(labels=with_first_label_changed(result.labels))


# A stage, how to spoil its result, the step that must then change, and the options that use it.
REPLACEMENTS = [
    ("standardize", doubled, "distances", {"standardize": True}),
    ("pairwise_distances", doubled, "distances", {}),
    ("pairwise_distances", doubled, "distances", {"graph": "auto"}),
    ("knn_graph", doubled, "W", {"graph": "knn"}),
    ("epsilon_graph", doubled, "W", {"graph": "epsilon"}),
    ("gaussian_graph", doubled, "W", {}),
    ("degrees", doubled, "U", {}),
    ("degree_matrix", doubled, "D", {}),
    ("laplacian", doubled, "eigenvalues", {"method": "ratio_cut"}),
    ("symmetric_laplacian", doubled, "eigenvalues", {}),
    ("random_walk_laplacian", doubled, "L_rw", {}),
    ("regularized_laplacian", doubled, "eigenvalues", {"method": "regularized"}),
    ("modularity_matrix", doubled, "eigenvalues", {"method": "modularity"}),
    ("connected_components", with_first_label_changed, "labels", {}),
    ("smallest_eigenpairs", with_doubled_values, "eigenvalues", {}),
    ("smallest_eigenpairs", with_doubled_values, "eigenvalues", {"method": "auto"}),
    ("largest_eigenpairs", with_doubled_values, "eigenvalues", {"method": "modularity"}),
    ("normalize_rows", doubled, "embedding", {"method": "njw"}),
    ("kmeans", with_other_labels, "labels", {}),
    ("sign_split", with_first_label_changed, "labels", {"assign": "sign"}),
    ("median_split", with_first_label_changed, "labels", {"assign": "median"}),
    ("sweep_cut", with_first_label_changed, "labels", {"assign": "sweep"}),
    ("indicator_matrix", np.fliplr, "H", {}),
    *((score, doubled, score, {}) for score in ("cut", "ncut", "conductance", "modularity")),
]


@doubts_allowed
@pytest.mark.parametrize("n", SIZES)
def test_replacing_a_stage_changes_the_run(n, monkeypatch):
    X, unchanged = points(n), {}
    for name, spoil, step, options in REPLACEMENTS:
        options, stage = {"graph": "gaussian", **options}, getattr(stages, name)
        if (key := str(options)) not in unchanged:
            unchanged[key] = sfs.cluster_points(X, 2, **options)
        with monkeypatch.context() as patch:
            patch.setattr(stages, name, lambda *a, f=stage, g=spoil, **k: g(f(*a, **k)))
            changed = sfs.cluster_points(X, 2, **options)
        assert not np.array_equal(changed[step], unchanged[key][step]), name


@doubts_allowed
@pytest.mark.parametrize("n", SIZES)
def test_a_named_graph_calls_nothing_in_large(n):
    X, twice = points(n), np.repeat(points(n), 2, axis=0)[:n]
    run, W = sfs.cluster_points, sfs.gaussian_graph(sfs.pairwise_distances(X), 1)
    others = sfs.cluster_graph, sfs.recursive_cut, sfs.embed_graph  # imported before the watch
    with files_entered() as files:
        run(X, 2, graph="knn", sigma="local", standardize=True)
        run(X, "auto", graph="epsilon", method="auto")
        run(twice, 2, graph="gaussian", metric="cosine", method="modularity")
        run(twice, 2, graph="knn", n_neighbors=2, assign="median")
        run(points(n, 200), 2, graph="knn", method="regularized", assign="sweep")
        for call in others:
            call(W, 3, method="modularity")
    assert "pipeline.py" in files
    assert [name for name in files if name.startswith("large/")] == []


def test_the_way_to_the_box_is_short():
    X, run = sfs.examples.blobs(60, k=2)[0], sfs.cluster_points
    with files_entered() as files:
        run(X, 2, graph="knn")
    assert len(files[: files.index("pipeline.py")]) <= 12, files


def test_a_dense_run_of_any_size_keeps_all_eigenpairs_and_its_fractions():
    W = sfs.examples.path_graph(101).astype(object) * Fraction(1, 3)
    with pytest.warns(sfs.SpectralWarning, match="Fiedler vector is 0"):
        trace = sfs.cluster_graph(W, 2, assign="sign")
    assert (trace.L[1, 1], trace.L_rw[1, 0]) == (Fraction(2, 3), Fraction(-1, 2))
    assert type(trace.L_rw[1, 0]) is Fraction and trace.eigenvectors.shape == (101, 101)
    assert trace.labels.tolist() == [0] * 50 + [1] * 51  # the middle node's entry counts as 0


def test_what_a_run_decides_does_not_reach_the_options():
    with pytest.raises(dataclasses.FrozenInstanceError):
        check_options("graph", 5, {"k": "auto"}).k = 2
    with pytest.warns(sfs.SpectralWarning):  # no clusters show, so k is 1 and nothing is dropped
        one = sfs.cluster_graph(1 - np.eye(9), "auto", drop_first=True)
    with pytest.warns(sfs.SpectralWarning, match="repeated"):
        assert (one.k, one.settings["drop_first"]) == (1, False)
        assert one.with_k(2).settings["drop_first"]
