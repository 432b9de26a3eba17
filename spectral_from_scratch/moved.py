"""Pickles of earlier releases name modules that have since moved. This says where they are."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "clustering": "run.api",
    "estimator": "apps.estimator",
    "graphs": "run.graphs",
    "graphs.build": "run.graphs.build",
    "large.iteration": "large.eigen.iteration",
    "run.records": "support.types",
    "stages.kmeans_result": "stages.k_means_result",
    "stages.suggestion": "auto.eigengap",
}


class Forwarder:
    """Answers an import of an old path with the very module at the new one."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        return ModuleSpec(name, self) if package == __package__ and old in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.partition(".")[2]
        sys.modules[module.__name__] = import_module(f".{MOVED[old]}", __package__)


sys.meta_path.insert(0, Forwarder())
