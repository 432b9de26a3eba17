"""Load a student's script or notebook inside a limited process, running only what is needed."""

import ast
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from .dependencies import needed
from .isolation import error_in_words, quiet, seeded
from .process import IMPORT_SECONDS, Job
from .source import Broken, Statement, read_source

READING = "reading"  # the first step. Each of the others is named by its place in the file


def load(job: Job, path: Path, names: Sequence[str], seed: int) -> dict[str, Any] | None:
    """The file's variables, once the statements behind `names` have run. None if it is unreadable.

    It logs these events, each with a message as its detail:
    "unreadable"; "raised", named by the statement's place; "absent", named by a module that is
    not installed, with the place as its detail; "broken", named by the functions that a syntax
    error cost, with spaces between them.
    """
    if READING in job.fatal:
        job.log("unreadable", "", "The file could not be read as Python.")
        return None
    try:
        with job.step(READING, IMPORT_SECONDS):
            pieces = read_source(path)
            statements = needed([piece for piece in pieces if isinstance(piece, Statement)], names)
    except (ValueError, OSError) as error:
        job.log("unreadable", "", str(error))
        return None
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(path)
    namespace = vars(module)
    sys.path.append(str(path.parent))  # last, so that a student's random.py hides nothing
    finder = FileFinder(str(path.parent), (partial(OwnModule, job), [".py"]))  # type: ignore[arg-type]
    sys.path_importer_cache[str(path.parent)] = finder
    for statement in statements:
        if statement.place in job.fatal:
            continue
        functions = {name: namespace.get(name) for name in names}
        _execute(job, statement, namespace, seed)
        for name, function in functions.items():
            if callable(function) and not callable(namespace.get(name)):
                namespace[name] = function  # as after cut = cut(W, labels)
    for piece in pieces:
        if isinstance(piece, Broken):
            job.log("broken", " ".join(piece.functions), piece.message)
    return namespace


def _execute(job: Job, statement: Statement, namespace: dict[str, Any], seed: int) -> None:
    nodes = [statement.node, *ast.iter_child_nodes(statement.node)]
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
    seconds = max(job.seconds, IMPORT_SECONDS) if imports else job.seconds
    with job.step(statement.place, seconds), quiet(), seeded(seed):
        _run(job, statement, namespace)


def _run(job: Job, statement: Statement, namespace: dict[str, Any]) -> None:
    try:
        exec(statement.code, namespace)
    except (Exception, SystemExit) as error:
        job.log("raised", statement.place, error_in_words(error, {}))
        if isinstance(error, ModuleNotFoundError) and error.name:
            job.log("absent", error.name, statement.place)


class OwnModule(SourceFileLoader):
    """Imports a module that lies beside the file, losing only the statements that fail.

    Its last lines are often a demonstration, which reads data that was not handed in.
    """

    def __init__(self, job: Job, name: str, path: str) -> None:
        super().__init__(name, path)
        self.job = job

    def exec_module(self, module: ModuleType) -> None:
        path = Path(self.path)
        for piece in read_source(path, f"{path.name}, "):
            if isinstance(piece, Broken):
                self.job.log("broken", " ".join(piece.functions), piece.message)
            else:
                _run(self.job, piece, vars(module))
