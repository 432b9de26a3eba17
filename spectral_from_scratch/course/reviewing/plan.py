"""The plan of a review: which probes are run, and what only several runs together can show."""

import dis
from dataclasses import replace

import numpy as np

from ...stages.arrays import Matrix, Vector
from .analysis import STAGES, Reading, Slip, close, worst_entry
from .eigenvectors import UNSORTED
from .embeddings import AS_THEY_ARE, COLUMNS_SCALED
from .graphs import spoiled_distances
from .labels import fixed_k, is_plausible, wrong_labels
from .probes import Probe, Probes
from .recorder import TookTooLong, is_own
from .runner import Sitting
from .solver_calls import Tamper
from .stages import failure

STARTS = 30  # of k-means: one from random centres can leave a cluster empty most of the time
SMALL_GROUPS = ((3, 3, 3, 3), (4, 3, 4, 3), (7, 6, 5, 4), (12, 10, 9, 8))


def examine(sitting: Sitting, takes: str) -> tuple[list[Reading], Reading | None]:
    """The runs, and the one that best shows the first slip."""
    probes, first = sitting.fitted(takes)
    readings = [first, sitting.read(probes.groups(3)), sitting.read(probes.groups(4))]
    readings.append(sitting.read(probes.rings()))
    readings.append(sitting.read(probes.copies(), tamper=_make_ties_exact))
    if takes == "points":
        readings.append(sitting.read(probes.in_three_columns()))
        _test_invariance(sitting, readings[-1] if readings[-1].W is not None else first)
    _test_sorting(sitting, readings)
    if not worst(readings):
        _test_column_scaling(sitting, readings[1])
    if not worst(readings):
        _test_labels(sitting, readings)
    found = worst(readings)
    found = found and _smallest_like(sitting, probes, found)
    if found and found.tamper and found.slip and found.slip.stage == "eigenvectors":
        found.slip = replace(found.slip, evidence=f"{found.slip.evidence} {TOLD[found.tamper]}")
    return readings, found


def worst(readings: list[Reading]) -> Reading | None:
    """The earliest slip; of those, one with a cause; of those, the one on the plainest input."""
    ranked = [
        (STAGES.index(slip.stage), not slip.cause, probe.shape == "copies", probe.n, place)
        for place, reading in enumerate(readings)
        if (slip := reading.slip) and (probe := reading.run.probe) and (place == 0 or reading.suits)
    ]
    return readings[min(ranked)[-1]] if ranked else None


def _make_ties_exact(values: Vector, vectors: Matrix) -> None:
    """Round-off can do the same: make repeated values equal, and put 0 just below 0."""
    tiny = 1e-12 * np.abs(values).max()
    values[:] = values[(np.abs(values[:, None] - values) <= tiny).argmax(0)]
    values[np.abs(values) < tiny] = -1e-4 * tiny


def _middle_first(values: Vector, vectors: Matrix) -> None:
    """Then neither end of the list holds an end of the spectrum."""
    order = np.roll(np.argsort(values.real), len(values) // 2)
    values[:], vectors[:] = values[order], vectors[:, order]


def _double(values: Vector, vectors: Matrix) -> None:
    vectors *= 2


TOLD: dict[Tamper, str] = {
    _make_ties_exact: "(review changed the solver's eigenvalues, by no more than round-off can.)",
    _middle_first: "(eig promises no order, so review handed back its eigenpairs in another.)",
}


def _test_invariance(sitting: Sitting, reading: Reading) -> None:
    """A graph that we do not know must at least depend on nothing but the distances."""
    probe, W = reading.run.probe, reading.W
    if W is None or reading.is_textbook_graph or reading.has_lone_node:
        return
    if reading.slip and (reading.slip.stage == "distances" or reading.slip.stage == "W"):
        return
    backwards = np.arange(probe.n)[::-1]
    mirrored = probe.data[:, ::-1] * np.where(np.arange(probe.data.shape[1]), 1, -1)
    for other, expected, stage, change in (
        (probe.renumbered(backwards), W[::-1, ::-1], "W", "the rows of X are put in reverse order"),
        (
            replace(probe, data=mirrored),
            W,
            "distances",
            "the columns of X are put in reverse order and the first is negated",
        ),
    ):
        again = sitting.read(other).W
        if again is not None and not close(expected, again, 0.05):
            i, j = worst_entry(expected, again)
            evidence = (
                f"When {change}, no distance changes. But the weight between two of the points "
                f"goes from {expected[i, j]:.4g} to {again[i, j]:.4g}."
            )
            reading.slip = spoiled_distances(reading.run) or Slip(stage, evidence)
            return


def _test_sorting(sitting: Sitting, readings: list[Reading]) -> None:
    """On evident groups the first few that eig returns are often in order, by luck."""
    run, found = readings[1].run, worst(readings)
    if "eigvals" in run.words or not any(solve.name == "eig" for solve in run.solves):
        return
    if not _is_unsorted(found) and _is_unsorted(again := sitting.read(run.probe, 0, _middle_first)):
        readings.append(again)


def _is_unsorted(reading: Reading | None) -> bool:
    return bool(reading and reading.slip and reading.slip.cause == UNSORTED)


def _test_column_scaling(sitting: Sitting, reading: Reading) -> None:
    """Eigenvectors come at length 1, so only longer ones show that the columns are scaled."""
    if reading.variant.get("embedding") != AS_THEY_ARE:
        return
    Y = sitting.read(reading.run.probe, tamper=_double).embedding
    if Y is None or not close(np.ones(Y.shape[1]), np.linalg.norm(Y, axis=0)):
        return
    if reading.variant.get("L") in ("L_sym", "D^(-1/2) W D^(-1/2)"):
        lengths = np.linalg.norm(Y, axis=1)
        evidence = (
            "When review doubles the solver's vectors, the program brings each column back to "
            f"length 1, as it was. The rows have lengths from {lengths.min():.3g} to "
            f"{lengths.max():.3g}."
        )
        reading.slip = Slip("embedding", evidence, COLUMNS_SCALED)


def _test_labels(sitting: Sitting, readings: list[Reading]) -> None:
    """For k = 2 and k = 3, some start must give labels that make sense."""
    failed = []
    for reading in readings[:2]:
        tries = [reading]
        while not is_plausible(tries[-1]) and _may_be_luck(tries):
            tries.append(sitting.read(reading.run.probe.shuffled(len(tries)), len(tries)))
        readings += tries[1:]
        if not is_plausible(tries[-1]):
            failed.append(tries)
    if worst(readings):
        return
    if slip := fixed_k(readings):
        next(r for r in readings if not is_plausible(r)).slip = slip
        return
    for tries in failed:
        _blame(tries, ever_returns=any(not reading.run.error for reading in readings))


def _may_be_luck(tries: list[Reading]) -> bool:
    last = tries[-1]
    overruns = sum(isinstance(reading.run.error, TookTooLong) for reading in tries)
    has_solved = any(solve.vectors is not None for solve in last.run.solves)
    if overruns and not has_solved:
        return False
    return not last.slip and overruns < 8 and len(tries) < (STARTS if has_solved else 5)


def _blame(tries: list[Reading], ever_returns: bool) -> None:
    for reading in tries:
        if (labels := reading.run.labels) is not None and not reading.has_lone_node:
            reading.slip = wrong_labels(reading.run, labels)
            return
    reading = tries[0]
    if error := reading.run.error:
        is_slow = isinstance(error, TookTooLong) and not reading.run.solves
        is_excused = any(solve.went_complex for solve in reading.run.solves) or (
            ever_returns and (reading.has_lone_node or is_slow or _is_refusal(error))
        )
        if not is_excused:
            reading.slip = failure(reading, error)


def _is_refusal(error: BaseException) -> bool:
    """Did the program raise it on purpose, as one that takes only k = 2 may?"""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not last or not is_own(last.tb_frame):
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"


def _smallest_like(sitting: Sitting, probes: Probes, found: Reading) -> Reading:
    """The same slip on an input that is small enough to print, if there is one."""
    probe, slip = found.run.probe, found.slip
    if not slip or sitting.overruns or probe.shape == "rings":
        return found
    probes = replace(probes, growth=1)
    for sizes in SMALL_GROUPS:
        small: Probe = probes.groups(probe.k, sizes)
        if probe.shape == "copies":
            small = probes.copies(sizes[0])
        elif probe.takes == "points" and probe.data.shape[1] == 3:
            small = probes.in_three_columns(sizes)
        reading = sitting.read(small, tamper=found.tamper)
        is_alike = reading.slip and (reading.slip.stage, reading.slip.cause) == (
            slip.stage,
            slip.cause,
        )
        if is_alike and reading.suits == found.suits:
            return reading
    return found
