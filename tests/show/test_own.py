"""A trace of a student's own code is shown as recorded, and only checked things are claimed."""

from fractions import Fraction

import numpy as np
import pytest
from oracles import scipy

import spectral_from_scratch as sfs
from spectral_from_scratch.show import Run, render

FORMS = ("text", "markdown", "latex", "html")
W = sfs.examples.five_node()


def text_of(**steps):
    return " ".join(render(Run(steps, {}, range(5), ()), "text").split())


def test_a_right_laplacian_is_said_to_agree():
    text = text_of(W=W, L=np.diag(W.sum(axis=1)) - W)
    assert "every entry agrees with L = D - W" in text
    assert "L[1,1] = d[1] - W[1,1] = 3 - 0 = 3" in text


def test_a_wrong_laplacian_gets_its_first_wrong_entry_and_no_praise():
    text = text_of(W=W, L=np.diag(W.sum(axis=1)) + W)
    assert "differs from L = D - W in 10 entries" in text
    assert "row 0, column 3, which holds 1 where the formula gives: L[0,3] = -W[0,3] = -1" in text
    assert "agrees" not in text and "sums to 0" not in text


@pytest.mark.parametrize("steps", [{}, {"W": np.triu(W)}, {"W": W[:3, :3]}, {"W": "a graph"}])
def test_without_a_fitting_w_nothing_is_checked(steps):
    assert "Checked" not in text_of(**steps, L=np.eye(5))


@pytest.mark.parametrize("form", FORMS)
def test_any_value_can_be_shown(form):
    steps = {
        "W": W.tolist(),
        "half": Fraction(1, 2),
        "odd": np.array([np.nan, -np.inf, -0.0]),
        "complex": np.eye(2) * 1j,
        "cube": np.zeros((2, 3, 4)),
        "empty": np.zeros((0, 3)),
        "ragged": [[1], [2, 3]],
        "words": np.array(["<b>", "$"]),
        "big": np.ones((500, 500)),
        "kmeans": sfs.kmeans([0, 1, 5], 2),
        "huge": 10**400,
        "<i>": {"key": None},
    }
    text = render(Run(steps, {}, range(5), ()), form)
    assert text.count("Recorded") >= len(steps) and "1/2" in text and "500 x 500" in text
    assert form == "text" or not ("<b>" in text or "<i>" in text)
    assert form == "html" or len(text.splitlines()) < 200


@pytest.mark.parametrize("form", FORMS)
def test_a_large_scipy_matrix_is_described_and_not_written_out(form):
    text = render(Run({"sparse": scipy.sparse.eye(1000)}, {}, range(5), ()), form)
    assert "Recorded" in text and "1,000 x 1,000" in text and (form == "html" or len(text) < 3000)


def test_an_empty_trace_says_so_and_why_names_a_remedy():
    assert "0 steps" in sfs.Tracer().trace().to_text()
    with pytest.raises(ValueError, match="score_partition"):
        sfs.Trace({"W": W}).why(0)
