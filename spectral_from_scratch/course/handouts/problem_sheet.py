"""Write a problem and its key. The mathematics is in LaTeX, which Markdown accepts too."""

import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from ...stages.arrays import Matrix
from ...stages.cuts import ncut, ratio_cut
from ...stages.degree import degree_matrix, degrees
from ...stages.laplacians import laplacian
from ...theory import as_fractions, partition_count
from .problem import Problem, Step

NAMES = "mnpqrstu"  # of the nodes. The formulas use none of these letters
FACTORS = {"sum": "", "half": r"\frac{1}{2}", "mean": r"\frac{1}{2}"}  # there are two clusters
PREAMBLE = (
    "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{amsmath,tikz}\n"
    "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{1ex}\n\\begin{document}"
)


def problem_files(problem: Problem, form: str, convention: str) -> dict[str, str | bytes]:
    stem, title = f"problem-{problem.seed}", f"Problem {problem.seed}: split a graph by hand"
    sheets = {
        stem: (title, question(problem, convention)),
        f"{stem}-key": (f"Key to problem {problem.seed}", key(problem, convention)),
    }
    if form == "latex":
        return {f"{name}.tex": _latex(*sheet, _tikz(problem)) for name, sheet in sheets.items()}
    texts = {f"{name}.md": _markdown(*sheet, f"{stem}.png") for name, sheet in sheets.items()}
    return {**texts, f"{stem}.png": _png(problem)}


def question(problem: Problem, convention: str) -> list[str]:
    edges = ", ".join(f"$w_{{{NAMES[i]}{NAMES[j]}}} = {w}$" for i, j, w in _edges(problem))
    given = " and ".join(f"$f_{NAMES[i]} = {problem.f[i]}$" for i in problem.given)
    factor = FACTORS[convention]
    return [
        f"The graph has {len(problem.W)} nodes, and the weights of its edges are {edges}.",
        "(1) Write down the weight matrix $W$, the degree matrix $D$ and the Laplacian "
        "$L = D - W$, with the nodes in alphabetical order.",
        f"(2) The second smallest eigenvalue of $L$ is $\\lambda_2 = {problem.value}$. Find its "
        f"eigenvector $f$, scaled so that {given}. Hint: use the rows of $Lf = \\lambda_2 f$, and "
        "the fact that $f$ is perpendicular to the constant vector. There is always an equation "
        "with just one unknown left.",
        "(3) Split the nodes by the sign of $f$: $A$ holds the positive ones and $B$ the negative.",
        "(4) Find the cut $c$, the total weight of the edges between $A$ and $B$. Then find "
        f"$\\mathrm{{RatioCut}} = {_terms(factor, 'c', '|A|', '|B|')}$ and "
        f"$\\mathrm{{Ncut}} = {_terms(factor, 'c', *map(_volume, 'AB'))}$, where $|A|$ counts the "
        f"nodes of $A$ and ${_volume('A')}$ adds up their degrees.",
        f"(5) No split in two has a RatioCut below ${factor}\\lambda_2$. "
        "How far above that bound is yours?",
    ]


def key(problem: Problem, convention: str) -> list[str]:
    W, f, factor = problem.W, problem.f, FACTORS[convention]
    A, B, d = f > 0, f < 0, degrees(W)
    crossing = [(i, j, w) for i, j, w in _edges(problem) if A[i] != A[j]]
    c = sum(w for _, _, w in crossing)
    cut = [
        " + ".join(f"w_{{{NAMES[i]}{NAMES[j]}}}" for i, j, _ in crossing),
        _sum(w for *_, w in crossing),
        str(c),
    ]
    ratio = Fraction(ratio_cut(as_fractions(W), A, convention=convention))
    normalized = Fraction(ncut(as_fractions(W), A, convention=convention))
    volumes = d[A].sum(), d[B].sum()
    bound = Fraction(problem.value, 2 if factor else 1)
    return [
        "(1) Each degree is the sum of a row of $W$. Each row of $L$ sums to 0.",
        f"$$W = {_matrix(W)} \\qquad D = {_matrix(degree_matrix(W))}$$",
        f"$$L = {_matrix(laplacian(W))}$$",
        f"(2) Write the equations as $(L - {_times(problem.value)}I)f = 0$, and start from "
        + " and ".join(f"$f_{NAMES[i]} = {f[i]}$" for i in problem.given)
        + ".",
        *(_solve(problem, step) for step in problem.steps),
        f"So $f = ({', '.join(map(str, f))})$. Each equation had one solution, so $f$ is unique.",
        f"(3) $A = {_set(A)}$ and $B = {_set(B)}$.",
        f"(4) $c = {' = '.join(dict.fromkeys(cut))}$. The volumes are "
        f"${_volume('A')} = {_sum(d[A])} = {volumes[0]}$ and "
        f"${_volume('B')} = {_sum(d[B])} = {volumes[1]}$.",
        f"$$\\mathrm{{RatioCut}} = {_terms(factor, c, A.sum(), B.sum())} = {_fraction(ratio)}$$",
        f"$$\\mathrm{{Ncut}} = {_terms(factor, c, *volumes)} = {_fraction(normalized)}$$",
        f"(5) It is ${_fraction(ratio)} - {_fraction(bound)} = {_fraction(ratio - bound)}$ above "
        f"the bound. A search of all {partition_count(len(W), 2)} splits shows that this one alone "
        "has the smallest RatioCut, and the smallest Ncut too.",
    ]


def _solve(problem: Problem, step: Step) -> str:
    """One equation: in letters, with the known numbers put in, and solved."""
    row, unknown = step
    n = len(problem.W)
    shifted = laplacian(problem.W) - problem.value * np.eye(n, dtype=int)
    coefficients = np.ones(n, dtype=int) if row is None else shifted[row]
    letters = [(coefficients[j], f"f_{NAMES[j]}") for j in np.flatnonzero(coefficients)]
    numbers = [
        (coefficients[j], f"f_{NAMES[j]}") if j == unknown else (coefficients[j] * problem.f[j], "")
        for j in np.flatnonzero(coefficients)
    ]
    source = "The entries sum to 0" if row is None else f"Row ${NAMES[row]}$"
    return (
        f"{source}: ${_combination(letters)} = 0$, so ${_combination(numbers)} = 0$ and "
        f"$f_{NAMES[unknown]} = {problem.f[unknown]}$."
    )


def _combination(terms: Sequence[tuple[int, str]]) -> str:
    """
    >>> _combination([(-1, "x"), (2, "y"), (-1, "")])
    '-x + 2y - 1'
    """
    signed = (f"{'-' if c < 0 else '+'} {_times(abs(c)) if x else abs(c)}{x}" for c, x in terms)
    text = " ".join(signed)
    return text[2:] if text[0] == "+" else f"-{text[2:]}"


def _times(factor: int) -> str:
    return "" if factor == 1 else str(factor)


def _sum(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def _terms(factor: str, top: object, left: object, right: object) -> str:
    terms = f"\\frac{{{top}}}{{{left}}} + \\frac{{{top}}}{{{right}}}"
    return f"{factor}\\left({terms}\\right)" if factor else terms


def _volume(name: str) -> str:
    return f"\\mathrm{{vol}}({name})"


def _fraction(x: Fraction) -> str:
    return str(x) if x.denominator == 1 else f"\\frac{{{x.numerator}}}{{{x.denominator}}}"


def _set(members: Matrix) -> str:
    return f"\\lbrace {', '.join(NAMES[i] for i in np.flatnonzero(members))} \\rbrace"


def _matrix(M: Matrix) -> str:
    # Each row ends with \cr, because Markdown would turn the usual \\ into a single backslash.
    rows = " \\cr ".join(" & ".join(map(str, row)) for row in M)
    return f"\\begin{{pmatrix}} {rows} \\end{{pmatrix}}"


def _edges(problem: Problem) -> list[tuple[int, int, int]]:
    return [(i, j, int(problem.W[i, j])) for i, j in np.argwhere(np.triu(problem.W)).tolist()]


def _positions(problem: Problem) -> Matrix:
    angles = 2 * np.pi * np.argsort(problem.circle) / len(problem.circle)
    return np.column_stack([np.sin(angles), np.cos(angles)])


def _markdown(title: str, paragraphs: Sequence[str], picture: str) -> str:
    return "\n\n".join([f"# {title}", f"![The graph]({picture})", *paragraphs]) + "\n"


def _latex(title: str, paragraphs: Sequence[str], picture: str) -> str:
    body = [f"\\[{text[2:-2]}\\]" if text.startswith("$$") else text for text in paragraphs]
    return "\n\n".join([PREAMBLE, f"\\section*{{{title}}}", picture, *body, "\\end{document}\n"])


def _tikz(problem: Problem) -> str:
    nodes = [
        f"\\node[circle, draw, minimum size=8mm] ({name}) at ({x:.3f}, {y:.3f}) {{${name}$}};"
        for name, (x, y) in zip(NAMES, 2 * _positions(problem), strict=False)
    ]
    edges = [
        f"\\draw ({NAMES[i]}) -- node[fill=white, inner sep=2pt] {{{w}}} ({NAMES[j]});"
        for i, j, w in _edges(problem)
    ]
    return "\n".join(
        ["\\begin{center}\\begin{tikzpicture}", *nodes, *edges, "\\end{tikzpicture}\\end{center}"]
    )


def _png(problem: Problem) -> bytes:
    from matplotlib.figure import Figure

    from ...plot import graph

    figure, picture = Figure(figsize=(3.6, 3.6)), io.BytesIO()
    names, ax = list(NAMES[: len(problem.W)]), figure.add_axes((0, 0, 1, 1))
    graph(problem.W, names=names, positions=_positions(problem), title="", ax=ax).set_axis_off()
    figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()
