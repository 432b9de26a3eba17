"""Imports run one way, and the algorithms need numpy alone."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import spectral_from_scratch as sfs

ROOT = Path(sfs.__file__).parent
# A part of the package may import only the parts before it.
LAYERS = [
    *("moved", "stages", "methods", "pipeline", "support", "large", "auto", "inputs", "theory"),
    *("show", "plot", "trace", "tracer", "run", "apps", "examples", "files", "course"),
    *("playground", "cli", "__main__"),
]
# Where another library may be imported, for its own file format or its own protocol.
GUESTS = {"files": {"scipy", "networkx", "matplotlib", "PIL"}, "apps": {"sklearn", "matplotlib"}}
GUESTS |= {"large": {"scipy"}, "playground": {"anywidget"}}
GUESTS |= dict.fromkeys(("plot", "trace", "course", "cli"), {"matplotlib"})


def layer_of(name):
    return LAYERS.index(name.split(".")[1])


def module_name(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in ROOT.rglob("*.py")}


def imports_of(path):
    package = ".".join(path.relative_to(ROOT.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in MODULES else base


IMPORTS = {name: set(imports_of(path)) for name, path in MODULES.items() if name != ROOT.name}


def test_imports_point_down_the_layers():
    for name, imported in IMPORTS.items():
        for other in imported & MODULES.keys():
            assert other != ROOT.name, f"{name} imports the whole package"
            assert layer_of(other) <= layer_of(name), f"{name} imports {other}"


def test_there_is_no_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= IMPORTS.keys()


def test_other_libraries_stay_where_they_belong():
    for name, imported in IMPORTS.items():
        libraries = {other.split(".")[0] for other in imported} - sys.stdlib_module_names
        assert libraries <= {"numpy", ROOT.name, *GUESTS.get(name.split(".")[1], ())}, name


def test_clustering_and_explaining_load_no_other_library():
    code = (
        "import sys, spectral_from_scratch as sfs\n"
        "sfs.SpectralClustering(2).fit(sfs.examples.moons(500)[0]).trace_.to_html()\n"
        "print(*{'matplotlib', 'scipy', 'sklearn', 'networkx', 'pandas'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []


def test_a_name_loads_its_own_home_and_no_other_wing():
    code = "import sys, spectral_from_scratch as sfs; sfs.as_fractions; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    parts = {name.split(".")[1] for name in done.stdout.split() if name.startswith(f"{ROOT.name}.")}
    assert "theory" in parts and not parts & {"apps", "files", "course", "pipeline"}


def documents(page, name):
    return re.search(rf"`(sfs\.)?{name}[`(]", page)


def test_a_longer_name_does_not_document_a_shorter_one():
    assert documents("`cut(W)`", "cut") and not documents("`cut_weight`", "cut")


def test_every_public_name_loads_and_is_documented():
    api = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    for name in sfs.__all__:
        assert getattr(sfs, name).__doc__, name
        assert documents(api, name), name
