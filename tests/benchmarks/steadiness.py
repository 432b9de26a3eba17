"""Does a mark depend on the code alone? python tests/benchmarks/steadiness.py [SEEDS]

First `check` tries each way of ending spectral_clustering at each seed. Then `grade` marks five
whole submissions at each seed, with 1, 2 and 8 jobs in turn. Every core is kept busy meanwhile.
"""

import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

COURSE = Path(__file__).parents[1] / "course"
sys.path.insert(0, str(COURSE / "checking"))

import clusterers

import spectral_from_scratch as sfs
from spectral_from_scratch.course.grading.grader import grade_all
from spectral_from_scratch.course.grading.submissions import find_submissions
from spectral_from_scratch.course.handouts.assignment import Assignment
from spectral_from_scratch.course.running.time_limit import DEFAULT_SECONDS

# The ending, the style of the other thirteen functions, and the total that they should earn.
SUBMISSIONS = {
    "own_lists": ("loops", 14),
    "with_scikit_learn": ("vectorized", 14),
    "with_kmeans2": ("with_scipy", 14),
    "until_close": ("vectorized", 14),
    "always_five": ("vectorized", 13),
}


@contextmanager
def busy_cores():
    spin = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(spin) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()


def passes(function, seed):
    try:
        with redirect_stdout(StringIO()):
            sfs.check(function, exercise="spectral_clustering", seed=seed)
    except AssertionError:
        return False
    return True


def checked(seeds):
    """Print the passes of each function, and return how many marks were not the right one."""
    misses = 0
    for function in (*clusterers.ENDING, *clusterers.HANGING, *clusterers.WRONG):
        passed = sum(passes(function, seed) for seed in range(seeds))
        misses += passed if function in clusterers.WRONG else seeds - passed
        print(f"{function.__name__:<28} passes at {passed} of {seeds} seeds", flush=True)
    return misses


def graded(seeds, folder):
    for ending, (style, _) in SUBMISSIONS.items():
        text = (COURSE / "submissions" / f"{style}.py").read_text()
        text += f"\nfrom clusterers import {ending} as spectral_clustering\n"
        (folder / f"{ending}.py").write_text(text)
    submissions, _ = find_submissions([folder])
    (folder / "clusterers.py").write_text(Path(clusterers.__file__).read_text())
    totals = {ending: [] for ending in SUBMISSIONS}
    for seed in range(seeds):
        for marks in grade_all(
            submissions, Assignment(), seed, DEFAULT_SECONDS, (1, 2, 8)[seed % 3]
        ):
            totals[marks.name.removesuffix(".py")].append(marks.total)
    misses = 0
    for ending, (_, expected) in SUBMISSIONS.items():
        misses += seeds - (right := totals[ending].count(expected))
        print(f"{ending:<28} earns {expected} of 14 at {right} of {seeds} seeds")
    return misses


def main(seeds):
    with TemporaryDirectory() as folder, busy_cores():
        return 1 if checked(seeds) + graded(seeds, Path(folder)) else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 50))
