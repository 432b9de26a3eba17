"""Replace a student's other functions by right ones, so that one slip costs only one exercise."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ..answers import Case, Function
from ..running.frames import PACKAGE
from .exercises import Exercise

Keywords = dict[str, object]


class HelpersCalled(NamedTuple):
    """The names of the other functions that were called, by whose version ran."""

    ours: set[str]
    students: set[str]  # these were called with arguments that our version does not take


def namespace_of(function: Function) -> dict[str, object]:
    """Where the function looks up the other functions that it calls."""
    return getattr(inspect.unwrap(function), "__globals__", {})


@contextmanager
def with_our_helpers(function: Function, others: Mapping[str, Exercise]) -> Iterator[HelpersCalled]:
    """Let the function find our versions under these names, even if the student wrote none."""
    namespace, called = namespace_of(function), HelpersCalled(set(), set())
    if str(namespace.get("__name__")).partition(".")[0] == PACKAGE:
        others = {}  # the function is one of ours, and this package must not be changed
    own = {name: namespace[name] for name in others if name in namespace}
    namespace.update({n: _substitute(n, others[n], own.get(n), called) for n in others})
    try:
        yield called
    finally:
        for name in others:
            namespace.pop(name, None)
        namespace.update(own)


def _substitute(name: str, exercise: Exercise, own: object, called: HelpersCalled) -> Function:
    def substitute(*args: object, **kwargs: object) -> object:
        our_args, our_kwargs = _in_our_form(own, len(exercise.arguments), args, kwargs)
        if callable(own) and not _accepts(exercise.reference, our_args, our_kwargs):
            called.students.add(name)
            return own(*args, **kwargs)
        called.ours.add(name)
        return exercise.reference(*our_args, **our_kwargs)

    return substitute


def _in_our_form(own: object, count: int, args: Case, kwargs: Keywords) -> tuple[Case, Keywords]:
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
