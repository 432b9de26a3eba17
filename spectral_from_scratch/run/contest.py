"""method="auto": send each candidate through the pipeline, and keep the steps of the best."""

from collections.abc import Iterator

import numpy as np

from ..auto.gap import known_spectrum
from ..auto.method import Candidate, for_networks, is_better, rival_to_ncut, widths
from ..auto.symptoms import are_tiny, is_localized
from ..large.components import connected_components
from ..support.progress import Report
from ..support.types import Settings, Steps
from . import runs
from .back_ends import Solved
from .options import Options

Result = tuple[Steps, Settings]


def cluster(graph_steps: Steps, options: Options, report: Report) -> Result:
    """As runs.cluster, for any method. The steps of "auto" come between W and the winner's."""
    if options.method != "auto":
        return runs.cluster(graph_steps, options, report)
    contest = _Contest(graph_steps, options, report)
    k, chosen, settings = options.k, dict[str, object](), {"judge": contest.judge}
    if k == "auto":
        settings["k_from"], k = contest.suggest_k()
        chosen["k_suggestion"] = k
    results = contest.results(int(k))
    best, (steps, decided) = next(results)
    tried = [best]
    for candidate, result in results:
        if is_better(candidate, best, contest.judge):
            best, (steps, decided) = candidate, result
        tried.append(candidate)
    chosen["candidates"] = tuple(each._replace(kept=each is best) for each in tried)
    winner = {name: getattr(best, name) for name in ("method", "n_vectors", "diffusion_time")}
    return {**graph_steps, **chosen, **steps}, {**decided, **settings, **winner}


class _Contest:
    """The runs on one graph. Those that solve the same matrix share its eigenvectors."""

    def __init__(self, graph_steps: Steps, options: Options, report: Report) -> None:
        self.graph_steps, self.options, self.report = graph_steps, options, report
        self.solved: Solved = {}
        self.piece_sizes = np.bincount(connected_components(graph_steps["W"]))
        self.on_default_graph = options.source != "graph" and options.graph == "auto"
        self.judge = "ncut" if self.on_default_graph else "modularity"

    def suggest_k(self) -> tuple[str, int]:
        """The matrix read, and its k. Where stray nodes fill the spectrum of L_sym, it is L_tau."""
        steps = None
        # Many stray components would pull the mean size down, so compare the extremes alone.
        if not are_tiny(np.sort(self.piece_sizes)[[0, -1]]).any():
            steps = self._run(method="ncut")[0]
            if self.on_default_graph or not _has_tiny_cluster(steps):
                return "L_sym", steps["k_suggestion"]
        regularized = self._run(method="regularized")[0]
        if not is_localized(regularized["U"]):
            return "L_tau", regularized["k_suggestion"]
        return "L_sym", (steps or self._run(method="ncut")[0])["k_suggestion"]

    def results(self, k: int) -> Iterator[tuple[Candidate, Result]]:
        n = len(self.graph_steps["W"])
        widest = widths(k, n)[-1]
        if k in (1, n) or (len(self.piece_sizes) == k and not are_tiny(self.piece_sizes).any()):
            yield self._try(Candidate("ncut", k), k, k)  # there is nothing to choose
        elif self.on_default_graph:
            yield (first := self._try(Candidate("ncut", k), k, widest))
            yield self._try(rival_to_ncut(k, widest, known_spectrum(first[1][0])), k, widest)
        else:
            plain, *regularized = for_networks(k, n)
            yield (first := self._try(plain, k, k))
            # Even localized eigenvectors do better than a cut that only sheds stray nodes.
            has_fallback = not _has_tiny_cluster(first[1][0])
            for candidate in regularized:
                scored, result = self._try(candidate, k, widest)
                localized = has_fallback and is_localized(result[0]["U"])
                yield scored._replace(localized=localized), result
                if localized:  # more of the same eigenvectors would not mend that
                    return

    def _try(self, candidate: Candidate, k: int, n_eigenpairs: int) -> tuple[Candidate, Result]:
        self.report(f"trying {candidate.method} with {candidate.n_vectors} eigenvectors")
        steps, decided = self._run(
            k=k,
            method=candidate.method,
            n_vectors=candidate.n_vectors,
            diffusion_time=candidate.diffusion_time,
            n_eigenpairs=max(n_eigenpairs, self.options.n_eigenpairs or 0),
        )
        scored = candidate._replace(tau=decided["tau"], score=float(steps[self.judge]))
        return scored, (steps, decided)

    def _run(self, **changes: object) -> Result:
        options = Options.among(vars(self.options) | changes)
        return runs.cluster(self.graph_steps, options, self.report, self.solved)


def _has_tiny_cluster(steps: Steps) -> bool:
    return bool(are_tiny(np.bincount(steps["labels"])).any())
