"""The short explanation, for each kind of run and in each form."""

import numpy as np
import pytest

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import main
from spectral_from_scratch.examples import WORKED
from spectral_from_scratch.methods import METHODS

FORMS = ("text", "markdown", "latex", "html")
SEVEN = sfs.examples.seven_node()


def table_under(text, title, rows):
    """The numbers in the last lines of a section, without the row labels."""
    section = text.split(f"\n{title}")[1].split("\n\n")[0]
    return np.array([line.split()[1:] for line in section.splitlines()[-rows:]], dtype=float)


@pytest.mark.parametrize("method", [*METHODS, "auto"])
def test_seven_nodes_take_at_most_80_lines_and_end_with_how_to_see_more(method, capsys):
    trace = sfs.cluster_graph(SEVEN, 3, method=method)
    trace.explain(brief=True)
    text = capsys.readouterr().out
    assert len(text.splitlines()) <= 80 and "explain()" in text.split("\n\n")[-1]
    assert np.array_equal(table_under(text, "Weights", 7), SEVEN)
    shown = table_under(text, "Eigenvectors", 7)
    assert np.allclose(shown[:, : trace.U.shape[1]], trace.U, atol=5e-5)
    assert np.allclose(shown[:, -trace.embedding.shape[1] :], trace.embedding, atol=5e-5)
    assert all(f"Cluster {c} has {size} node" in text for c, size in enumerate(trace.sizes))


@pytest.mark.parametrize(
    ("run", "sentence"),
    [
        (lambda: sfs.cluster_points(sfs.examples.moons(120)[0], 2), "Tables show 4 of the 120"),
        (lambda: sfs.embed_graph(SEVEN, 2, diffusion_time=2), "and multiplied by"),
        (lambda: sfs.score_partition(SEVEN, [0, 0, 2, 2, 1, 1, 1]), "178/105"),
        (lambda: sfs.recursive_cut(SEVEN, 3), "The splits"),
        (lambda: sfs.kernel_kmeans(SEVEN @ SEVEN, 2), "to its nearest centre"),
    ],
)
def test_every_kind_of_run_has_it_in_every_form(run, sentence):
    result = run()
    for form in FORMS:
        write = getattr(result, f"to_{form}")
        text = " ".join(write(brief=True).split())
        assert sentence in text and "To see every step" in text and len(text) < len(write())


def test_a_doubt_is_not_left_out():
    with pytest.warns(sfs.SpectralWarning):
        trace = sfs.cluster_graph(sfs.examples.cycle_graph(8), 2)
    assert trace.notes[0] in " ".join(trace.to_text(brief=True).split())


@pytest.mark.parametrize("name", WORKED)
def test_the_command_names_the_source_of_each_worked_example(name, capsys):
    assert main(["explain", name, "--brief"]) == 0
    text = capsys.readouterr().out
    assert len(text.splitlines()) <= 80
    assert any(author in text.split("\n\n")[1] for author in ("Luxburg", "Leskovec", "Zachary"))


def test_one_step_has_no_brief_form():
    with pytest.raises(ValueError, match="Leave it out to see the step 'L'"):
        sfs.cluster_graph(SEVEN, 3).explain("L", brief=True)
