"""Mark spectral_clustering so that luck in k-means neither costs the mark nor earns it.

A poor start may merge groups. It may also leave a cluster empty, and then a student's loop may
crash, give NaN or never end. So the function is called again with the nodes renumbered, which gives
it a new start. Only the call that counts is charged to the time limit.
"""

import math
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from ...stages.arrays import Labels, Matrix
from ...stages.components import connected_components
from ..answers import as_partition
from ..running.isolation import ignoring_seeds
from .cases import Case, loose_pair
from .trials import Examiner, Trial

# The misses that one input is allowed, by their kind.
MIXED = 3
POOR = 80  # a start from random rows finds three groups 1 time in 5, and 0.8^80 is 2e-8
EMPTY = {2: 150, 3: 2000}  # by k. Centres drawn from noise succeed 1 time in 9, and 1 in 100
BREAKDOWNS_EXCUSED = 20
MISSES_WITH_OWN_SEED = 5  # renumbering does not move centres that a fixed seed draws from a box
SPARE_TIME = 3  # the misses on one input may take this many time limits
FEWEST_LINES = 500  # that a call may run before it is given up for a new start
COUNTINGS = 6


class PatientExaminer(Examiner):
    longest = 0  # the most lines that a call has run and returned

    def trials(self) -> list[Trial]:
        trials = super().trials()
        if not any(trial.wrong for trial in trials):
            trials += self._with_too_many_clusters()
        return trials

    def settle(self, case: Case, earlier: list[Trial]) -> Trial:
        W, groups = case[0], np.asarray(self.exercise.reference(*case))
        if any(trial.wrong for trial in earlier):  # the mark is lost: this is only for the cause
            return self._try(W, groups, self._lines(0))
        allowed = {"mixed": MIXED, "poor": POOR, "empty": EMPTY[case[1]]}
        # The rows of a component are all equal, so the best of many starts may break down always.
        may_be_excused = connected_components(W).any()
        missed: list[Trial] = []
        breakdowns, stops, seconds = 0, 0, 0.0
        for renumbered in self._renumberings(W, groups):
            with ignoring_seeds() if len(missed) >= MISSES_WITH_OWN_SEED else nullcontext():
                trial = self._try(*renumbered, self._lines(stops))
            if not trial.wrong or (kind := _kind_of_miss(trial)) is None:
                return trial
            missed.append(trial)
            breakdowns += _broke_down(trial)
            if may_be_excused and breakdowns == BREAKDOWNS_EXCUSED:
                return replace(trial, wrong=None)
            allowed[kind] -= 1
            stops = stops + 1 if trial.was_stopped else 0
            seconds += trial.watch.used
            if not allowed[kind] or seconds > SPARE_TIME * self.marking.seconds:
                break
        shown = max(missed, key=lambda t: (t.returned, not t.was_stopped, t.watch.is_late))
        was_cut_short = shown.was_stopped and not shown.watch.is_late
        return self._try(W, groups, math.inf) if was_cut_short else shown

    def _try(self, W: Matrix, groups: Labels, most_lines: float) -> Trial:
        k = int(groups.max()) + 1
        trial = self.attempt((W, k), groups, most_lines)
        if trial.returned:
            self.longest = max(self.longest, trial.watch.lines)
        if _clusters(trial) > k:
            trial.wrong = f"It gives {_clusters(trial)} clusters, where k is {k}."
            trial.in_general = "It gives more than k clusters."
        return trial

    def _lines(self, stops: int) -> int:
        """How far a call may run, after this many in a row were stopped.

        Most tries are short, so that a hang is cheap. After 1, 2, 4, 8... stops comes a longer one,
        for code that is only slow. These grow faster while nothing is known of the code's length.
        """
        usual = max(FEWEST_LINES, 2 * self.longest)
        if stops.bit_count() != 1:
            return usual
        return usual * (stops if self.longest else stops**2)

    def _renumberings(self, W: Matrix, groups: Labels) -> Iterator[tuple[Matrix, Labels]]:
        rng, order = np.random.default_rng([self.marking.seed, len(W)]), np.arange(len(W))
        while True:
            yield W[np.ix_(order, order)], groups[order]
            order = rng.permutation(len(W))

    def _with_too_many_clusters(self) -> list[Trial]:
        """On tight groups, k-means with too many centres may leave the spare ones empty.

        On loose groups it uses them. Only the number of clusters is judged here.
        """
        inputs = self._renumberings(*loose_pair(np.random.default_rng(self.marking.seed)))
        for _ in range(COUNTINGS):
            if _clusters(trial := self._try(*next(inputs), self._lines(0))) > 2:
                return [trial]
            if trial.watch.is_late:
                break
        return []


def _clusters(trial: Trial) -> int:
    """How many there are in the answer. 0 if it is no partition."""
    labels = as_partition(trial.answer, len(trial.expected)) if trial.returned else None
    return 0 if labels is None else int(labels.max()) + 1


def _broke_down(trial: Trial) -> bool:
    """Did it go as code goes that takes the mean of an empty cluster?"""
    if trial.returned:
        return trial.made_nan and _clusters(trial) < trial.case[1]
    return trial.was_stopped or trial.made_nan or isinstance(trial.error, ZeroDivisionError)


def _kind_of_miss(trial: Trial) -> str | None:
    """A poor start empties a cluster, or merges some groups and splits others.

    It hardly ever mixes a part of one group with another. None is for what no start can explain.
    """
    k, groups = trial.case[1], trial.expected
    is_slow = trial.watch.is_late and not trial.made_nan
    is_unfinished = isinstance(trial.error, NotImplementedError | SystemExit | ImportError)
    if is_slow or is_unfinished or _clusters(trial) > k:
        return None
    if not trial.returned or (labels := as_partition(trial.answer, len(groups))) is None:
        return "empty"
    meets = np.zeros((k, labels.max() + 1), dtype=bool)  # (group, cluster)
    meets[groups, labels] = True
    is_split, is_merger = meets.sum(axis=1) > 1, meets.sum(axis=0) > 1
    if meets[np.ix_(is_split, is_merger)].any():
        return "mixed"
    return "empty" if labels.max() + 1 < k else "poor"
