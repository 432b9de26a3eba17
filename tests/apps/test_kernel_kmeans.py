"""Kernel k-means against our own k-means, against Ncut, and as a trace like any other."""

import pickle
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from matplotlib import pyplot
from oracles import pd
from PIL import Image

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.large.sparse import SparseMatrix
from spectral_from_scratch.show.projection import kernel_plane

X = sfs.examples.blobs(90, 3, k=4)[0]
FIVE = np.array([[1, 0], [2, 0], [3, 1], [7, 2], [8, 4]])
EXACT = sfs.as_fractions(FIVE @ FIVE.T)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("init", [[0, 1, 2, 3], [5, 5, 5, 80], "k-means++", "random"])
def test_with_a_linear_kernel_it_is_k_means_round_by_round(init, seed):
    points = sfs.examples.blobs(90, 3, k=4, seed=seed)[0]
    ours = sfs.kernel_kmeans(points @ points.T, 4, init=init, seed=seed)
    plain = sfs.kmeans(points, 4, init=init, seed=seed)
    for a, b in zip(ours.rounds, plain.rounds, strict=True):
        assert a.labels.tolist() == b.labels.tolist() and a.repaired == b.repaired
        assert a.inertia == pytest.approx(b.inertia)
        np.testing.assert_allclose(a.shares.T @ points, b.centers)
    assert ours.start_rows.tolist() == plain.start_rows.tolist() and ours.converged
    assert ours.inertias == pytest.approx(plain.inertias) and ours.labels.dtype == np.intp


def test_a_whole_weight_counts_as_so_many_copies():
    weights, start = np.arange(90) % 3 + 1, np.array([0, 1, 2, 3])
    ours = sfs.kernel_kmeans(X @ X.T, 4, weights=weights, init=start)
    copies = sfs.kmeans(X.repeat(weights, axis=0), 4, init=X[start])
    assert ours.labels.repeat(weights).tolist() == copies.labels.tolist()
    assert [r.inertia for r in ours.rounds] == pytest.approx([r.inertia for r in copies.rounds])


def test_updating_the_products_loses_nothing_under_uneven_weights():
    for seed in range(20):
        weights = 10 ** np.random.default_rng(seed).uniform(-20, 0, 90)
        for each in sfs.kernel_kmeans(X @ X.T, 5, weights=weights, n_init=1, seed=seed).rounds:
            squares = ((X[:, None] - each.shares.T @ X) ** 2).sum(axis=2)
            np.testing.assert_allclose(each.squared_distances, squares, atol=1e-9)


@pytest.mark.parametrize("loops", [0, 2])
def test_on_ncuts_kernel_the_inertia_is_exactly_ncut_plus_a_constant(loops):
    W = sfs.as_fractions(sfs.examples.karate_club() + loops * np.diag(np.arange(34) % 2))
    d = W.sum(axis=1)
    K = (np.diag(d) + W) / np.outer(d, d)
    run = sfs.kernel_kmeans(K, 3, weights=d, init=[0, 16, 33])
    ncuts = [sfs.ncut(W, each.labels) for each in run.rounds]
    assert all(a >= b for a, b in pairwise(ncuts))
    for each, ncut in zip(run.rounds, ncuts, strict=True):
        claim = sfs.theory.ncut_kernel_kmeans(W, each.labels)
        assert claim.left == claim.right == each.inertia and type(each.inertia) is Fraction
        assert each.inertia - ncut == 34 - 6 + sum(W.diagonal() / d)
    assert {type(x) for x in run.rounds[0].squared_distances.flat} == {Fraction}


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_the_claim_holds_in_floats_at_any_scale(scale):
    W = scale * sfs.gaussian_graph(sfs.pairwise_distances(X), 2)
    assert sfs.theory.ncut_kernel_kmeans(W, np.arange(90) % 5).holds


def test_weights_and_a_starting_partition_are_matched_by_name():
    K = pd.DataFrame(FIVE @ FIVE.T, list("abcde"), list("abcde"))
    weights = dict(zip("edcba", [3, 1, 1, 2, 1], strict=True))
    start = dict(zip("edcba", "xxxyy", strict=True))
    run = sfs.kernel_kmeans(K, 2, weights=weights, init=start)
    assert run.weights.tolist() == [1, 2, 1, 1, 3] and run.start_labels.tolist() == [1, 1, 0, 0, 0]
    assert run.clusters == (("d", "e"), ("a", "b", "c")) and run.inertia == pytest.approx(6.5)
    assert sfs.kernel_kmeans(K, 2, init=run).clusters == run.clusters


def test_equal_points_and_the_extremes_of_k_converge():
    points = np.repeat(X[:3], 4, axis=0)
    for k, inertia in [(1, 4 * X[:3].var(axis=0).sum() * 3), (3, 0), (5, 0), (12, 0)]:
        run = sfs.kernel_kmeans(points @ points.T, k)
        assert run.inertia == pytest.approx(inertia) and len(run.sizes) == k
        assert "Step 5." in run.to_html()
    assert "Step 5." in sfs.kernel_kmeans([[0]], 1).to_html()


def test_it_pickles_and_reruns_with_another_k():
    run = pickle.loads(pickle.dumps(sfs.kernel_kmeans(X @ X.T, 2, init=[0, 1])))
    assert run.with_k(4).labels.tolist() == sfs.kernel_kmeans(X @ X.T, 4).labels.tolist()
    assert run.with_k(2).start_rows.tolist() == [0, 1]


def test_a_kernel_past_the_limit_is_refused_before_it_is_copied():
    for K in (np.broadcast_to(1.0, (10**6, 10**6)), SparseMatrix.from_edges(19_000, [0], [0], 1)):
        with pytest.raises(ValueError, match="Use fewer points"):
            sfs.kernel_kmeans(K, 2)


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "html"])
def test_every_form_works_the_rounds_out_in_fractions(form):
    run = sfs.kernel_kmeans(EXACT, 2, init=[0, 1], weights=[1, 2, 1, 1, 3])
    text = getattr(run, f"to_{form}")()
    assert re.findall(r"Step (\d)\. ", text) == list("12345") and "Dhillon" in text
    assert all(re.search(rf"= ?{result}", text) for result in ("17/16", "13/2"))
    assert all(run.to_text(step).startswith("Step ") for step in run)


@pytest.mark.filterwarnings("ignore:Kernel k-means was stopped")
@pytest.mark.parametrize(
    "options", [{}, {"init": [7, 7, 7], "max_iter": 1}, {"init": np.arange(90) % 3}]
)
def test_the_worked_entries_add_up(options, capsys):
    K = sfs.gaussian_graph(sfs.pairwise_distances(X), 3) + np.eye(90)
    run = sfs.kernel_kmeans(K, 3, weights=1 + X[:, 0] ** 2, **options)
    run.why(40)
    text = run.to_text() + capsys.readouterr().out
    assert text.isascii() and max(map(len, text.splitlines())) <= 100
    sums = re.findall(r"= ([-+*() \de.]*\*[-+*() \de.]*) = ([-+\de.]+)", " ".join(text.split()))
    assert len(sums) == 8
    for arithmetic, result in sums:
        assert eval(arithmetic) == pytest.approx(float(result), rel=1e-3)
    assert ("NOT been seen to converge" in " ".join(text.split())) != run.converged


def test_points_in_a_plane_are_drawn_at_their_true_distances():
    points = sfs.examples.blobs(500)[0] + 20  # more than the axes are found from
    drawn = sfs.pairwise_distances(kernel_plane(points @ points.T))
    np.testing.assert_allclose(drawn, sfs.pairwise_distances(points), atol=1e-6)


def test_the_overview_and_the_gif_show_the_rounds(tmp_path):
    run = sfs.kernel_kmeans(EXACT, 2, init=[0, 1])
    curve = run.plot().subfigs[2].axes[0].lines[0].get_ydata()
    pyplot.close("all")
    assert list(curve) == [float(each.inertia) for each in run.rounds]
    with Image.open(sfs.plot.kmeans_gif(run, tmp_path / "a.gif")) as gif:
        assert gif.n_frames == 2 * len(run.rounds)


def test_the_rounds_of_either_method_are_drawn_on_the_picture(tmp_path):
    image = np.tile(np.arange(8) > 4, (6, 1))
    W = sfs.gaussian_graph(sfs.pairwise_distances(sfs.pixel_features(image)), 0.5)
    kernel, cut = sfs.kernel_kmeans(W + np.eye(48), 2, init=[0, 1]), sfs.cluster_graph(W, 2)
    for name, run, rounds in [("a", kernel, kernel.rounds), ("b", cut, cut.kmeans.rounds)]:
        assert sfs.adjusted_rand_index(run, image.ravel()) == 1
        with Image.open(sfs.plot.kmeans_gif(run, tmp_path / f"{name}.gif", image=image)) as gif:
            assert gif.n_frames == len(rounds)
        assert sfs.plot.segmentation(image, run).get_title() == "2 segments"
    pyplot.close("all")
    with pytest.raises(ValueError, match="a trace of its pixels"):
        sfs.plot.kmeans_gif(kernel, tmp_path / "c.gif", image=image[1:])
    assert not (tmp_path / "c.gif").exists()


def test_merged_pixels_are_drawn_with_their_node(tmp_path):
    image = np.tile([0, 1, 2, 10, 11, 12], (2, 1))
    run = sfs.cluster_points(sfs.pixel_features(image, position_weight=0), 2)
    with Image.open(sfs.plot.kmeans_gif(run, tmp_path / "a.gif", image=image)) as gif:
        assert "node_of_row" in run and gif.n_frames == len(run.kmeans.rounds)


def test_the_command_line_takes_a_kernel_and_its_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.savetxt("K.csv", (FIVE - 4) @ (FIVE - 4).T, delimiter=",", fmt="%d")
    np.savetxt("w.txt", [0.5, 1, 0.5, 0.5, 1.5])

    def run(command):
        return main(f"{command} K.csv --as kernel -k 2 -q".split()), *capsys.readouterr()

    assert run("cluster --plot a.gif") == (0, "node,cluster\n0,0\n1,0\n2,0\n3,1\n4,1\n", "")
    assert run("explain --weights w.txt --step inertia --format csv --decimals 3")[1] == "3.250\n"
    assert "init puts the first centres on nodes 0 and 1" in run("explain --init 0,1")[1]
    assert "Node 3 is in cluster 1" in run("explain --why 3")[1]
    for flag in ("--method njw", "--sigma 1", "--progress"):
        status, _, error = run(f"cluster {flag}")
        assert status == 2 and f"{flag.split()[0]} does not apply" in error
    assert main(["cluster", "five-node", "--weights", "w.txt"]) == 2


def test_points_far_from_the_origin_are_right_or_warn():
    line = np.array([[0.0], [1], [2], [10], [11], [12]])
    assert sfs.kernel_kmeans((line + 1e7) @ (line + 1e7).T, 2).labels.tolist() == [0, 0, 0, 1, 1, 1]
    with pytest.warns(sfs.SpectralWarning, match="lost in round-off.*centre X"):
        sfs.kernel_kmeans((line + 1e8) @ (line + 1e8).T, 2)
