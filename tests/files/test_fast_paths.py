"""The readers' fast paths, against the same work done cell by cell or line by line."""

import numpy as np
import pytest

from spectral_from_scratch.files.merge import graph_from_edges
from spectral_from_scratch.files.numbers import is_missing, looks_numeric, mostly_numeric
from spectral_from_scratch.files.text import BLANK, Layout, split_lines

LINES = ["1,2", "a,b", "-1,2", " 3,4", "é,1", '"x",1', "#N/A,1", "a,#", "", " ", "\t", ",", ";;"]
LINES += ["\N{NO-BREAK SPACE}", "# note", "  # note", "% note", "```", "```csv", "`a,1"]


@pytest.mark.parametrize("skipped", [0, 3])
def test_blank_lines_and_comments_go_and_the_others_keep_their_numbers(skipped):
    rng = np.random.default_rng(0)
    for _ in range(200):
        texts = [*rng.choice(LINES, 8).tolist(), "5,6", *rng.choice(LINES, 2).tolist()]
        expected = [
            (number, line)
            for number, line in enumerate(texts, 1)
            if number > skipped and line.strip().strip(BLANK) and "note" not in line
            if not line.startswith("```")
        ]
        lines = split_lines("\n".join(texts), Layout(separator=",", skip_rows=skipped))
        assert list(zip(lines.numbers, lines.texts, strict=True)) == expected


def test_a_column_is_numeric_if_half_of_its_values_are():
    rng = np.random.default_rng(0)
    cells = ["1", "-2.5", "3,5", "1.2.3", "01.02.2020", "1,,", "7.", "", "-", "NA", "x", "4x"]
    for _ in range(1000):
        column = rng.choice(cells, rng.integers(1, 4)).tolist()
        filled = [cell for cell in column if cell]
        values = [cell for cell in filled if not is_missing(cell)] or filled
        expected = bool(values) and 2 * sum(map(looks_numeric, values)) >= len(values)
        assert mostly_numeric(column) == expected, column


@pytest.mark.parametrize("n", [1, 5, 450])
def test_w_has_each_edge_both_ways_and_each_loop_once(n):
    """There are repeats, weights of 0 and nodes without an edge."""
    rng = np.random.default_rng(n)
    ends, weights = rng.integers(n, size=(2 * n, 2)), rng.integers(3, size=2 * n).astype(float)
    ends[::3, 1], weights[0] = ends[::3, 0], 1
    expected = np.zeros((n, n))
    for (i, j), weight in zip(ends, weights, strict=True):
        expected[i, j] = expected[j, i] = expected[i, j] + weight
    W = graph_from_edges(range(n), ends, weights, "sum", str).W
    np.testing.assert_array_equal(np.asarray(W), expected)
    np.testing.assert_array_equal(W.nonzero(), expected.nonzero())
