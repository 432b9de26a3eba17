"""What a large trace returns does what its array would do."""

import copy
import pickle
from itertools import product

import numpy as np
import pytest
from oracles import nx, pd

import spectral_from_scratch as sfs

OWN_USES = [  # for these, each class has code of its own
    *("M.max()", "M.min()", "M.max(axis=0)", "M.min(axis=1, keepdims=True)", "M.mean(1)"),
    *("M.nonzero()", "M.trace()", "M.dot(np.arange(401))", "np.transpose(M)", "np.sum(M, axis=0)"),
    *("list(M)[3]", "pickle.loads(pickle.dumps(M))"),
]
USES = [
    *OWN_USES,
    *("M.copy()", "M.round(2)", "M.astype(int)", "M.tolist()", "M.any()", "M.argmax(axis=1)"),
    *("M.ravel()", "M.size", "abs(M)", "np.max(M)", "np.round(M, 2)", "np.diag(M)", "np.triu(M)"),
    *("np.count_nonzero(M)", "np.allclose(M, M.T)", "M[M > 0]", "2 * M - 1", "M @ M"),
    *("np.linalg.norm(M)", "copy.deepcopy(M)", "pd.DataFrame(M)"),
    "nx.to_numpy_array(nx.from_numpy_array(M, create_using=nx.DiGraph))",
]


@pytest.fixture(scope="module")
def trace():
    return sfs.cluster_points(sfs.examples.moons(401)[0], 2)


@pytest.mark.parametrize(
    ("step", "use"),
    # D, L and L_sym are of the same class as L_rw, which has the most general form.
    [*product(["W", "L_rw"], USES), *product(["D", "L", "L_sym"], OWN_USES)],
)
def test_everyday_uses(trace, step, use):
    assert not isinstance(trace[step], np.ndarray)
    scope = {"np": np, "pd": pd, "nx": nx, "copy": copy, "pickle": pickle}
    found, expected = (eval(use, scope | {"M": M}) for M in (trace[step], trace[step].toarray()))
    np.testing.assert_allclose(np.asarray(found, float), np.asarray(expected, float), atol=1e-12)


@pytest.mark.parametrize("step", ["W", "D", "L_rw"])
@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_it_converts_to_scipy(trace, step, form):
    sparse = pytest.importorskip("scipy.sparse")
    converted = trace[step].to_scipy(form)
    assert sparse.issparse(converted) and converted.format == form
    np.testing.assert_allclose(converted.toarray(), trace[step].toarray())
    converted.data[:] = 0
    assert trace[step].max() > 0


def test_any_other_member_names_the_conversions(trace):
    with pytest.raises(AttributeError, match=r"\.toarray\(\).*\.to_scipy\(\)"):
        trace.W.cumsum()
    with pytest.raises(ValueError, match=r"read-only.*\.toarray\(\)"):
        trace.W[0, 1] = 3


def test_past_the_dense_limit_the_extremes_still_work():
    W = sfs.cluster_points(np.arange(20_001.0), 1, graph="knn", n_neighbors=2).W
    assert (W.max(), W.min(), len(W.nonzero()[0])) == (1, 0, W.nnz)
    with pytest.raises(ValueError, match=r"to_scipy\(\)"):
        W.round(2)
    pytest.importorskip("scipy")
    assert W.to_scipy().nnz == W.nnz
