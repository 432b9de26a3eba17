import numpy as np
import pytest

import spectral_from_scratch as sfs

pytest.importorskip("hypothesis")
pytest.importorskip("scipy")
pytest.importorskip("sklearn")

from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sklearn import metrics


@settings(max_examples=150)
@given(st.integers(1, 200), st.integers(1, 9), st.integers(1, 9), st.integers(0, 10**6))
def test_agreement_with_scikit_learn_and_scipy(n, k_true, k_found, seed):
    rng = np.random.default_rng(seed)
    truth, found = rng.integers(k_true, size=n), rng.integers(k_found, size=n) * 3 - 1
    table = metrics.cluster.contingency_matrix(truth, found)
    assert sfs.contingency_table(truth, found).tolist() == table.tolist()
    for ours, theirs in [
        (sfs.adjusted_rand_index, metrics.adjusted_rand_score(truth, found)),
        (sfs.matched_accuracy, table[linear_sum_assignment(-table)].sum() / n),
        (sfs.purity, sum(np.bincount(truth[found == c]).max() for c in set(found)) / n),
    ]:
        assert ours(truth, found) == pytest.approx(theirs, abs=1e-12)
    for average in ("geometric", "min", "max", "arithmetic"):
        theirs = metrics.normalized_mutual_info_score(truth, found, average_method=average)
        ours = sfs.normalized_mutual_information(truth, found, average=average)
        assert ours == pytest.approx(theirs, abs=1e-12)
    assert sfs.normalized_mutual_information(truth, found) == ours  # the default is the last one


def test_pair_counts_do_not_overflow():
    labels = np.arange(400_000) % 2
    assert sfs.adjusted_rand_index(labels, 1 - labels) == 1


@pytest.mark.parametrize(
    ("truth", "found", "message"),
    [([0, 1], [0], "2 against 1"), ([], [], "no labels"), ([0, np.nan], [0, 1], "row 1")],
)
def test_bad_labels(truth, found, message):
    with pytest.raises(ValueError, match=message):
        sfs.adjusted_rand_index(truth, found)
