"""A Tracer records named steps as they are computed."""

from collections.abc import Hashable, Iterable
from types import MappingProxyType
from typing import cast

from .stages.arrays import read_only
from .stages.protocols import Value
from .support.types import Settings, Steps
from .trace import Trace


class Tracer:
    """Collects steps, so that your own code can be explained and compared.

    >>> import numpy as np
    >>> tracer = Tracer()
    >>> W = tracer.record("W", np.array([[0, 2], [2, 0]]))
    >>> L = tracer.record("L", np.diag(W.sum(axis=1)) - W)
    >>> list(tracer.trace())
    ['W', 'L']
    """

    def __init__(self) -> None:
        self._steps: dict[str, object] = {}

    @property
    def steps(self) -> Steps:
        """What has been recorded so far."""
        return MappingProxyType(self._steps)

    def record(self, name: str, value: Value) -> Value:
        """Keep value under name, and return it. An array is not copied, and returns read-only.

        Parameters
        ----------
        name : str
            A step of ours, such as "W" or "L", is checked when it is explained. Any other is shown.
            It becomes an attribute of the trace, unless it is named like a dict's method or one of
            settings, names, notes, k, explain, why, plot, with_k, to_text, to_markdown, to_latex
            and to_html. Read such a step as trace["name"].
        value : anything
            Do not change an array in place afterwards.

        Returns
        -------
        value

        Examples
        --------
        >>> Tracer().record("k", 3)
        3
        """
        self._steps[name] = read_only(value)
        return cast(Value, self._steps[name])

    def trace(
        self, *, names: Iterable[Hashable] | None = None, settings: Settings | None = None
    ) -> Trace:
        """The steps so far, as a Trace.

        Parameters
        ----------
        names : n names, optional
        settings : dict, optional

        Returns
        -------
        Trace

        Examples
        --------
        >>> Tracer().trace(names="ab").names
        ('a', 'b')
        """
        return Trace(self._steps, settings, names)


def explain(trace: Trace | Tracer, step: str | None = None, *, brief: bool = False) -> None:
    """Print every step of a trace, or the one named.

    Parameters
    ----------
    trace : Trace or Tracer
    step : str, optional
        One step's name, such as "L". By default, all of them.
    brief : bool
        Only the way from W to the labels, with a sentence for each matrix.

    Examples
    --------
    >>> tracer = Tracer()
    >>> k = tracer.record("k", 3)
    >>> explain(tracer, "k")
    Step 1. k
      Recorded: 3
    """
    if not isinstance(trace, Trace | Tracer):
        raise ValueError("explain takes a Trace, such as cluster_graph(W, k) returns.")
    (trace.trace() if isinstance(trace, Tracer) else trace).explain(step, brief=brief)
