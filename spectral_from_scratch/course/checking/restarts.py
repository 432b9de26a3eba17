"""Check spectral_clustering so that luck in k-means neither costs the mark nor earns it.

A poor start of k-means may merge two groups. It may also leave a cluster empty, and then a
student's loop may crash, give NaN or never end. So after a miss the function is called again with
the nodes renumbered, which gives it a new start. Only the last call is charged to the time limit.

A right function can still fail if it makes many starts from centres that ignore the rows, and
hangs whenever one start leaves a cluster empty. Almost no call of such a function ends.
"""

import math
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice

import numpy as np

from ...stages.arrays import Labels, Matrix
from ...stages.components import connected_components
from ..answers import Case, as_partition
from ..running.isolation import ignoring_seeds
from ..slips.clustering import count_clusters
from .cases import two_paths
from .trials import Trial, TrialRunner

# On the disconnected graph, the rows of a component are all equal, so clusters are often empty.
# That input is excused after this many calls that fail as code does on an empty cluster.
EMPTY_CLUSTER_FAILURES_EXCUSED = 20
# Renumbering does not move centres that are drawn with a fixed seed and ignore the rows. So after
# this many misses, the seeds in the student's code are ignored.
MISSES_WITH_OWN_SEED = 5
TIME_LIMITS_FOR_MISSES = 3  # all the misses on one input may take this many times the time limit
MIN_LINES = 500  # a call may always run this many lines before it is stopped for a new start
CALLS_ON_TWO_PATHS = 6


def _misses_allowed(k: int) -> dict[str, int]:
    """On one input, for each result of `_kind_of_miss`."""
    return {
        "groups overlap": 3,
        # A start from random rows finds three groups 1 time in 5, and 0.8^80 is 2e-8.
        "groups merged and split": 80,
        # Centres drawn from noise succeed 1 time in 9 for k = 2, and 1 time in 100 for k = 3.
        "empty cluster": 150 if k == 2 else 2000,
    }


class RestartingTrialRunner(TrialRunner):
    longest_call = 0  # the most lines that a call has run and then returned

    def trials(self) -> list[Trial]:
        trials = super().trials()
        return trials if any(t.fault for t in trials) else trials + self._with_too_many_clusters()

    def trial_for(self, case: Case, earlier: list[Trial]) -> Trial:
        (W, k), groups = case, np.asarray(self.exercise.reference(*case))
        if any(trial.fault for trial in earlier):  # the mark is lost, and only the cause is wanted
            return self._call(W, groups, self._max_lines(0))
        allowed, is_disconnected = _misses_allowed(k), connected_components(W).any()
        misses: list[Trial] = []
        empty_failures, stops_in_a_row, seconds = 0, 0, 0.0
        for renumbered in self._renumberings(W, groups):
            with ignoring_seeds() if len(misses) >= MISSES_WITH_OWN_SEED else nullcontext():
                trial = self._call(*renumbered, self._max_lines(stops_in_a_row))
            if not trial.fault or (kind := _kind_of_miss(trial)) is None:
                return trial
            misses.append(trial)
            empty_failures += _failed_as_on_an_empty_cluster(trial)
            if is_disconnected and empty_failures == EMPTY_CLUSTER_FAILURES_EXCUSED:
                return replace(trial, fault=None)
            allowed[kind] -= 1
            stops_in_a_row = stops_in_a_row + 1 if trial.was_stopped else 0
            seconds += trial.call.seconds_used
            if not allowed[kind] or seconds > TIME_LIMITS_FOR_MISSES * self.options.seconds:
                break
        # Show the miss that tells the student most: a wrong answer, then an error, then a timeout.
        shown = max(misses, key=lambda t: (t.returned, not t.was_stopped, t.call.is_late))
        ran_out_of_lines = shown.was_stopped and not shown.call.is_late
        return self._call(W, groups, math.inf) if ran_out_of_lines else shown

    def _call(self, W: Matrix, groups: Labels, max_lines: float) -> Trial:
        k = int(groups.max()) + 1
        trial = self.call_once((W, k), groups, max_lines)
        if trial.returned:
            self.longest_call = max(self.longest_call, trial.call.lines_run)
        if _clusters(trial) > k:
            trial.fault = f"It gives {_clusters(trial)} clusters, where k is {k}."
            trial.summary = "It gives more than k clusters."
        return trial

    def _max_lines(self, stops_in_a_row: int) -> int:
        """How many lines the next call may run.

        Most calls get few lines, so that an endless loop costs little time. After 1, 2, 4, 8, ...
        stops a call gets more, in case the code is only slow. That limit grows faster while no
        call has returned, because nothing is then known about how many lines the code needs.
        """
        usual = max(MIN_LINES, 2 * self.longest_call)
        if stops_in_a_row.bit_count() != 1:  # it is not a power of 2
            return usual
        return usual * (stops_in_a_row if self.longest_call else stops_in_a_row**2)

    def _renumberings(self, W: Matrix, groups: Labels) -> Iterator[tuple[Matrix, Labels]]:
        rng, order = np.random.default_rng([self.options.seed, len(W)]), np.arange(len(W))
        while True:
            yield W[np.ix_(order, order)], groups[order]
            order = rng.permutation(len(W))

    def _with_too_many_clusters(self) -> list[Trial]:
        """A trial with more than k clusters, if there is one.

        On tight groups, k-means with too many centres may leave the extra ones empty, and look
        right. On two paths it uses them all. Only the number of clusters is judged here.
        """
        inputs = self._renumberings(*two_paths(np.random.default_rng(self.options.seed)))
        for W, groups in islice(inputs, CALLS_ON_TWO_PATHS):
            if _clusters(trial := self._call(W, groups, self._max_lines(0))) > 2:
                return [trial]
            if trial.call.is_late:
                break
        return []


def _clusters(trial: Trial) -> int:
    return count_clusters(trial.answer, len(trial.expected)) if trial.returned else 0


def _failed_as_on_an_empty_cluster(trial: Trial) -> bool:
    """The mean of an empty cluster is NaN or a division by zero, and NaN keeps a loop running."""
    if trial.returned:
        return trial.made_nan and _clusters(trial) < trial.case[1]
    return trial.was_stopped or trial.made_nan or isinstance(trial.error, ZeroDivisionError)


def _kind_of_miss(trial: Trial) -> str | None:
    """How a wrong trial went wrong, or None if an unlucky start cannot explain it.

    A poor start leaves a cluster empty, or it merges some groups and splits others. It almost
    never puts only a part of one group together with another group, which is called overlap here.
    """
    k, groups = trial.case[1], trial.expected
    is_slow = trial.call.is_late and not trial.made_nan
    is_unfinished = isinstance(trial.error, NotImplementedError | SystemExit | ImportError)
    if is_slow or is_unfinished or _clusters(trial) > k:
        return None
    if not trial.returned or (labels := as_partition(trial.answer, len(groups))) is None:
        return "empty cluster"
    share_a_node = np.zeros((k, labels.max() + 1), dtype=bool)  # (group, cluster)
    share_a_node[groups, labels] = True
    split_groups, merged_clusters = share_a_node.sum(axis=1) > 1, share_a_node.sum(axis=0) > 1
    if share_a_node[np.ix_(split_groups, merged_clusters)].any():
        return "groups overlap"
    return "empty cluster" if labels.max() + 1 < k else "groups merged and split"
