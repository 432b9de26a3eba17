"""The job that marks one file, in a limited process."""

from functools import partial
from pathlib import Path

from ..checking.cases import Function
from ..checking.exercises import Conventions
from ..checking.trials import Marking
from ..checking.verdicts import verdicts
from ..running.loading import load
from ..running.process import Job
from .library_calls import library_of, watch_for_borrowing

GRACE = 1.0  # seconds: a call that is stopped within the process can show its input and its line


def mark_file(job: Job) -> None:
    names: dict[str, str] = job.order["names"]
    namespace = load(job, Path(job.order["path"]), list(names.values()), job.order["seed"])
    if namespace is None:
        return
    done = {event.name for event in job.earlier if event.kind in ("verdict", "missing", "fatal")}
    for exercise, name in names.items():
        if exercise in done:
            continue
        if callable(function := namespace.get(name)):
            _mark(job, exercise, function)
        else:
            job.log("missing", exercise)


def _mark(job: Job, exercise: str, function: Function) -> None:
    name = job.order["names"][exercise]
    flag = partial(job.log, "flag", name)
    if library := library_of(getattr(getattr(function, "func", function), "__module__", None)):
        flag(f"is a function of {library}")

    def noting_imports(*arguments: object) -> object:
        try:
            return function(*arguments)
        except ModuleNotFoundError as error:
            if error.name:
                job.log("absent", error.name, name)
            raise

    noting_imports.__wrapped__ = function  # type: ignore[attr-defined]
    marking = Marking(
        Conventions(*job.order["conventions"]),
        job.order["seed"],
        job.order["names"],
        job.seconds,
        before_call=partial(job.allow, job.seconds + GRACE),
        on_frame=watch_for_borrowing(flag),
    )
    with job.step(exercise, job.seconds + GRACE):
        for verdict in verdicts(noting_imports, exercise, marking):
            job.log("verdict", exercise, verdict)
