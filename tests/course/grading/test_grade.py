"""The instructor's whole way: generate, solve, break, and grade a folder of ordinary accidents."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from oracles import nbformat

from spectral_from_scratch.cli.main import main
from spectral_from_scratch.course import EXERCISES
from spectral_from_scratch.course.handouts.assignment import Assignment, read_assignment

pytest.importorskip("scipy")  # one of the submissions uses it

SOLUTIONS = Path(__file__).parents[1] / "submissions"
GOOD = (SOLUTIONS / "vectorized.py").read_text()
DEGREES = "return np.diag(W.sum(axis=1))"
CUT = "return W[labels[:, None] != labels].sum() / 2"


def notebook(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


DEMO = """
import sys
import matplotlib.pyplot as plt
import spectral_from_scratch as sfs
sfs.check(laplacian)
W = np.loadtxt("not-here.txt")
plt.show()
name = input("Your name? ")
cut = cut(np.ones((2, 2)), np.arange(2))
while True:
    print("flood")
sys.exit(1)
"""
SETUP = """
SCALES = {}
for word in ["half"]:
    SCALES[word] = 0.5
def setup():
    global ONE
    ONE = 1
setup()
def cut(W: Unknown, labels):
    return ONE * SCALES["half"] * W[labels[:, None] != labels].sum()
"""
# name: (the file, the exercises that it loses, words in its feedback)
SUBMISSIONS = {
    "ada/work.py": (GOOD, [], "14/14"),
    "bob/work.py": (GOOD.replace(CUT, CUT[:-4]), ["cut"], "counted twice"),
    "=SUM(1).py": ("\ufeff" + (SOLUTIONS / "loops.py").read_text().replace("\n", "\r\n"), [], ""),
    "scipy.py": ((SOLUTIONS / "with_scipy.py").read_text(), [], ""),
    "syntax.py": (GOOD.replace(DEGREES, DEGREES[:-1]), ["degree_matrix"], "SyntaxError"),
    "loop.py": (
        GOOD.replace(DEGREES, "while True: print('x' * 99)"),
        ["degree_matrix"],
        "time limit",
    ),
    "exit.py": (GOOD.replace(DEGREES, "import sys; sys.exit()"), ["degree_matrix"], "exit()"),
    "crash.py": (GOOD.replace(CUT, "import os; os._exit(1)"), ["cut"], "ends the Python process"),
    "input.py": (GOOD.replace(CUT, "return float(input())"), ["cut"], "input()"),
    "flood.py": (GOOD.replace(CUT, f"print('x' * 10**7); {CUT}"), [], ""),
    "demo.py": (GOOD + DEMO, [], ""),
    "setup.py": (GOOD + SETUP, [], ""),
    "star.py": ("from math import *\n" + GOOD.replace(CUT, f"{CUT} * cos(0)"), [], "14/14"),
    "needed_loop.py": (
        "import numpy as np\nwhile True:\n    np = np\n" + GOOD,
        [],
        "line 2: It ran",
    ),
    "wrapper.py": (
        "import spectral_from_scratch as s\n" + GOOD.replace(CUT, "return s.cut(W, labels)"),
        [],
        "Flagged: cut calls spectral_from_scratch: return s.cut(W, labels)",
    ),
    "alias.py": (
        GOOD + "from spectral_from_scratch import ncut",
        [],
        "Flagged: ncut is a function",
    ),
    "cells.ipynb": (
        "\ufeff"
        + notebook(
            "%matplotlib inline\n!pip install numpy\nfrom spectral_from_scratch import *",
            "%%bash\nls -l",
            "%%time\n" + GOOD,
            "np.diag?",
            "for x in",
            "def ncut(W, labels)\n    return 0",
            "check(laplacian)",
        ),
        [],
        "cell 5, line 1: SyntaxError",
    ),
    "cut_short.ipynb": (notebook(GOOD)[:200], EXERCISES, "not a whole Jupyter notebook"),
    "empty.py": ("", EXERCISES, "No function of this name"),
}


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    assert main(["assignment", str(root / "in" / "untouched")]) == 0
    for name, (text, _, _) in {**SUBMISSIONS, ".ipynb_checkpoints/x.py": ("", 0, 0)}.items():
        (root / "in" / name).parent.mkdir(exist_ok=True)
        (root / "in" / name).write_bytes(text.encode())
    before = sorted((root / "in").rglob("*"))
    options = ["--csv", root / "marks.csv", "--feedback", root / "out", "--timeout", 1, "--seed", 5]
    assert main(["grade", str(root / "in"), *map(str, options)]) == 0
    assert sorted((root / "in").rglob("*")) == before
    return rows_of(root / "marks.csv"), root / "out"


@pytest.mark.parametrize("name", SUBMISSIONS)
def test_an_accident_costs_only_what_it_must(graded, name):
    rows, feedback = graded
    _, lost, words = SUBMISSIONS[name]
    row = rows["'" + name if name.startswith("=") else name]
    text = (feedback / f"{name}.txt").read_text(encoding="utf-8")
    assert [exercise for exercise in EXERCISES if row[exercise] == "0"] == list(lost), text
    assert row["total"] == str(14 - len(lost))
    assert words in text and len(text) < 3000
    assert bool(row["flags"]) == ("Flagged" in words)


def test_the_untouched_starter_gets_nothing_and_nothing_else_is_marked(graded):
    rows, _ = graded
    assert rows["untouched/starter.py"]["total"] == rows["untouched/starter.ipynb"]["total"] == "0"
    assert len(rows) == len(SUBMISSIONS) + 2


def test_plots_and_scikit_learn_inside_a_function(tmp_path):
    (tmp_path / "work.py").write_text(
        "import matplotlib.pyplot as plt\n"
        "def normalize_rows(U):\n"
        "    from sklearn.preprocessing import normalize\n"
        "    plt.show()\n"
        "    return normalize(U)\n"
    )
    assert main(["grade", str(tmp_path), "--csv", str(tmp_path / "marks.csv")]) == 0
    row = rows_of(tmp_path / "marks.csv")["work.py"]
    assert row["total"] == "1" and row["flags"].endswith("calls scikit-learn: return normalize(U)")


CHOSEN = """\ufeff[assignment]
format = 1
title = Homework #3: 100% <b>cuts</b>
convention = half  # as in the lectures
symmetrize = or

[points]
ncut = 0.2
cut = 0.1
"""


def test_the_instructors_choice_reaches_every_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("assignment.ini").write_text(CHOSEN, encoding="utf-8")
    assert main(["assignment", "."]) == 0
    assert Path("assignment.ini").read_text(encoding="utf-8") == CHOSEN
    handout, starter = Path("handout.md").read_text(), Path("starter.py").read_text()
    assert r"# Homework \#3: 100% \<b\>cuts\</b\>" in handout and "0.3 points in all" in handout
    assert "half the sum" in handout and "half the sum" in starter and starter.count("def ") == 2
    book = nbformat.read("starter.ipynb", 4)
    nbformat.validate(book)
    tests = {c.source: c.metadata.nbgrader.points for c in book.cells if c.metadata.nbgrader.grade}
    assert tests == {'sfs.check(ncut, convention="half")': 0.2, "sfs.check(cut)": 0.1}

    Path("mine.py").write_text(GOOD)
    assert main(["grade", ".", "--gradescope", "results.json"]) == 0
    results = json.loads(Path("results.json").read_text())
    marks = [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]]
    assert marks == [("ncut", 0, 0.2, "failed"), ("cut", 0.1, 0.1, "passed")]
    assert "another convention" in results["tests"][0]["output"] and results["score"] == 0.1

    Path("mine.py").write_text(GOOD.replace("W[labels == c].sum()", "W[labels == c].sum() / 2"))
    for arguments, status, score in ((["mine.py"], 0, "0.3/0.3"), ([], 1, "0/0.3")):
        command = [sys.executable, "self_check.py", *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (status, "") and score in done.stdout


def test_nothing_is_overwritten_unasked(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("starter.py").write_text(GOOD)
    Path("marks.csv").write_text("last year")
    assert main(["assignment", "."]) == 2
    assert main(["grade", "starter.py", "--csv", "marks.csv"]) == 2
    assert capsys.readouterr().err.count("--force") == 2
    assert main(["grade", "starter.py", "--csv", "starter.py", "--force"]) == 2
    assert {p.name: p.read_text() for p in Path().iterdir()} == {
        "starter.py": GOOD,
        "marks.csv": "last year",
    }
    assert main(["assignment", ".", "--force"]) == 0
    assert read_assignment(Path("assignment.ini")) == Assignment()


def test_borrowed_answers_are_flagged_and_unread_files_are_listed(tmp_path, capsys):
    (tmp_path / "all.py").write_text("from spectral_from_scratch import *")
    (tmp_path / "key.py").write_text(
        "from spectral_from_scratch.course.checking.exercises import *"
    )
    (tmp_path / "late.zip").write_text("")
    assert main(["grade", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "all.py: 13/14 (flagged)" in printed.err
    assert "spectral_clustering is a function of spectral_from_scratch" in printed.out
    assert f"not a .py file or a notebook: {tmp_path / 'late.zip'}" in printed.err


def test_the_gradebook_has_a_byte_order_mark_only_for_excel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("assignment.ini").write_text("[points]\ncut = 1")
    Path("李;=1+1.py").write_text(GOOD)
    assert main(["grade", ".", "--csv", "plain.csv"]) == 0
    assert main(["grade", ".", "--csv", "excel.csv", "--excel"]) == 0
    plain = "submission,cut,total,out_of,flags,notes\n李;'=1+1.py,1,1,1,,\n"
    assert Path("plain.csv").read_bytes() == plain.encode("utf-8")
    assert Path("excel.csv").read_bytes() == plain.encode("utf-8-sig")


def test_gradescope_refuses_two_attempts(tmp_path, capsys):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("def cut(W, labels): return 1")
    assert main(["grade", str(tmp_path), "--gradescope", str(tmp_path / "results.json")]) == 2
    assert "a.py, b.py" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[points]\nlaplacain = 1", "Did you mean laplacian"),
        ("[points]\ncut = 1,5", "such as 2 or 0.5"),
        ("[points]\ncut = -1", "from 0"),
        ("[points]\ncut = nan", "from 0"),
        ("[points]\ncut = 1\ncut = 2", "line 3: cut appears twice"),
        ("[points]\ncut", "line 2"),
        ("[points]\n", "sets no exercise"),
        ("cut = 1", "line 1"),
        ("", "no .assignment. or .points."),
        ("[marks]\ncut = 1", "not '.marks.'"),
        ("[assignment]\nconvention = halved", '"sum", "half", "mean"'),
        ("[assignment]\ncolour = red", "not 'colour'"),
        ("[assignment]\nformat = 3", "Upgrade"),
    ],
)
def test_a_faulty_instructors_file_is_explained(tmp_path, text, words):
    (tmp_path / "a.ini").write_text(text)
    with pytest.raises(ValueError, match=f"a.ini.*{words}"):
        read_assignment(tmp_path / "a.ini")
