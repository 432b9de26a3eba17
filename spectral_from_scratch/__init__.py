"""Spectral clustering in plain numpy, with every intermediate matrix on show.

>>> import spectral_from_scratch as sfs
>>> trace = sfs.cluster_graph(sfs.examples.seven_node(), 3, method="ratio_cut", drop_first=True)
>>> trace.labels
array([0, 1, 1, 1, 0, 2, 2])
"""

import ast
from functools import cache
from importlib import import_module, resources

from . import moved  # noqa: F401

# The public names are listed in __init__.pyi, with the module that defines each. A name is imported
# when it is first used, so that a program loads only the parts that it needs.
_MODULE_OF = {
    line.names[0].name: line.module
    for line in ast.parse(resources.files(__name__).joinpath("__init__.pyi").read_bytes()).body
}
__all__ = sorted(_MODULE_OF)


@cache
def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if (module := _MODULE_OF[name]) is None:
        return import_module(f".{name}", __name__)
    value = getattr(import_module(f".{module}", __name__), name)
    if module.startswith(("stages", "auto")):  # these take only arrays, and users have more
        return import_module(".inputs.checked_stages", __name__).with_checked_input(value)
    return value


def __dir__() -> list[str]:
    return __all__
