"""A cluster has the same colour and shape in matplotlib, in the HTML page and in the playground.

test_page.py checks that the playground's script draws the marks that it is sent.
"""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from playing import corners_in, do

import spectral_from_scratch as sfs
from spectral_from_scratch.playground.own_data import scene_of
from spectral_from_scratch.playground.session import Session
from spectral_from_scratch.show.forms.typeset import letters

K = 14  # past the twelfth cluster, colours and shapes are paired anew


def in_matplotlib(trace):
    ax = sfs.plot.clusters(trace)
    plt.close(ax.figure)
    for dots in ax.collections:
        row = (dots.get_offsets()[0] == trace.X).all(axis=1).argmax()
        path = dots.get_paths()[0]
        corners = [] if path.CURVE4 in path.codes else path.vertices[:-1]
        yield trace.labels[row], to_hex(dots.get_facecolor()[0]), corners


def in_page(trace):
    page = trace.to_html("labels")
    for node, path, color in re.findall(r'data-node="(\d+)".*?d="(.*?)" fill="(.*?)"', page):
        yield trace.labels[int(node)], color, corners_in(path)


def in_playground(trace):
    run = do(Session(scene_of(trace)), "view")["run"]
    assert run["labels"] == trace.labels.tolist()
    for cluster, mark in enumerate(run["marks"]):
        yield cluster, mark["color"], mark["corners"]


def same(mark, other):
    """Apart from their sizes."""
    a, b = (np.reshape(corners, (-1, 2)) for _, corners in (mark, other))
    a, b = (corners / np.abs(corners).max(initial=1e-9) for corners in (a, b))
    same_color = to_rgb(mark[0]) == to_rgb(other[0])
    return same_color and a.shape == b.shape and np.allclose(a, b, atol=0.05)


@pytest.mark.parametrize("form", [in_page, in_playground])
def test_a_cluster_has_the_mark_that_matplotlib_gives_it(form):
    trace = sfs.cluster_points(sfs.examples.blobs(8 * K, k=K)[0], K)
    plotted = {cluster: mark for cluster, *mark in in_matplotlib(trace)}
    drawn = {cluster: mark for cluster, *mark in form(trace)}
    assert len(drawn) == K
    for cluster, mark in drawn.items():
        assert [other for other in plotted if same(mark, plotted[other])] == [cluster]


def test_the_small_dots_of_a_crowded_page_have_those_marks_too():
    trace = sfs.cluster_points(sfs.examples.blobs(20 * K, k=K)[0], K)
    pattern = r'class="sfs-dots" d="(.*?)" \w+="(.*?)"'
    drawn = re.findall(pattern, trace.to_html("labels"))
    plotted = {cluster: mark for cluster, *mark in in_matplotlib(trace)}
    assert len(drawn) == K
    for cluster, (path, color) in enumerate(drawn):  # both are in order of first appearance
        assert same((color, corners_in(path)), plotted[cluster])


@pytest.mark.parametrize(
    ("k", "options", "axes"),
    [
        (3, {}, ["u_2", "u_3"]),
        (3, {"method": "njw"}, ["y_2", "y_3"]),
        (2, {"method": "njw", "assign": "sign"}, ["y_2"]),
        (3, {"method": "modularity"}, ["u_1", "u_2"]),
    ],
)
def test_all_three_draw_the_same_columns_of_the_embedding(k, options, axes):
    trace = sfs.cluster_graph(sfs.examples.karate_club(), k, **options)
    names = [letters(f"${axis}$") for axis in axes]
    assert do(Session(scene_of(trace)), "view")["run"]["embedding"]["names"] == names
    assert re.findall(r">([uy].)</text>", trace.to_html("embedding")) == names
    ax = sfs.plot.embedding(trace)
    plt.close(ax.figure)
    numbers = re.findall(r"u_\{(\d)", ax.get_xlabel() + ax.get_ylabel())
    assert numbers == [axis[-1] for axis in axes]


def test_a_negative_entry_is_red_and_a_positive_one_blue():
    trace = sfs.cluster_graph(sfs.examples.path_graph(2), 2)
    image = sfs.plot.matrix(trace, step="L").images[0]
    plt.close("all")
    painted = re.findall(r'data-node=.*?fill="(.*?)"', trace.to_html("L"))
    for positive, negative in (image.to_rgba(trace.L)[0], map(to_rgb, painted)):
        assert positive[2] > positive[0] and negative[0] > negative[2]
