"""Graph formats that networkx reads: GML, GraphML, GEXF, Pajek and adjacency lists."""

import io
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from xml.parsers import expat

import numpy as np

from .merge import graph_from_edges
from .names import Name, as_name
from .opening import check_claimed_shape, parsing, require
from .results import GraphFile
from .text import Layout, quoted

if TYPE_CHECKING:
    from networkx import Graph

GML_START = re.compile(r'(Creator\s+".*\s+)?(Version\s.*\s+)?graph\s*\[')
PAJEK_START = re.compile(r"(?i)(%.*\n|\s)*\*(network|vertices)\b")
XML_START = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s*(?=<).*?<(graphml|gexf)\b")
PAJEK_SECTIONS = ("network", "vertices", "arcs", "edges", "matrix")


def read_gml(text: str, repeats: str | None) -> GraphFile:
    networkx = require("networkx", "GML")
    # Published files repeat edges, which networkx refuses unless the graph is a multigraph.
    text = re.sub(r"(?m)^[ \t]*multigraph\s+\d", "", text)
    text = re.sub(r"(?m)^[ \t]*graph\s*\[", "graph [ multigraph 1 ", text, count=1)
    # networkx writes a number of numpy 2 in a way that it cannot read.
    text = re.sub(r"(?m)(?<= )NP\.FLOAT\d+\((\S+)\)$", r"\1", text)
    # Without a decimal point, networkx takes 1e-05 for the number 1 and an attribute e of -5.
    text = re.sub(
        r'"[^"]*"|#.*|(?<![\w.])(\d+)(?=[eE][+-]?\d)',
        lambda match: f"{match[1]}." if match[1] else match[0],
        text,
    )
    with parsing("GML"):
        graph = networkx.parse_gml(text, label=None)
    return _named_graph(graph, ("label", "name"), repeats)


def read_xml(data: bytes, root: str, repeats: str | None) -> GraphFile:
    """GraphML or GEXF, as `root` says. The file declares its own encoding."""
    form = "GEXF" if root == "gexf" else "GraphML"
    networkx = require("networkx", form)
    _refuse_xml_entities(data, form)
    with parsing(form):
        if root == "gexf":
            graph = networkx.read_gexf(io.BytesIO(data))
        else:
            graph = networkx.read_graphml(io.BytesIO(data), force_multigraph=True)
    if root == "gexf":
        return _named_graph(graph, ("label",), repeats)
    # The ids are the names, unless they are the n0, n1, ... that igraph and yEd make up.
    made_up = all(re.fullmatch(r"n\d+", id_) for id_ in graph)
    return _named_graph(graph, ("name", "label") if made_up else (), repeats)


def _refuse_xml_entities(data: bytes, form: str) -> None:
    """A few lines of entities can expand to gigabytes, and no graph needs any."""

    def at_doctype(_name: str, _system: str | None, _public: str | None, defines: int) -> None:
        if defines:
            raise ValueError("its DOCTYPE has definitions, which could expand without limit")

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = at_doctype
    with parsing(form, f"Save it again as {form}, with no DOCTYPE."):
        parser.Parse(data, True)


def read_pajek(text: str, repeats: str | None) -> GraphFile:
    """networkx reads an unknown section as edges, so we refuse those sections first."""
    networkx = require("networkx", "Pajek")
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "%"]
    sections = {at: line[1:].lower().split() for at, line in enumerate(lines) if line[0] == "*"}
    n = 0
    for at, (section, *rest) in ((at, words or [""]) for at, words in sections.items()):
        if section not in PAJEK_SECTIONS or (section == "vertices" and n):
            raise ValueError(
                f"this Pajek file has the section {quoted(lines[at])}, which is not read. "
                "Save one network, with one edge a line under *Edges or *Arcs."
            )
        lines[at] = f"*{section}"
        if section == "vertices":
            with parsing("Pajek"):
                n = int(rest[0])
            lines[at] += " 0" if at + 1 in sections else f" {n}"  # the names may be left out
    check_claimed_shape((n, n))
    is_listed = "*vertices 0" not in lines
    with parsing("Pajek", "Save it as GraphML, in which any name is safe."):
        graph = networkx.parse_pajek(lines)
    ids = {node: data.get("id", "") if is_listed else node for node, data in graph.nodes.items()}
    numbered = all(id_.isdecimal() and 1 <= float(id_) <= n for id_ in ids.values())
    if not (len(graph) == n and all(ids.values()) if is_listed else numbered):
        raise ValueError(
            f"this Pajek file declares {n:,} vertices, and its lines name others, or name two "
            "alike. List each once, under a name of its own."
        )
    if comma := re.search(r"(?m)^\d+\s+\d+[ \t]+\d+,\d+$", "\n".join(lines)):
        raise ValueError(f"the edge {quoted(comma[0])} has a decimal comma. Write a point.")
    has_arcs = any(lines[at] in ("*arcs", "*matrix") and at + 1 not in sections for at in sections)
    if not is_listed:
        position = {node: int(node) - 1 for node in graph}
        return _from_networkx(graph, range(1, n + 1), repeats, position, directed=has_arcs)
    names = _distinct([node.replace("&#34;", '"') for node in graph]) or list(graph)
    return _from_networkx(graph, names, repeats, directed=has_arcs)


def read_adjacency_list(text: str, layout: Layout, repeats: str | None) -> GraphFile:
    """Each line has a node, and then its neighbours."""
    networkx = require("networkx", "an adjacency list")
    lines = [line.strip() for line in text.split("\n")[layout.skip_rows :]]
    with parsing("an adjacency list"):
        graph = networkx.parse_adjlist(
            [line for line in lines if line and not line.startswith(layout.comment_marks)],
            comments="\0",  # a # inside a name begins no comment
            delimiter=None if layout.delimiter == " " else layout.delimiter,
            create_using=networkx.MultiGraph,
            nodetype=lambda cell: as_name(cell.strip()),
        )
    for name in map(str, graph):
        if not name or name.endswith(":") or (layout.separator is None and {*name} & {*",;"}):
            raise ValueError(
                f"this adjacency list has {quoted(name)} for a node. "
                "Put only spaces between the names, or name the `separator`."
            )
    names = sorted(graph) if all(isinstance(name, int) for name in graph) else list(graph)
    position = {name: node for node, name in enumerate(names)}
    return replace(_from_networkx(graph, names, repeats, position), from_edges=True)


def _named_graph(graph: "Graph", keys: Sequence[str], repeats: str | None) -> GraphFile:
    """Nodes are named by the first of these attributes that is in use, or else by their ids."""
    ids = _distinct(list(graph)) or list(graph)
    for key in keys:
        given = [data.get(key) for data in graph.nodes.values()]
        if any(name is not None for name in given):
            names = _distinct([i if n is None else n for i, n in zip(graph, given, strict=True)])
            notes = [f"Some {key}s are repeated, so the nodes are named by their ids."]
            return _from_networkx(graph, names or ids, repeats, notes=[] if names else notes)
    return _from_networkx(graph, ids, repeats)


def _distinct(cells: Sequence[object]) -> list[Name] | None:
    """The cells as names, or None if two of them give the same name."""
    names = [as_name(str(cell)) for cell in cells]
    return names if len(set(names)) == len(names) else None


def _from_networkx(
    graph: "Graph",
    names: Sequence[Name],
    repeats: str | None,
    position: Mapping[Hashable, int] | None = None,
    *,
    directed: bool | None = None,
    notes: Sequence[str] = (),
) -> GraphFile:
    """W from a graph of networkx. `position` gives each node's row, by default in their order."""
    edges = list(graph.edges(data=True))
    if not edges:
        raise ValueError("the graph has no edges. Save it again with its edges.")
    position = position or {id_: node for node, id_ in enumerate(graph)}
    ends = np.array([(position[a], position[b]) for a, b, _ in edges])

    def place(edge: int) -> str:
        return "the edge from {!r} to {!r}".format(*(names[end] for end in ends[edge]))

    defaults = graph.graph.get("edge_default") or {}
    attributes = dict.fromkeys([*(key for *_, data in edges for key in data), *defaults])
    keys = [key for word in ("weight", "value") for key in attributes if key.lower() == word]
    weights = None
    if keys:
        with parsing(f"a graph with numbers for {keys[0]!r}", "Make each weight a number."):
            usual = float(defaults.get(keys[0], 1))
            weights = np.array([float(data.get(keys[0], usual)) for *_, data in edges])
        source = f"The weights come from {keys[0]!r}, and are {usual:g} where an edge has none."
        notes = [*notes, source]
    directed = graph.is_directed() if directed is None else directed
    return graph_from_edges(names, ends, weights, repeats, place, directed=directed, notes=notes)
