"""Inside course/, a folder or file imports only those before it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import spectral_from_scratch as sfs

COURSE = Path(sfs.course.__file__).parent
ORDER = [
    *("conventions", "answers", "printing", "running", "slips"),
    *("checking", "comparing", "reviewing", "handouts", "grading", "__init__"),
]


def parts_imported(path):
    package = ".".join(path.relative_to(COURSE.parents[1]).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}".split(".") for alias in node.names]
            yield from (name[2] for name in names if name[1] == "course")


def test_imports_run_one_way():
    pairs = {
        (path.relative_to(COURSE).with_suffix("").parts[0], imported)
        for path in COURSE.rglob("*.py")
        for imported in parts_imported(path)
    }
    assert ("checking", "slips") in pairs
    assert [(a, b) for a, b in pairs if ORDER.index(a) < ORDER.index(b)] == []
