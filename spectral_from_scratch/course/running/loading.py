"""Load a student's script or notebook inside a job's process, running only what is needed."""

import ast
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from .dependencies import needed_statements
from .isolation import error_in_words, quiet, seeded
from .process import IMPORT_SECONDS, Job
from .source import Statement, SyntaxFault, read_source

Namespace = dict[str, object]


def load(job: Job, path: Path, names: Sequence[str], seed: int) -> Namespace | None:
    """Run the statements that `names` depend on, and return the file's variables.

    It returns None if the file cannot be read. It logs these events:

    kind              name                            detail
    "unreadable"                                      the reason
    "note"                                            the place and the error of a failed statement
    "missing module"  the module                      the place of the import
    "syntax error"    the functions that it affects   the message
    """
    if "reading" in job.fatal_steps:
        job.log("unreadable", detail="The file could not be read as Python.")
        return None
    try:
        with job.step("reading", IMPORT_SECONDS):
            pieces = read_source(path)
            statements = needed_statements([p for p in pieces if isinstance(p, Statement)], names)
    except (ValueError, OSError) as error:
        job.log("unreadable", detail=str(error))
        return None
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # last, so that a student's random.py hides no library
    finder = FileFinder(str(path.parent), (partial(HelperLoader, job), [".py"]))  # type: ignore[arg-type]
    sys.path_importer_cache[str(path.parent)] = finder
    for statement in statements:
        _run_as_step(job, statement, vars(module), names, seed)
    for piece in pieces:
        if isinstance(piece, SyntaxFault):
            _run(job, piece, vars(module))
    return vars(module)


def _run_as_step(
    job: Job, statement: Statement, namespace: Namespace, names: Sequence[str], seed: int
) -> None:
    if reason := job.fatal_steps.get(statement.place):
        job.log("note", detail=f"{statement.place}: {reason}")
        return
    nodes = [statement.node, *ast.iter_child_nodes(statement.node)]
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
    seconds = max(job.seconds, IMPORT_SECONDS) if imports else job.seconds
    functions = {name: namespace[name] for name in names if callable(namespace.get(name))}
    with job.step(statement.place, seconds), quiet(), seeded(seed):
        _run(job, statement, namespace)
    # A line such as `cut = cut(W, labels)` overwrites a function. Put the function back.
    namespace.update({n: f for n, f in functions.items() if not callable(namespace.get(n))})


def _run(job: Job, piece: Statement | SyntaxFault, namespace: Namespace) -> None:
    """Run one piece of a file, or log why it fails."""
    if isinstance(piece, SyntaxFault):
        job.log("syntax error", " ".join(piece.functions), piece.message)
        return
    try:
        exec(piece.code, namespace)
    except (Exception, SystemExit) as error:
        job.log("note", detail=f"{piece.place}: {error_in_words(error, {})}")
        if isinstance(error, ModuleNotFoundError) and error.name:
            job.log("missing module", error.name, piece.place)


class HelperLoader(SourceFileLoader):
    """Imports a module from the student's folder, and skips only the statements that fail.

    The last lines of such a module often read data that was not handed in.
    """

    def __init__(self, job: Job, name: str, path: str) -> None:
        super().__init__(name, path)
        self.job = job

    def exec_module(self, module: ModuleType) -> None:
        path = Path(self.path)
        for piece in read_source(path, f"{path.name}, "):
            _run(self.job, piece, vars(module))
