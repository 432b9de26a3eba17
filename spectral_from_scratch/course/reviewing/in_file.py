"""Review a program that is in a file, in a process of its own."""

import ast
import builtins
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..answers import Function
from ..running.dependencies import names_in_code
from ..running.isolation import error_in_words, quiet
from ..running.loading import Namespace, load
from ..running.process import Job, run_in_process
from ..running.source import SyntaxFault, read_source
from .report import review_with
from .runner import ProgramRunner

EXTRA_SECONDS = 5.0  # before the process is ended, so that a slow run can be stopped and analysed


def review_file(
    path: Path, call: str, takes: str, seconds: float, note: Callable[[str], None]
) -> tuple[bool, str]:
    """Whether the program has no slip, and the report.

    `call` is an expression in the file's own names. `note` is told of each part of the file
    that fails.
    """
    try:
        expression = compile(call.strip(), "<string>", "eval")
    except SyntaxError:
        raise ValueError(f"--call takes a function's name or a lambda, not {call!r}.") from None
    names = sorted(names_in_code(expression, "LOAD_NAME", "LOAD_GLOBAL"))
    path.open("rb").close()  # raise the system's own error for a missing file or a folder
    work = partial(
        _review_in_process, path.resolve(), call.strip(), names, takes, seconds + EXTRA_SECONDS
    )
    events = run_in_process(work, seconds)
    notes = [detail for kind, _, detail in events if kind in ("note", "syntax error")]
    for text in dict.fromkeys(notes):
        note(text)
    ok, report = False, ""
    for kind, name, detail in events:
        if kind in ("refusal", "unreadable"):
            raise ValueError(detail)
        if kind == "report":
            ok, report = detail
        if (kind, name) == ("fatal", "reviewing"):
            report = f"The review could not finish, so no stage is named.\n{detail}"
    if notes and "It raises NameError" in report:
        raise ValueError(
            "The program needs a part of the file that failed. Correct the error noted above."
        )
    return ok, report


def _review_in_process(
    path: Path, call: str, names: list[str], takes: str, limit: float, job: Job
) -> None:
    if "reviewing" in job.fatal_steps or (namespace := load(job, path, names, seed=0)) is None:
        return
    if missing := [name for name in names if name not in namespace | vars(builtins)]:
        job.log("refusal", detail=_not_defined(path, missing[0]))
        return
    with job.step("reviewing", limit):
        try:
            restart_timer = partial(job.set_timer, limit)
            runner = ProgramRunner(_evaluate(call, namespace), job.seconds, restart_timer)
            result = review_with(runner, takes)
            job.log("report", detail=(result.ok, result.text))
        except ValueError as error:
            job.log("refusal", detail=str(error))


def _evaluate(call: str, namespace: Namespace) -> Function:
    try:
        with quiet():
            return eval(call, namespace)
    except Exception as error:
        raise ValueError(f"--call gives no function. {error_in_words(error, namespace)}") from None


def _not_defined(path: Path, name: str) -> str:
    defined: list[str] = []
    for piece in read_source(path):
        if isinstance(piece, SyntaxFault):
            defined += piece.functions
        elif isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
            defined.append(piece.node.name)
    if not defined:
        return (
            f"{path.name} defines no function. Indent the script under `def {name}(X, k):`, leave "
            "out the lines that load its data, and return the labels."
        )
    if name in defined:
        return f"{name} could not be defined. Correct the error noted above."
    return f"{path.name} does not define {name}. It has {', '.join(dict.fromkeys(defined))}."
