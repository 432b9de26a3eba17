"""Review a program that lies in a file, in a limited process."""

import ast
import builtins
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..running.isolation import error_in_words, quiet
from ..running.loading import READING, load
from ..running.process import Job, run_limited
from ..running.source import Broken, read_source
from .report import reviewed
from .runner import Sitting

REVIEWING = "reviewing"
LOST_NAME = "It raises NameError"
GRACE = 5.0  # seconds, in which a run is stopped from within, and read


@dataclass
class Outcome:
    ok: bool = False
    report: str = ""
    refusal: str = ""  # why there is no report
    notes: list[str] = field(default_factory=list)  # on the parts of the file that were lost


def review_file(path: Path, call: str, takes: str, seconds: float) -> Outcome:
    """`call` is an expression in the file's own names."""
    try:
        names = _free_names(call.strip())
    except SyntaxError:
        return Outcome(refusal=f"--call takes a function's name or a lambda, not {call!r}.")
    path.open("rb").close()  # the system's own words for a missing file or a folder
    order = {"path": str(path.resolve()), "call": call.strip(), "names": names, "takes": takes}
    outcome = Outcome()
    for kind, name, detail in run_limited(review_in_process, order, seconds):
        if kind == "report":
            outcome.ok, outcome.report = detail
        elif kind in ("refusal", "unreadable"):
            outcome.refusal = detail
        elif kind == "fatal" and name == REVIEWING:
            outcome.report = f"The review could not finish, so no stage is named.\n{detail}"
        elif kind == "broken":
            outcome.notes.append(detail)
        elif kind in ("fatal", "raised") and name != READING:
            outcome.notes.append(f"{name}: {detail}")
    if outcome.notes and LOST_NAME in outcome.report:
        outcome.refusal = (
            "The program needs a part of the file that failed. Mend what is noted above."
        )
    outcome.notes = list(dict.fromkeys(outcome.notes))
    return outcome


def _free_names(call: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(call, mode="eval")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return sorted({name.id for name in names} - bound)


def review_in_process(job: Job) -> None:
    if REVIEWING in job.fatal:
        return
    path, names = Path(job.order["path"]), job.order["names"]
    if (namespace := load(job, path, names, seed=0)) is None:
        return
    if missing := [name for name in names if name not in namespace | vars(builtins)]:
        job.log("refusal", detail=_not_defined(path, missing[0]))
        return
    with job.step(REVIEWING, job.seconds + GRACE):
        job.log(*_judged(job, namespace))


def _judged(job: Job, namespace: dict[str, Any]) -> tuple[str, str, object]:
    try:
        with quiet():
            program = eval(job.order["call"], namespace)
    except Exception as error:
        return "refusal", "", f"--call gives no function. {error_in_words(error, namespace)}"
    sitting = Sitting(program, job.seconds, partial(job.allow, job.seconds + GRACE))
    try:
        result = reviewed(sitting, job.order["takes"])
    except ValueError as error:
        return "refusal", "", str(error)
    return "report", "", (result.ok, str(result))


def _not_defined(path: Path, name: str) -> str:
    defined: list[str] = []
    for piece in read_source(path):
        if isinstance(piece, Broken):
            defined += piece.functions
        elif isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
            defined.append(piece.node.name)
    if not defined:
        return (
            f"{path.name} defines no function. Indent the script under `def {name}(X, k):`, leave "
            "out the lines that load its data, and return the labels."
        )
    if name in defined:
        return f"{name} could not be defined. Mend what the note above names."
    return f"{path.name} does not define {name}. It has {', '.join(dict.fromkeys(defined))}."
