"""Keep a program's runs from disturbing the user's session, and blame no stage for the setting."""

import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from .recording import Run


@contextmanager
def undisturbed() -> Iterator[None]:
    """Dozens of runs must not overwrite the files that the program saves, or open its windows."""
    home = os.getcwd()
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        stack.enter_context(patch.object(sys, "path", [entry or home for entry in sys.path]))
        stack.enter_context(patch.object(sys, "stdin", io.StringIO()))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            stack.enter_context(_without_figures(pyplot))
        os.chdir(scratch)
        stack.callback(os.chdir, home)
        yield


@contextmanager
def _without_figures(pyplot: Any) -> Iterator[None]:
    own = pyplot.get_fignums()
    current = pyplot.gcf() if own else None
    with patch.multiple(pyplot, show=_nothing, pause=_nothing), pyplot.ioff():
        if own:
            pyplot.figure()  # or the program would draw on the user's
        try:
            yield
        finally:
            for number in set(pyplot.get_fignums()) - set(own):
                pyplot.close(number)
            if current:
                pyplot.figure(current)


def _nothing(*args: object, **kwargs: object) -> None:
    pass


def require_callable(run: Run) -> None:
    """What the program lacks here is no slip of any stage."""
    error = run.error
    if isinstance(error, ModuleNotFoundError):
        raise ValueError(
            f"The program imports {error.name}, which is not installed. Install it, or take the "
            "import out."
        )
    if isinstance(error, FileNotFoundError):
        raise ValueError(
            f"The program cannot find a file or folder ({error}). review runs it in an empty "
            "folder, so that it overwrites nothing. Give the whole path, or take that line out."
        )
    if isinstance(error, AttributeError | NameError | TypeError) and len(run.held) == 1:
        *_, (last, _) = traceback.walk_tb(error.__traceback__)
        if last.f_code.co_name == "<lambda>":
            raise ValueError(
                f"The lambda fails before the program begins: {error}. Give it the names and "
                "arguments that the program has."
            )
