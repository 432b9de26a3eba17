"""check, compare and review give one slip the same sentence, because they read one catalogue."""

import ast
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import spectral_from_scratch as sfs

COURSE = Path(sfs.course.__file__).parent


def sentences(paths):
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [text for text in texts if isinstance(text, str) and len(text) > 30]


def test_no_sentence_of_the_catalogue_is_written_twice():
    written = Counter(sentences(COURSE.rglob("*.py")))
    assert {written[text] for text in sentences(COURSE.glob("slips/*.py"))} == {1}


def test_all_three_tools_name_a_slip_alike():
    def laplacian(W):
        return np.diag(W.sum(axis=1)) + W

    def program(W, k):
        return sfs.kmeans(np.linalg.eigh(laplacian(W))[1][:, :k], k).labels

    W, cause = sfs.examples.seven_node(), sfs.review(program, takes="graph").cause
    assert cause == "W is added to D, not subtracted from it."
    assert sfs.compare({"W": W}, L=laplacian(W)).steps["L"].detail.endswith(cause)
    with pytest.raises(AssertionError, match=cause):
        sfs.check(laplacian)
