"""The job that marks one file, inside a process of its own."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ..answers import Function
from ..checking.trials import CheckOptions
from ..checking.verdicts import Verdict, verdicts
from ..running.loading import load
from ..running.process import Job
from .library_calls import flag_library_calls, library_with_answers
from .marks import NOT_DEFINED

# The process is ended this long after the time limit. A call that can be stopped before then is
# reported with its input and its line.
EXTRA_SECONDS = 1.0


def mark_file(path: Path, options: CheckOptions, job: Job) -> None:
    if (namespace := load(job, path, list(options.names.values()), options.seed)) is None:
        return
    done = {event.name for event in job.earlier if event.kind in ("verdict", "fatal")}
    for exercise, name in options.names.items():
        if exercise in done:
            continue
        if callable(function := namespace.get(name)):
            _mark_function(function, exercise, options, job)
        else:
            job.log("verdict", exercise, Verdict(NOT_DEFINED, NOT_DEFINED))


def _mark_function(function: Function, exercise: str, options: CheckOptions, job: Job) -> None:
    name, seconds = options.names[exercise], job.seconds + EXTRA_SECONDS
    flag = partial(job.log, "flag", name)
    inner = getattr(function, "func", function)  # it may be a `partial`
    if library := library_with_answers(getattr(inner, "__module__", None)):
        flag(f"is a function of {library}")

    def logging_missing_modules(*arguments: object) -> object:
        try:
            return function(*arguments)
        except ModuleNotFoundError as error:
            if error.name:
                job.log("missing module", error.name, name)
            raise

    logging_missing_modules.__wrapped__ = function  # type: ignore[attr-defined]
    options = replace(
        options, before_call=partial(job.set_timer, seconds), on_frame=flag_library_calls(flag)
    )
    with job.step(exercise, seconds):
        for verdict in verdicts(logging_missing_modules, exercise, options):
            job.log("verdict", exercise, verdict)
