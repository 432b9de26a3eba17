"""Find the W behind the matrix that went to the eigensolver, and judge D and L against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...stages.arrays import Matrix, Vector
from .analysis import (
    CLOSE,
    Reading,
    Slip,
    close,
    is_multiple,
    is_row_plus_column,
    is_symmetric,
    off_diagonal,
    worst_entry,
)
from .recording import Run

NORMALIZED_W = {"L_sym": "D^(-1/2) W D^(-1/2)", "L_rw": "D^(-1) W"}
COUNTED = "Neighbours are counted, where the weights of their edges should be added up."
SPREAD = (
    "W is taken from the vector of degrees, which numpy repeats across the whole matrix. The "
    "degrees belong on the diagonal only."
)


@dataclass(frozen=True)
class Form:
    """The matrix is factor * (the named Laplacian) + shift * I."""

    name: str
    factor: float
    shift: float
    W: Matrix
    degrees: Vector
    tau: float = 0.0

    @property
    def is_negated(self) -> bool:
        return self.factor < 0 and abs(self.shift) < 1e-6 and self.name != "B"


def underlies(W: Matrix, M: Matrix) -> bool:
    """Off the diagonal, every Laplacian is W with its rows and columns scaled, even a wrong one."""
    W, M = np.abs(off_diagonal(W)), np.abs(off_diagonal(M))
    edges = 1e-5 * W.max() < W
    if not edges.any() or not M[edges].all() or M[~edges].max() > 0.01 * M.max():
        return False
    return is_row_plus_column(np.log(M / W), edges)


def graphs_behind(M: Matrix, held: Sequence[Matrix]) -> list[Matrix]:
    """Earliest first. What is made of a symmetric W, such as D^(-1) W, is no graph of its own."""
    found = [W for W in held if W.diagonal().min() >= 0 <= W.sum() and underlies(W, M)]
    found = [W for W in found if off_diagonal(W).sum() > 0]
    return [W for W in found if is_symmetric(W) or not is_symmetric(found[0])]


def _laplacians(W: Matrix, d: Vector) -> dict[str, Matrix]:
    L = np.diag(d) - W
    return {"L": L, "L_sym": L / np.sqrt(np.outer(d, d)), "L_rw": L / d[:, None]}


def _fit(name: str, F: Matrix, M: Matrix, W: Matrix, d: Vector, tau: float = 0.0) -> Form | None:
    """A factor and a multiple of I change the eigenvalues, but no eigenvector."""
    edges = off_diagonal(F)
    factor = np.vdot(edges, off_diagonal(M)) / np.vdot(edges, edges)
    shift = (M - factor * F).diagonal().mean()
    # The edges on their own scale too, or a heavy diagonal would excuse anything.
    fits_edges = factor != 0 and close(factor * edges, off_diagonal(M), 3 * CLOSE)
    if fits_edges and close(factor * F, M - shift * np.eye(len(M))):
        return Form(name, float(factor), float(shift), W, d, tau)
    return None


def _form_with(M: Matrix, W: Matrix, d: Vector, tau: float = 0.0) -> Form | None:
    fits = (_fit(name, F, M, W, d, tau) for name, F in _laplacians(W, d).items())
    return next(filter(None, fits), None)


def plain_form(M: Matrix, W: Matrix) -> Form | None:
    for V in (W, off_diagonal(W), W + np.eye(len(W))):
        d = V.sum(axis=1)
        if form := _form_with(M, V, d) or _fit("B", np.outer(d, d) / d.sum() - V, M, V, d):
            return form
    return None


def regularized_form(M: Matrix, W: Matrix, run: Run) -> Form | None:
    d = W.sum(axis=1)
    for tau in sorted({d.mean(), 1.0, -1.0, *(x for x in run.stated if x > 0)})[:60]:
        roots = np.sqrt(np.outer(d + tau, d + tau))
        if form := _form_with(M, W, d + tau, tau) or _fit(
            "L_sym", (np.diag(d) - W) / roots, M, W, d + tau, tau
        ):
            return form
    return None


def describe(reading: Reading, form: Form, is_generalized: bool = False) -> None:
    is_normalized_W = form.name in NORMALIZED_W and abs(form.shift / form.factor + 1) < 1e-3
    words = {"B": "the modularity matrix"}.get(form.name, form.name)
    if is_generalized:
        words = f"the generalized problem {'W' if is_normalized_W else 'L'} u = lambda D u"
    elif is_normalized_W:
        words = NORMALIZED_W[form.name]
    elif form.is_negated:
        words = f"-{words}"
    elif form.name != "B" and not np.allclose([form.factor, form.shift], [1, 0], atol=1e-3):
        reading.remark(
            "L",
            f"The matrix is not {form.name} itself, but a multiple of it plus a multiple of I. "
            "That changes the eigenvalues, and no eigenvector.",
        )
    if abs(form.tau) == 1:
        reading.remark(
            "D",
            f"Each degree is 1 {'more' if form.tau > 0 else 'less'} than its row's sum in W. If "
            "that is not meant, the diagonal is counted in only one of D and W.",
        )
    added = "the row sums of W" if not form.tau else "degrees with a constant added"
    reading.variant |= {"D": added, "L": words}


def blame(M: Matrix, W: Matrix, run: Run) -> Slip:
    """M is no Laplacian of W. Do other degrees explain it, or another formula?"""
    d = W.sum(axis=1)
    for wrong, cause in _wrong_matrices(W, d):
        if np.isfinite(M).all() and np.allclose(wrong, M, rtol=1e-4, atol=1e-12):
            return Slip("L", _against_laplacians(M, W), cause)
    for wrong, degree_cause in _wrong_degrees(W, d, run):
        if not close(d, wrong) and _form_with(M, W, wrong):
            (i,) = worst_entry(d, wrong)
            evidence = (
                f"Row {i} of W sums to {d[i]:.4g}, but its degree is taken as {wrong[i]:.4g}."
            )
            return Slip("D", evidence, degree_cause)
    return Slip("L", _against_laplacians(M, W))


def held_vectors(run: Run) -> Iterator[Vector]:
    """Lists of n numbers, also as a column or on a diagonal."""
    n = run.probe.n
    for held in run.held:
        if held.size == n:
            yield held.real.ravel()
        elif held.shape == (n, n) and not off_diagonal(held).any():
            yield held.real.diagonal()


def _wrong_degrees(W: Matrix, d: Vector, run: Run) -> Iterator[tuple[Vector, str | None]]:
    for counted in (W, off_diagonal(W), W + np.eye(len(W))):
        yield (counted != 0).sum(axis=1) / 1, COUNTED
    yield 2 * d, "Each edge is counted twice at each of its ends."
    for held in held_vectors(run):
        # A power of the right degrees is a step towards L.
        if (
            not any(is_multiple(d**power, held) for power in (-1, -0.5, 0.5, 2))
            and (held != 1).any()
        ):
            yield held, None


def _wrong_matrices(W: Matrix, d: Vector) -> Iterator[tuple[Matrix, str]]:
    identity, L = np.eye(len(W)), np.diag(d) - W
    yield W, "W itself goes to the eigensolver. Its degrees are never used."
    yield np.diag(d) + W, "W is added to D, not taken from it."
    yield d - W, SPREAD
    yield d[:, None] - W, SPREAD
    for diagonal in (np.diag(L.diagonal() / d), np.diag(W.diagonal() / d)):
        yield diagonal, "Only the diagonal is left, as when matrices are multiplied entry by entry."
    for left, right, cause in (
        (-1, -1, "It is divided by the degrees on each side, not by their square roots."),
        (0.5, 0.5, "It is multiplied by the square roots of the degrees, not divided by them."),
        (0, -1, "The columns are divided by the degrees, not the rows."),
        (-0.5, 0.5, "One side is multiplied by the root of the degrees, and not divided by it."),
        (0.5, -0.5, "One side is multiplied by the root of the degrees, and not divided by it."),
    ):
        scales = np.outer(d**left, d**right)
        for wrong in (scales * L, scales * W, identity - scales * W):
            yield wrong, cause


def _against_laplacians(M: Matrix, W: Matrix) -> str:
    right = _laplacians(W, W.sum(axis=1))
    gaps = np.min([np.abs(F - M) for F in right.values()], axis=0)  # unlike all three
    i, j = worst_entry(gaps, np.zeros_like(gaps))
    values = ", ".join(f"{F[i, j] + 0:.4g} in {name}" for name, F in right.items())
    return (
        f"Entry [{i}, {j}] of the matrix that goes to the eigensolver is {M[i, j] + 0:.4g}. For "
        f"the program's own W, that entry is {values}."
    )
