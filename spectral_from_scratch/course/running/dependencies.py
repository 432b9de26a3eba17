"""Find the top-level statements that the exercises depend on. The rest is demonstration.

Leaving it out means that a student's plots, prompts and experiments cost neither marks nor time.
"""

import ast
import dis
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType

from .source import Statement


def needed(statements: Sequence[Statement], functions: Iterable[str]) -> list[Statement]:
    nodes = [node for statement in statements for node in _run_at_once(statement.node)]
    modules = {
        (alias.asname or alias.name).partition(".")[0]
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if alias.name != "*"
    }
    sets = [
        _names(s.code, "STORE_NAME", deep=False) | _changed(s.node) - modules for s in statements
    ]
    _add_globals_set_by_calls(statements, sets)
    wanted = {*functions, "*"}
    chosen: set[int] = set()
    while fresh := {i for i, names in enumerate(sets) if names & wanted} - chosen:
        chosen |= fresh
        for i in fresh:
            wanted |= _names(statements[i].code, "LOAD_NAME", "LOAD_GLOBAL")
    return [statements[i] for i in sorted(chosen)]


def _names(code: CodeType, *operations: str, deep: bool = True) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    for inner in code.co_consts:
        if deep and isinstance(inner, CodeType):
            names |= _names(inner, *operations)
    return names


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run when it does: not the bodies of its functions."""
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _run_at_once(child)


def _changed(statement: ast.stmt) -> set[str]:
    """The x of `x[i] = ...`, `x.a = ...` and `x.method()`, and "*" for `from m import *`."""
    names = set()
    for node in _run_at_once(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        elif isinstance(node, ast.alias) and node.name == "*":
            names.add("*")
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            names.add(target.id)
    return names


def _add_globals_set_by_calls(statements: Sequence[Statement], sets: list[set[str]]) -> None:
    """A call such as setup() sets whatever that function declares global."""
    declared = {
        s.node.name: _names(s.code, "STORE_GLOBAL")
        for s in statements
        if isinstance(s.node, ast.FunctionDef)
    }
    for statement, names in zip(statements, sets, strict=True):
        for called in _names(statement.code, "LOAD_NAME", deep=False):
            names |= declared.get(called, set())
