"""Write down what the installed release offers and stores, for later releases to be held to.

    python tests/promises/snapshot.py

Run it once for each release. It makes releases/VERSION, whose files are never edited.
"""

import argparse
import importlib
import inspect
import json
import pickle
import re
import tempfile
from collections.abc import Mapping
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

import numpy as np

import spectral_from_scratch as sfs
from spectral_from_scratch.cli.main import build_parser, main

HERE = Path(__file__).parent
NAMESPACES = ("", ".course", ".examples", ".files", ".plot", ".theory")
# What calls return, or the notebooks import, although no namespace lists it.
CLASSES = (
    *("SparseMatrix", "ImplicitMatrix", "SolverReport", "KMeansResult", "Round", "KernelRound"),
    *("Segmentation", "KSuggestion", "Candidate", "GraphFile", "PointsFile", "NotFittedError"),
    *("RecursiveCut", "Split", "Stability", "Review"),
)


def find(path):
    """A name in a public namespace, or else the class of that name, wherever it is defined."""
    module, _, name = path.rpartition(".")
    if module in [sfs.__name__ + space for space in NAMESPACES]:
        return getattr(importlib.import_module(module), name)
    root = Path(sfs.__file__).parent
    defines = re.compile(rf"^class {name}\b", re.MULTILINE).search
    (home,) = (file for file in root.rglob("*.py") if defines(file.read_text(encoding="utf-8")))
    parts = home.relative_to(root.parent).with_suffix("").parts
    return getattr(importlib.import_module(".".join(parts)), name)


def parameters(function):
    """Each as it is written in a def, in order: "k", "*seed=0" if keyword-only, or "trace/"."""
    marks = {"POSITIONAL_ONLY": "{}/", "KEYWORD_ONLY": "*{}", "VAR_KEYWORD": "**{}"}
    return [
        marks.get(each.kind.name, "{}").format(each.name)
        + ("" if each.default is each.empty else f"={each.default!r}")
        for each in inspect.signature(function).parameters.values()
    ]


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith(sfs.__name__)]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def describe(value):
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    if not inspect.isclass(value):
        return {}
    methods = {name: getattr(value, name, None) for name in ("__init__", *members(value))}
    signatures = {
        name: parameters(method)
        for name, method in methods.items()
        if inspect.isfunction(method) or inspect.ismethod(method)
    }
    return {"members": members(value), "methods": signatures}


def flags(parser, prefix=""):
    """Every command's flags, as in "cluster --seed", and its positional arguments."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, inner in action.choices.items():
                yield from flags(inner, f"{command} ")
            continue
        for flag in action.option_strings or [action.dest]:
            usage = [action.nargs, str(action.default), action.required]
            yield prefix + flag, {"usage": usage, "choices": list(action.choices or ())}


def interface():
    spaces = [importlib.import_module(sfs.__name__ + space) for space in NAMESPACES]
    paths = [f"{space.__name__}.{name}" for space in spaces for name in space.__all__]
    return {path: describe(find(path)) for path in (*paths, *CLASSES)} | dict(flags(build_parser()))


def stored_runs():
    W, X = sfs.examples.seven_node(), sfs.examples.blobs(15, 0.5)[0]
    club, tracer = sfs.examples.karate_club(), sfs.Tracer()
    tracer.record("L", sfs.laplacian(tracer.record("W", W)))
    tracer.record("sizes", [2, 3, 2])
    return {
        "dense": sfs.cluster_graph(W, 3, method="ratio_cut", drop_first=True, init=[1, 5, 0]),
        "iterative": sfs.cluster_graph(club > 0, 2, solver="iterative"),
        "sparse": sfs.cluster_points(X, 3, graph="knn", n_neighbors=5, solver="iterative"),
        "exact": sfs.cluster_graph(sfs.as_fractions(W) / 3, 2, names="abcdefg", assign="sweep"),
        "auto_k": sfs.cluster_points(np.r_[X, X[:2]], "auto", method="regularized"),
        "scored": sfs.score_partition(W, list("xxzzyyy")),
        "recorded": tracer.trace(),
        "distances": sfs.cluster_distances(sfs.pairwise_distances(X), 3, graph="gaussian"),
        "auto_method": sfs.cluster_graph(club, "auto", method="auto"),
        "modularity": sfs.cluster_graph(club, 2, method="modularity", solver="iterative"),
        "median": sfs.cluster_graph(np.kron(np.eye(3), W[:3, :3]), 2, assign="median"),
        "embedding": sfs.embed_points(X, 2, diffusion_time=2),
        "trials": sfs.cluster_points(X, "auto"),
    }


def stored_results(folder):
    """One of every other kind of thing that a call returns."""
    W, X, club = (
        sfs.examples.seven_node(),
        sfs.examples.blobs(15, 0.5)[0],
        sfs.examples.karate_club(),
    )
    trace, tracer = sfs.cluster_graph(W, 3, names="abcdefg"), sfs.Tracer()
    tracer.record("W", W)
    (folder / "points.csv").write_text("name,x,y\na,1,2\nb,3,4\nc,5,7\n")
    (folder / "edges.csv").write_text("source,target\na,b\nb,c\nd,e\n")
    return {
        "tracer": tracer,
        "summary": trace.summary(list("xxzzyyy")),
        "recursive_cut": sfs.recursive_cut(club, 3, method="modularity"),
        "stability": sfs.stability(trace, runs=2),
        "segmentation": sfs.segment_image(np.kron([[0.0, 1.0]], np.ones((3, 3))), 2),
        "kernel_kmeans": sfs.kernel_kmeans(X @ X.T, 3),
        "kmeans": sfs.kmeans(X, 3),
        "suggestion": sfs.suggest_k(trace.eigenvalues),
        "sparse_rows": sfs.cluster_points(sparse_rows(), 2).X,
        "points_file": sfs.read_points(folder / "points.csv"),
        "graph_file": sfs.read_graph(folder / "edges.csv"),
        "optimum": sfs.theory.best_partition(W, 3, "ncut"),
        "min_cut": sfs.theory.min_cut(W),
        "claim": sfs.theory.zero_eigenvalues(W),
        "claims": sfs.theory.cheeger(W),
        "certificate": sfs.theory.certify_eigenvalues([[1, -1], [-1, 1]], [0, 2]),
        "comparison": sfs.compare(trace, D=trace.D, L=-trace.L),
        "review": sfs.review(with_largest_eigenvectors, takes="graph"),
    }


def sparse_rows():
    from scipy.sparse import csr_matrix

    return csr_matrix((np.arange(1.0, 7), (range(6), [0, 0, 0, 9, 9, 9])), shape=(6, 10**6))


def with_largest_eigenvectors(W, k):
    return sfs.kmeans(np.linalg.eigh(sfs.laplacian(W))[1][:, -k:], k).labels


def contents(value):
    """All that a result shows to its reader, as plain data that needs no class of ours."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if hasattr(value, "to_scipy"):
        return contents(value.to_scipy().data)
    held = {}
    if isinstance(value, Mapping):
        held["items"] = {name: contents(value[name]) for name in value}
    elif isinstance(value, tuple | list):
        held["items"] = [contents(each) for each in value]
    elif isinstance(value, int | float | Fraction | str | None):
        held["value"] = str(value)
    for name in ("settings", "names", "notes") if isinstance(value, sfs.Trace) else fields(value):
        held[name] = contents(getattr(value, name))
    return held


def fields(value):
    if not type(value).__module__.startswith(sfs.__name__):
        return []
    names = {*members(type(value)), *getattr(value, "__dict__", ())}
    return sorted(name for name in names if name[0] != "_" and not callable(getattr(value, name)))


def write_pickles(folder):
    """Each object goes with plain data: what it held, and what it answered, when it was stored."""
    for name, trace in stored_runs().items():
        facts = {"steps": list(trace), "settings": dict(trace.settings), "names": trace.names}
        facts |= {"notes": trace.notes, "L": np.asarray(trace.L)}
        if "labels_from" in trace.settings:
            facts["with_k"] = {k: trace.with_k(k).labels.tolist() for k in (2, 3)}
        (folder / f"trace_{name}.pickle").write_bytes(pickle.dumps((trace, facts), 4))
    X = sfs.examples.blobs(15, 0.5)[0]
    model = sfs.SpectralClustering(3, method="njw", standardize=True, random_state=1).fit(X)
    facts = {"X": X, "new": X + 0.3, "predicted": model.predict(X + 0.3), "repr": repr(model)}
    (folder / "estimator.pickle").write_bytes(pickle.dumps((model, facts), 4))
    with tempfile.TemporaryDirectory() as files:
        for name, result in stored_results(Path(files)).items():
            stored = pickle.dumps(result, 4)  # before any member has been read, and so cached
            (folder / f"result_{name}.pickle").write_bytes(
                pickle.dumps((stored, contents(result)), 4)
            )


def write_course(folder):
    """An assignment that an instructor has edited, and the marks of its empty starter."""
    config = folder / "assignment" / "assignment.ini"
    config.parent.mkdir()
    config.write_text(
        "[assignment]\nformat = 2\ntitle = Homework 3\nconvention = mean\nsymmetrize = or\n"
        "gaussian_diagonal = either\n\n"
        "[points]\nknn_graph = 1.5\nlaplacian = 2\nncut = 3\nspectral_clustering = 4\n\n"
        "[names]\nlaplacian = getLaplacian\n\n[credit]\nconvention = 0.5\nin_place = 0.25\n\n"
        "[gradescope]\nvisibility = after_due_date\nncut = hidden\n"
    )
    assert main(["assignment", str(config.parent)]) == 0
    outputs = ["--csv", str(folder / "gradebook.csv"), "--gradescope", str(folder / "results.json")]
    assert (
        main(["grade", str(config.parent / "starter.py"), "--config", str(config), *outputs]) == 0
    )


if __name__ == "__main__":
    release = HERE / "releases" / version("spectral-from-scratch")
    release.mkdir(parents=True)
    lines = [f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in interface().items()]
    (release / "interface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    write_pickles(release)
    write_course(release)
