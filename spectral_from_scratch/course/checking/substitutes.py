"""Replace a student's other functions by right ones, so that one slip costs only one exercise."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from ..answers import Case, Function
from ..running.frames import PACKAGE
from .exercises import Exercise

Keywords = dict[str, object]


def namespace_of(function: Function) -> dict[str, object]:
    """Where the function looks up the other functions that it calls."""
    return getattr(inspect.unwrap(function), "__globals__", {})


@contextmanager
def with_our_helpers(
    function: Function, others: Mapping[str, Exercise]
) -> Iterator[tuple[set[str], set[str]]]:
    """Let the function find our versions under these names, even if the student wrote none.

    It yields two sets, which collect the names of the helpers that are called. The first is for
    our versions. The second is for the student's own, which run if ours do not take the arguments.
    """
    namespace = namespace_of(function)
    if str(namespace.get("__name__")).partition(".")[0] == PACKAGE:
        others = {}  # the function is one of ours, and this package must not be changed
    own = {name: namespace[name] for name in others if name in namespace}
    ours_called, students_called = set[str](), set[str]()

    def substitute(name: str, /, *args: object, **kwargs: object) -> object:
        ours, students = others[name], own.get(name)
        our_args, our_kwargs = _arguments_for_ours(students, len(ours.arguments), args, kwargs)
        if callable(students) and not _accepts(ours.reference, our_args, our_kwargs):
            students_called.add(name)
            return students(*args, **kwargs)
        ours_called.add(name)
        return ours.reference(*our_args, **our_kwargs)

    namespace.update({name: partial(substitute, name) for name in others})
    try:
        yield ours_called, students_called
    finally:
        for name in others:
            namespace.pop(name, None)
        namespace.update(own)


def _arguments_for_ours(
    own: object, count: int, args: Case, kwargs: Keywords
) -> tuple[Case, Keywords]:
    """Rewrite a call of the student's helper, whose parameters may have other names than ours.

    The first `count` arguments are passed by position. A further argument is left out if it has
    its default value.
    """
    if not callable(own) or not _accepts(own, args, kwargs):
        return args, kwargs
    parameters = (signature := inspect.signature(own)).parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
        return args, kwargs
    given = signature.bind(*args, **kwargs).arguments
    first = tuple(given.pop(name, parameters[name].default) for name in list(parameters)[:count])
    return first, {n: value for n, value in given.items() if value is not parameters[n].default}


def _accepts(function: Function, args: Case, kwargs: Keywords) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return False
    return True
