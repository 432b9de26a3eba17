"""The explain and cluster commands, as a user types them."""

import inspect
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread, imsave

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.flags import FLAG_OF
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.cli.messages import as_flags
from spectral_from_scratch.examples import WORKED
from spectral_from_scratch.support import progress

FILES = {
    "line.csv": "x\n0\n1\n2\n10\n11\n12\n",
    "flowers.csv": "x,kind\n0,a\n1,a\n2,a\n10,b\n11,b\n12,b\n",
    "two.edges": "1 2\n2 3\n3 1\n3 10\n10 11\n11 12\n12 10\n",
    "three.edges": "1 2\n2 3\n3 1\n3 10\n10 11\n11 12\n12 10\n20 21\n30 31\n",
    "truth.csv": "id,team\n12,b\n11,b\n10,b\n99,c\n3,a\n2,a\n1,a\n",
    "names.csv": 'from,to\n=1+1,"Li, Na"\n"Li, Na",-5\n-5,北京\n',
    "directed.csv": "0,4,0,0\n2,0,1,0\n0,0,0,5\n0,0,5,0\n",
    "distances.csv": "0,1,9,10\n1,0,8,9\n9,8,0,1\n10,9,1,0\n",
}
TWO = "node,cluster\n1,0\n2,0\n3,0\n10,1\n11,1\n12,1\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(content, encoding="utf-8")

    def run(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


def clusters(out):
    return "".join(line[-1] for line in out.splitlines()[1:])


def test_cluster_prints_csv_and_keeps_notes_off_stdout(run):
    note = "note: Read 6 nodes and 7 edges.\n"
    assert run("cluster two.edges --as edges -k 2") == (0, TWO, note)
    assert run("cluster two.edges --as edges -k 2 -q") == (0, TWO, "")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("line.csv -k 2", "000111"),
        ("line.csv -k auto --graph knn --n-neighbors 2", "000111"),
        ("line.csv -k 2 --graph gaussian --sigma local --standardize --assign sweep", "000111"),
        ("line.csv -k 2 --init 5,0 --method njw --solver iterative", "111000"),
        ("three.edges --as edges -k 2 --largest-component", "000111"),
        ("directed.csv --as matrix -k 2 --symmetrize mean", "0011"),
        ("distances.csv --as distances -k 2", "0011"),
        ("seven-node", "2000211"),
        ("seven-node -k 7", "0123456"),
    ],
)
def test_options_reach_the_pipeline(run, arguments, expected):
    status, out, _ = run(f"cluster {arguments}")
    assert (status, clusters(out)) == (0, expected)


def test_every_option_of_the_pipeline_is_a_flag():
    options = set(inspect.signature(sfs.cluster_points).parameters)
    assert options - set(FLAG_OF) == {"X", "names", "progress"}


def test_names_stay_text_in_a_spreadsheet(run):
    _, out, _ = run("cluster names.csv -k 2")
    assert out == 'node,cluster\n\'=1+1,0\n"Li, Na",0\n-5,1\n北京,1\n'


def test_excel_gets_a_byte_order_mark_only_when_asked(run):
    run("cluster names.csv -k 2 -o plain.csv")
    run("cluster names.csv -k 2 -o excel.csv --excel")
    assert Path("plain.csv").read_bytes().startswith(b"node,")
    assert Path("excel.csv").read_bytes() == b"\xef\xbb\xbf" + Path("plain.csv").read_bytes()


@pytest.mark.parametrize(
    "flags",
    ["-k 2", "-k 2 --step L", "-k 2 --why 10", "-k 2 -o a.md", "-k 9", "-k 2 --format html"],
)
def test_explain_shows_the_readers_notes_once(run, flags):
    _, out, err = run(f"explain two.edges --as edges {flags}")
    assert (out + err).count("Read 6 nodes and 7 edges.") == 1


@pytest.mark.parametrize(
    "arguments",
    ["two.edges --as edges --truth truth.csv", "flowers.csv --as points --label-column kind"],
)
def test_truth(run, arguments):
    assert "of 6 nodes: adjusted Rand index 1.000" in run(f"cluster {arguments} -k 2")[2]


def test_a_warning_is_one_plain_message_with_flags(run):
    status, _, err = run("cluster three.edges --as edges -k 2 -q")
    assert status == 0
    assert err.startswith("warning: ") and err.count("\n") == 1 and "-k 3" in err


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Use sigma=0.5. Or header=False.", "Use --sigma 0.5. Or --no-header."),
        ('Use decimal="," or kind="edges".', 'Use --decimal "," or --as edges.'),
        ("tau would be ignored; n_init too", "--tau would be ignored; --n-init too"),
        ("runs/k=3.csv: 'seed=1' in max_iter.txt", "runs/k=3.csv: 'seed=1' in max_iter.txt"),
        ("If so, use cluster_distances.", "If so, use --as distances."),
    ],
)
def test_remedies_read_as_flags(message, expected):
    assert as_flags(message) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("eight-node", "seven-node"),
        (". -k 2", "folder"),
        ("binary.csv -k 2", "--encoding"),
        ("binary.png -k 2", "cannot be read as a picture"),
        ("binary.mat -k 2", "cannot be read as a .mat"),
        ("line.csv", "-k"),
        ("line.csv -k 2.5", "whole number"),
        ("line.csv -k 7", "from 1 to 6"),
        ("line.csv -k 2 --encoding klingon", "klingon"),
        ("line.csv -k 2 --tau 1", "--method regularized"),
        ("line.csv -k 2 --truth nowhere.csv", "nowhere.csv: No such file"),
        ("line.csv -k 2 -o nowhere/out.csv", "no folder"),
        ("line.csv -k 2 -o line.csv --force", "named twice"),
        ("line.csv -k 2 --plot out.doc", ".png"),
        ("two.edges -k 2", "--as points or --as edges"),
        ("two.edges -k 2 --as edges --n-neighbors 0", "--n-neighbors does not apply"),
        ("distances.csv -k 2", "--as matrix or --as distances"),
        ("directed.csv -k 2 --as matrix", "--symmetrize"),
    ],
)
@pytest.mark.parametrize("command", ["cluster", "explain"])
def test_bad_input_gives_a_short_message(run, command, arguments, message):
    if ".mat" in arguments:
        pytest.importorskip("scipy")
    for suffix in ("csv", "png", "mat"):
        Path(f"binary.{suffix}").write_bytes(bytes(range(255, 0, -1)))
    status, out, err = run(f"{command} {arguments} -q")
    assert (status, out) == (2, "")
    assert err.startswith("error: ") and message in err and len(err) < 400


def test_a_file_is_replaced_only_by_force(run):
    command = "cluster two.edges --as edges -k 2 -o line.csv"
    assert run(command)[0] == 2
    assert Path("line.csv").read_text() == FILES["line.csv"]
    assert run(command + " --force")[:2] == (0, "")
    assert Path("line.csv").read_text() == TWO


def test_seven_node_follows_the_recipe_and_then_scores_the_trial(run):
    status, out, err = run("explain seven-node")
    recipe, trial = out.split("The trial partition\n")
    assert (status, err) == (0, "")
    assert all(score in trial for score in ("9/2", "9/4", "3/2"))
    assert "k-means" in recipe


@pytest.mark.parametrize("example", WORKED)
def test_each_example_is_explained_and_listed(run, example):
    assert run(f"explain {example}")[1].startswith(f"The {example} example")
    assert example in "".join(run("explain --help")[1].split())


@pytest.mark.parametrize(
    ("name", "once"), [("a.html", "</html>"), ("a.tex", r"\begin{document}"), ("a.md", "\n# ")]
)
def test_each_format_is_one_document(run, name, once):
    assert run(f"explain seven-node -o {name}") == (0, "", "")
    document = "\n" + Path(name).read_text(encoding="utf-8")
    assert document.count(once) == 1
    assert "The trial partition" in document and "The clustering" in document


def test_one_step_and_one_node(run):
    trace = sfs.cluster_graph(sfs.read_graph("two.edges"), 2)
    assert run("explain two.edges --as edges -k 2 --step L")[1] == trace.to_text("L")
    assert "10" in run("explain two.edges --as edges -k 2 --why 10")[1].splitlines()[0]


def test_a_picture_is_segmented_and_drawn(run):
    imsave("flag.png", np.array([[0, 0, 1, 1]] * 2))
    status, out, _ = run("cluster flag.png -k 2 --plot out.png")
    assert (status, clusters(out)) == (0, "00110011")
    assert imread("out.png").std() > 0


def test_progress_is_for_terminals(run, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert run("cluster five-node")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert " s] " in run("cluster five-node")[2]
    assert run("cluster five-node --no-progress")[2] == ""


def test_a_missing_matplotlib_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, err = run("cluster five-node --plot out.png")
    assert status == 2 and "pip install matplotlib" in err


def test_a_closed_pipe_is_silent():
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-m", "spectral_from_scratch", "cluster", "five-node"]
    done = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (2, b"")
