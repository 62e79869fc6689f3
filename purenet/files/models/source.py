"""The pure half's own source code, as flat statements for `bundle` and `export` to choose from.

Flattening is safe because top-level names are unique across the pure half, and its files import
each other only as `from ..x import y`. Annotations go, because small interpreters lack `typing`.
"""

from __future__ import annotations

import ast
import copy
import pkgutil
from collections.abc import Iterable


class Simplify(ast.NodeTransformer):
    """Remove annotations, typing guards and our own imports; keep a docstring's first line."""

    def __init__(self, keep_summaries: bool) -> None:
        self.keep_summaries = keep_summaries

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        if node.name == "__sklearn_tags__":  # its helpers need features that sandboxes lack
            return None
        node.returns = None
        return self.without_docstring(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return self.without_docstring(node)

    def without_docstring(self, node: ast.FunctionDef | ast.ClassDef) -> ast.AST:
        if text := ast.get_docstring(node):
            summary = [ast.Expr(ast.Constant(text.splitlines()[0]))]
            node.body[:1] = summary if self.keep_summaries or len(node.body) == 1 else []
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if "TYPE_CHECKING" in names_in(node.test) else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if names_in(node.targets[0]) & {"TYPE_CHECKING", "__all__"} else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.level or node.module == "__future__" else node


class WithoutLanes(ast.NodeTransformer):
    """Remove each `if` that takes the faster road, which leaves the plain one."""

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if names_in(node.test) & {"Packed", "CAN_PACK"} else node


def pure_statements(keep_summaries: bool) -> list[ast.stmt]:
    """Every top-level statement of the pure half, with each file after those that it imports."""
    statements: list[ast.stmt] = []
    seen = set()

    def add(module: list[str]) -> None:
        path = "/".join(module) + ".py"
        if path in seen:
            return
        seen.add(path)
        tree = ast.parse(pkgutil.get_data("purenet", path) or b"")
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.level:
                add(module[: -node.level] + (node.module or "").split("."))
        body = Simplify(keep_summaries).visit(tree).body
        statements.extend(node for node in body if not isinstance(node, ast.Expr))

    add(["__init__"])
    add(["digits", "__init__"])
    return statements


def names_in(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def names_defined(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    return names_in(node.targets[0]) if isinstance(node, ast.Assign) else set()


def names_needed(node: ast.AST) -> set[str]:
    """The top-level names that code reads, and as ".name" the attributes and methods.

    A function's own variables do not count.
    """
    if isinstance(node, ast.ClassDef):
        return set().union(*map(names_needed, [*node.bases, *node.body]))
    attributes = {"." + n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute)}
    if not isinstance(node, ast.FunctionDef):
        return names_in(node) | attributes
    own = {child.arg for child in ast.walk(node) if isinstance(child, ast.arg)}
    own |= {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    return names_in(node) - own | attributes


def with_methods(node: ast.stmt, wanted: set[str]) -> ast.stmt:
    """A class without the methods that nothing calls; Python itself calls the __special__ ones."""
    if not isinstance(node, ast.ClassDef):
        return node
    node = copy.copy(node)
    node.body = [
        part
        for part in node.body
        if not isinstance(part, ast.FunctionDef)
        or part.name[:2] == "__"
        or "." + part.name in wanted
    ] or [ast.Pass()]
    return node


def needed_by(code: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    """Just the plain code that `code` uses, directly or through other code, in its order."""
    statements = WithoutLanes().visit(ast.Module(statements, [])).body
    wanted = set().union(*map(names_needed, ast.parse(code).body))
    while True:
        chosen = [with_methods(node, wanted) for node in statements if names_defined(node) & wanted]
        more = wanted.union(*map(names_needed, chosen))
        if more == wanted:
            break
        wanted = more
    imports = [node for node in statements if isinstance(node, ast.ImportFrom)]
    for node in imports:
        node.names = [alias for alias in node.names if alias.name in wanted]
    return [*imports, *chosen]


def source_text(statements: Iterable[ast.stmt]) -> str:
    """The statements as a file, with the imports from `math` gathered into one line."""
    from_math, parts = set(), []
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.module == "math":
            from_math |= {alias.name for alias in node.names}
        else:
            parts.append(ast.unparse(node))
    return "\n\n".join([f"from math import {', '.join(sorted(from_math))}", *parts]) + "\n"
