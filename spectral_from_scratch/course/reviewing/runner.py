"""All the runs of one program: their limits, and inputs that suit it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ...stages.components import connected_components
from ...theory.agreement import adjusted_rand_index
from ..checking.cases import Function
from ..running.process import SECONDS
from .analysis import Reading, off_diagonal
from .labels import shows_groups
from .probes import Probe, Probes
from .recorder import TookTooLong, watch
from .session import require_callable
from .solver_calls import Tamper
from .stages import read

# Powers of 2 from 1/512 to 512, nearest to the usual first. An epsilon suits a range of about 2.
SPACINGS = sorted((2.0**power for power in range(-9, 10)), key=lambda s: abs(np.log2(s) + 1.2))


@dataclass
class Sitting:
    program: Function
    seconds: float = SECONDS  # of CPU time for a run, until one has shown how long it needs
    before_run: Callable[[], None] = lambda: None
    durations: list[float] = field(default_factory=list)
    overruns: int = 0

    def read(self, probe: Probe, seed: int = 0, tamper: Tamper | None = None) -> Reading:
        self.before_run()
        start = time.thread_time()
        run = watch(self.program, probe, seed, self.limit(), tamper)
        require_callable(run)
        if isinstance(run.error, TookTooLong):
            self.overruns += 1
        elif not run.error:
            self.durations.append(time.thread_time() - start)
        return replace(read(run), tamper=tamper)

    def limit(self) -> float:
        """A loop that hangs at an empty cluster is met many times, so it must cost little."""
        if self.durations:
            return min(self.seconds, max(0.5, 20 * max(self.durations)))
        return self.seconds / min(2**self.overruns, 20)

    def fitted(self, takes: str) -> tuple[Probes, Reading]:
        """Fit the input to the sigma, epsilon or count of neighbours that is fixed in the code."""
        best = Probes(takes, SPACINGS[0])
        tried = {best: self.read(best.groups(2))}
        grades = {best: _suitability(tried[best])}
        for growth in (1, 3) if takes == "points" else ():
            spacings = SPACINGS if growth == 1 else [best.spacing, best.spacing / 2]
            for probes in (Probes(takes, spacing, growth) for spacing in spacings):
                if all(grades[best]) or self.overruns > 2:
                    break
                if probes not in tried:
                    tried[probes] = self.read(probes.groups(2))
                    grades[probes] = _suitability(tried[probes])
                    if _same_graph(tried[probes], tried[best]):
                        break
                    best = max(grades, key=grades.__getitem__)
            if all(grades[best][:-1]):
                break
        return best, tried[best]


def _same_graph(one: Reading, other: Reading) -> bool:
    """Then the program's graph does not depend on the scale."""
    if one.W is None or other.W is None or one.W.shape != other.W.shape:
        return False
    return (
        one.is_textbook_graph and _suitability(one).has_useful_graph and np.allclose(one.W, other.W)
    )


class Suitability(NamedTuple):
    """In order of weight, since they are compared as tuples."""

    runs: bool
    has_useful_graph: bool = False
    has_useful_matrix: bool = False
    shows_groups: bool = False
    is_connected: bool = False


def _suitability(reading: Reading) -> Suitability:
    run, W = reading.run, reading.W
    runs = bool(run.solves) or not run.error
    if W is None:
        found = run.labels is not None and adjusted_rand_index(run.probe.groups, run.labels) > 0.8
        return Suitability(runs, not run.error, not run.error, found, found)
    if not np.isfinite(W).all() or reading.has_lone_node:
        return Suitability(runs)
    edges = np.abs(off_diagonal(W) + off_diagonal(W).T) / 2
    strongest, pairs = edges.max(axis=1), edges[~np.eye(len(W), dtype=bool)]
    # Tiny weights drown in whatever the program adds to avoid dividing by 0.
    full_weight = 1 if "Gaussian" in reading.variant.get("W", "") else 0
    is_faint = strongest.min() < 0.05 * max(W.max(), full_weight)
    if is_faint or pairs.min() > 0.9 * pairs.max():
        return Suitability(runs)
    is_connected = not connected_components(edges > 1e-6 * edges.max()).any()
    return Suitability(runs, True, reading.suits, shows_groups(W, run.probe), is_connected)
