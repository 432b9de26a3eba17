"""Every tutorial runs from top to bottom, and is stored with the outputs of such a run."""

import re
from copy import deepcopy
from pathlib import Path

import pytest

pytest.importorskip("nbformat")
pytest.importorskip("ipykernel")
for needed in ("nbclient", "anywidget", "networkx", "sklearn"):
    pytest.importorskip(needed)

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

TUTORIALS = sorted((Path(__file__).parents[2] / "tutorials").glob("*.ipynb"))
NUMBER = r"\d+(?:\.\d*)?(?:e[-+]?\d+)?"
each_tutorial = pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def answer_cells(notebook):
    """The code in the folded answers, which a reader will paste after the last cell."""
    answers = "\n".join(re.findall(r"<details>.*?</details>", prose(notebook), re.DOTALL))
    blocks = re.findall(r"```python\n(.*?)```", answers, re.DOTALL)
    return [nbformat.v4.new_code_cell(block) for block in blocks]


def complaints(notebook):
    """Errors, and what went to stderr. A warning there would also show a path on this machine."""
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    return [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]


def shown(cell):
    """What a cell shows, as text. A picture counts as one word, whatever is in it."""
    bundles = (out.get("data") or {"text/plain": out.text} for out in cell.get("outputs", []))
    return "".join("picture" if "image/png" in data else data["text/plain"] for data in bundles)


def printed(cell):
    """The same without its spacing. Numbers go by value, since round-off may turn 0 into -0."""
    pieces = re.split(rf"(-?{NUMBER})", shown(cell))
    return [float(text) if i % 2 else "".join(text.split()) for i, text in enumerate(pieces)]


def stale_cells(stored, fresh):
    pairs = zip(stored.cells, fresh.cells, strict=False)
    return [(old.source, new.outputs) for old, new in pairs if printed(old) != printed(new)]


def unbacked_numbers(notebook):
    """Decimals and larger whole numbers in the prose that no cell holds or prints, even rounded."""
    text = re.sub(
        r"```.*?```|\]\(.*?\)|\b(19|20)\d\d\b|section [\d.]+", " ", prose(notebook), flags=re.S
    )
    text = re.sub(r"^(\*\*|# )\d+b?\.|\\frac\d\d?|_\{\d+\}", " ", text, flags=re.M)
    cells = code_cells(notebook)
    known = re.findall(NUMBER, _ungrouped(" ".join(f"{c.source} {shown(c)}" for c in cells)))
    unbacked = []
    for number in re.findall(rf"(?<![\w.]){NUMBER}", _ungrouped(text)):
        decimals = len(number.partition(".")[2])
        near = any(abs(float(each) - float(number)) <= 0.5001 * 10**-decimals for each in known)
        unbacked += [number] if not near and (decimals or float(number) > 12) else []
    return unbacked


def _ungrouped(text):
    return re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", text)


@pytest.fixture
def execute(tmp_path, monkeypatch):
    """Run a notebook in memory, in an empty folder, on this interpreter."""
    monkeypatch.delenv("MPLBACKEND", raising=False)  # so that figures become outputs
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    folder = tmp_path / "empty"
    folder.mkdir()

    def run(notebook):
        # With no folders to search, "python3" can only mean the ipykernel installed here.
        specs = KernelSpecManager(kernel_dirs=[])
        manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=600,  # stops a hang, and is no measure of speed
            startup_timeout=300,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": str(folder)}},
        )
        return client.execute(cleanup_kc=True)

    return run


def test_the_tutorials_are_numbered_from_one_without_a_gap():
    numbers = [int(path.name[:2]) for path in TUTORIALS]
    assert set(numbers) == set(range(1, max(numbers) + 1))


def test_the_contents_list_every_tutorial_in_the_order_of_their_names():
    contents = (TUTORIALS[0].parent / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", contents, re.MULTILINE)
    assert listed == [path.name for path in TUTORIALS]


@each_tutorial
def test_it_is_stored_with_the_outputs_of_one_clean_run(path):
    notebook = read(path)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1)), "Restart the kernel, run all, and save."
    assert complaints(notebook) == []


@each_tutorial
def test_it_says_what_it_teaches_shows_a_run_and_has_folded_answers(path):
    notebook = read(path)
    assert all(words in notebook.cells[0].source for words in ("?", "You will learn", "You need"))
    assert any(re.search(r"\.explain\(|\.plot\(\)", cell.source) for cell in code_cells(notebook))
    assert prose(notebook).count("<details>") == prose(notebook).count("</details>") > 0


@each_tutorial
def test_its_links_lead_to_files(path):
    targets = re.findall(r"\]\(([\w./-]+\.(?:ipynb|md|py))[#)]", prose(read(path)))
    assert [target for target in targets if not (path.parent / target).is_file()] == []


@each_tutorial
def test_no_sentence_breaks_where_it_would_start_a_list(path):
    assert re.findall(r"^(?!\d\. |- | ).+\n(?:1\.|[-+*]) .*", prose(read(path)), re.M) == []


@each_tutorial
def test_it_runs_with_its_answers_and_prints_what_is_stored_and_said(path, execute):
    stored, fresh = read(path), read(path)
    fresh.cells += answer_cells(stored)
    execute(fresh)
    assert complaints(fresh) == []
    assert stale_cells(stored, fresh) == [], "Restart the kernel, run all, and save."
    assert unbacked_numbers(fresh) == [], "Have a cell print or assert these."


def test_a_stale_output_or_a_made_up_number_would_be_noticed(execute):
    said = nbformat.v4.new_markdown_cell("A third is 0.33, not 0.35.")
    fresh = execute(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(1 / 3)"), said])
    )
    assert unbacked_numbers(fresh) == ["0.35"]
    stored = deepcopy(fresh)
    assert stale_cells(stored, fresh) == []
    stored.cells[0].outputs[0].text = "0.3333333333333334"
    assert len(stale_cells(stored, fresh)) == 1


@pytest.mark.parametrize("ending", ["trace.plot()", "trace.plot();", "figure = trace.plot()"])
def test_a_cell_shows_the_overview_once(ending, execute):
    start = "import spectral_from_scratch as sfs\ntrace = sfs.cluster_points([0, 1, 8, 9], 2)\n"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(start + ending)])
    (output,) = execute(notebook).cells[0].outputs
    assert "image/png" in output.data


def test_a_failing_cell_would_be_noticed(execute):
    cells = [nbformat.v4.new_code_cell("1 / 0")]
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        execute(nbformat.v4.new_notebook(cells=cells))
