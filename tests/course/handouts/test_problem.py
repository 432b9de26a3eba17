"""A generated problem has one answer, which pencil and paper can reach, and the key gives it."""

import re
import shutil
import subprocess
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from oracles import nx, sympy

from spectral_from_scratch.cli.main import main
from spectral_from_scratch.course.handouts.problem import make_problem
from spectral_from_scratch.course.handouts.problem_sheet import key, question


@pytest.mark.parametrize("seed", range(8))
def test_solving_the_question_as_printed_gives_the_key(seed):
    problem = make_problem(seed)
    asked, answer = (" ".join(sheet(problem, "sum")) for sheet in (question, key))
    graph = nx.Graph()
    for a, b, weight in re.findall(r"w_\{(\w)(\w)\} = (\d)\$", asked):
        graph.add_edge(a, b, weight=int(weight))
    nodes = sorted(graph)
    assert 5 <= len(nodes) <= 8

    L = nx.laplacian_matrix(graph, nodes).toarray()
    value = int(re.search(r"lambda_2 = (\d)", asked)[1])
    assert np.linalg.eigvalsh(L)[1] == pytest.approx(value)
    (f,) = (sympy.Matrix(L) - value * sympy.eye(len(L))).nullspace()
    node, entry = re.search(r"f_(\w) = (-?\d)", asked).groups()
    f = list(f * int(entry) / f[nodes.index(node)])
    assert all(x.is_integer and 0 < abs(x) <= 6 for x in f)
    assert f"f = ({', '.join(map(str, f))})" in answer

    def ratio_cut(side):
        return nx.cut_size(graph, side, weight="weight") * Fraction(
            len(nodes), len(side) * (len(nodes) - len(side))
        )

    picks = list(product((0, 1), repeat=len(nodes) - 1))[1:]
    scores = sorted(
        ratio_cut([n for n, p in zip(nodes[1:], pick, strict=True) if p]) for pick in picks
    )
    best = ratio_cut([n for n, x in zip(nodes, f, strict=True) if x > 0])
    assert best == scores[0] < scores[1]
    assert sympy.latex(sympy.Rational(best)) + "$$" in answer

    known = set(re.findall(r"f_(\w) = ", asked))
    for equation, found in re.findall(r": \$([^$]*) = 0\$, so .*? and \$f_(\w) =", answer):
        assert set(re.findall(r"f_(\w)", equation)) - known == {found}
        in_python = re.sub(r"(\d)f", r"\1*f", equation)
        assert eval(in_python, {f"f_{n}": x for n, x in zip(nodes, f, strict=True)}) == 0
        known.add(found)
    assert known == set(nodes)


def test_seeds_repeat_and_differ():
    graphs = [make_problem(seed).W.tobytes() for seed in (*range(20), 0)]
    assert len(set(graphs)) == 20 and graphs[0] == graphs[-1]


def test_markdown_comes_with_its_picture_and_is_not_overwritten(tmp_path):
    command = ["problem", "--seed", "3", "--output", str(tmp_path)]
    assert main(command) == 0
    assert "(problem-3.png)" in (tmp_path / "problem-3.md").read_text()
    assert (tmp_path / "problem-3.png").read_bytes().startswith(b"\x89PNG")
    assert "RatioCut" in (tmp_path / "problem-3-key.md").read_text()
    assert (main(command), main([*command, "--force"])) == (2, 0)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_key_compiles_and_fits_the_page(tmp_path):
    options = ["--format", "latex", "--convention", "half", "-o", str(tmp_path)]
    assert main(["problem", "--seed", "5", *options]) == 0
    command = ["pdflatex", "-interaction=nonstopmode", "problem-5-key.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "Overfull" not in done.stdout
