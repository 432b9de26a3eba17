"""Put right functions in place of a student's others, so that one slip costs one exercise."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..running.isolation import namespace_of
from ..running.time_limit import PACKAGE
from .cases import Case, Function
from .exercises import Exercise

Options = dict[str, object]


@dataclass
class Helpers:
    """The functions that were called, by who answered."""

    ours: set[str] = field(default_factory=set)
    own: set[str] = field(default_factory=set)  # called with arguments that ours does not take


@contextmanager
def standing_in(function: Function, others: Mapping[str, Exercise]) -> Iterator[Helpers]:
    """Let the function find ours under these names, whether or not it has its own."""
    namespace, called = namespace_of(function), Helpers()
    if namespace.get("__name__", "").partition(".")[0] == PACKAGE:
        others = {}  # one of our own functions: leave the package as it is
    own = {name: namespace[name] for name in others if name in namespace}
    namespace.update({n: _stand_in(n, others[n], own.get(n), called) for n in others})
    try:
        yield called
    finally:
        for name in others:
            namespace.pop(name, None)
        namespace.update(own)


def _stand_in(name: str, exercise: Exercise, own: object, called: Helpers) -> Function:
    def stand_in(*args: object, **kwargs: object) -> object:
        if callable(own):
            stated, options = _as_ours(own, len(exercise.arguments), args, kwargs)
            if not _takes(exercise.reference, stated, options):
                called.own.add(name)
                return own(*args, **kwargs)
            args, kwargs = stated, options
        called.ours.add(name)
        return exercise.reference(*args, **kwargs)

    return stand_in


def _as_ours(own: Function, count: int, args: Case, kwargs: Options) -> tuple[Case, Options]:
    """The exercise's own `count` arguments, under any names, and the options that are not idle."""
    if not _takes(own, args, kwargs):  # then the slip is in the helper's own list of arguments
        return args, kwargs
    parameters = (signature := inspect.signature(own)).parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
        return args, kwargs
    given = signature.bind(*args, **kwargs).arguments
    stated = tuple(given.pop(name, parameters[name].default) for name in list(parameters)[:count])
    return stated, {n: value for n, value in given.items() if value is not parameters[n].default}


def _takes(function: Function, args: Case, kwargs: Options) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return False
    return True
