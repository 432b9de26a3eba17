"""method="auto": run the pipeline for each candidate of auto/method.py, and keep the best run."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from .. import large, stages
from ..auto.gap import known_spectrum
from ..auto.method import Candidate, general_candidates, is_better, rival_to_ncut, vector_counts
from ..auto.symptoms import are_tiny, is_localized
from .graphs.build import Graph
from .options import Options
from .result import Result
from .scores import score_steps

RunPipeline = Callable[[Options], Result]


def best_method(graph: Graph, options: Options, run_pipeline: RunPipeline) -> Result:
    """The steps of the best candidate. The list of all that were tried comes right after W."""
    search = _MethodSearch(graph, options, run_pipeline)
    k, steps, settings = options.k, dict(graph.steps), {"judge": search.objective}
    if k == "auto":
        settings["k_from"], k = search.suggest_k()
        steps["k_suggestion"] = k
    results = search.results(int(k))
    best, best_result = next(results)
    tried = [best]
    for candidate, result in results:
        if is_better(candidate, best, search.objective):
            best, best_result = candidate, result
        tried.append(candidate)
    steps["candidates"] = tuple(each._replace(kept=each is best) for each in tried)
    settings |= {name: getattr(best, name) for name in ("method", "n_vectors", "diffusion_time")}
    return Result(graph, {**steps, **best_result.steps}, {**best_result.settings, **settings})


class _MethodSearch:
    """Decides which candidates are worth a run on this graph."""

    def __init__(self, graph: Graph, options: Options, run_pipeline: RunPipeline) -> None:
        self.W, self.options, self.run_pipeline = graph.steps["W"], options, run_pipeline
        module = stages if graph.settings["solver"] == "dense" else large
        self.component_sizes = np.bincount(module.connected_components(self.W))
        self.on_default_graph = options.source != "graph" and options.graph == "auto"
        self.objective = "ncut" if self.on_default_graph else "modularity"

    def suggest_k(self) -> tuple[str, int]:
        """The matrix to read k from, and that k. It is L_tau if tiny clusters mislead L_sym."""
        ncut, unregularized = replace(self.options, method="ncut"), None
        # Many tiny components would pull the mean size down, so compare the extremes alone.
        if not are_tiny(np.sort(self.component_sizes)[[0, -1]]).any():
            unregularized = self.run_pipeline(ncut)
            if self.on_default_graph or not _has_tiny_cluster(unregularized):
                return "L_sym", unregularized.steps["k_suggestion"]
        regularized = self.run_pipeline(replace(self.options, method="regularized")).steps
        if not is_localized(regularized["U"]):
            return "L_tau", regularized["k_suggestion"]
        return "L_sym", (unregularized or self.run_pipeline(ncut)).steps["k_suggestion"]

    def results(self, k: int) -> Iterator[tuple[Candidate, Result]]:
        """Run each candidate in turn, and yield it with its score filled in."""
        n, sizes = len(self.W), self.component_sizes
        most = vector_counts(k, n)[-1]  # the first solve finds enough pairs for the later ones
        if k in (1, n) or (len(sizes) == k and not are_tiny(sizes).any()):
            yield self._try(Candidate("ncut", k), k, k)  # there is nothing to choose
        elif self.on_default_graph:
            candidate, result = self._try(Candidate("ncut", k), k, most)
            yield candidate, result
            yield self._try(rival_to_ncut(k, most, known_spectrum(result.steps)), k, most)
        else:
            unregularized, *regularized = general_candidates(k, n)
            candidate, result = self._try(unregularized, k, k)
            yield candidate, result
            # Eigenvectors that are near 0 on most nodes are called localized. They are rejected,
            # unless the only alternative cuts off a tiny cluster.
            has_alternative = not _has_tiny_cluster(result)
            for each in regularized:
                candidate, result = self._try(each, k, most)
                localized = has_alternative and is_localized(result.steps["U"])
                yield candidate._replace(localized=localized), result
                if localized:  # further eigenvectors of the same matrix would not help
                    return

    def _try(self, candidate: Candidate, k: int, n_eigenpairs: int) -> tuple[Candidate, Result]:
        self.options.report(f"trying {candidate.method} with {candidate.n_vectors} eigenvectors")
        options = replace(
            self.options,
            k=k,
            method=candidate.method,
            n_vectors=candidate.n_vectors,
            diffusion_time=candidate.diffusion_time,
            n_eigenpairs=max(n_eigenpairs, self.options.n_eigenpairs or 0),
        )
        result = self.run_pipeline(options)
        score = score_steps(self.W, result.node_labels(), options.convention)[self.objective]
        return candidate._replace(tau=result.settings["tau"], score=float(score)), result


def _has_tiny_cluster(result: Result) -> bool:
    return bool(are_tiny(np.bincount(result.steps["labels"])).any())
