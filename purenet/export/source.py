"""The pure core's own source code, as statements for `bundle` and `export` to choose from.

Joining its files is safe because top-level names are unique across the pure core, and they import
each other only as `from ..x import y`. Annotations go, because small interpreters lack `typing`.
"""

from __future__ import annotations

import ast
import copy
import functools
import json
import pickle
import pkgutil
from typing import Any

Files = dict[str, list[ast.stmt]]  # by path, each after those that it imports
# Not for scripts: bundles replace some, and others could take a guest around a sandbox's guards.
NOT_OFFERED = ("Checkpoint", "Log", "PerLayer", "per_layer", "Unquoted")
TWIGS = ("id", "attr", "arg", "ctx", "op", "ops", "kind", "type_comment")  # fields with no code
KINDS = [kind for kind in vars(ast).values() if hasattr(kind, "_fields")]
BRANCHES = {kind: [field for field in kind._fields if field not in TWIGS] for kind in KINDS}


class Transformer(ast.NodeTransformer):
    untouched: tuple[type, ...] = (ast.Name, ast.Constant, ast.expr_context, ast.operator)

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, self.untouched) else super().visit(node)


class Simplify(Transformer):
    """Remove annotations, typing guards and our own imports; keep a docstring's first line.

    Without `lanes`, remove the fork too, and each `if net.fast`, which leaves the book alone.
    """

    def __init__(self, keep_summaries: bool, lanes: bool) -> None:
        self.keep_summaries, self.lanes, self.untouched = keep_summaries, lanes, (ast.expr,)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns, node.decorator_list = None, node.decorator_list if self.lanes else []
        if any("twinned" in names_in(each) for each in node.decorator_list):
            node.decorator_list = [ast.parse(f"twinned_as({node.name!r})", mode="eval").body]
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

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        if "TYPE_CHECKING" in names_in(node.test):
            return []
        self.generic_visit(node)
        return node.orelse if not self.lanes and getattr(node.test, "attr", "") == "fast" else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if names_in(node.targets[0]) & {"TYPE_CHECKING", "__all__"} else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.level or node.module == "__future__" else node


@functools.cache
def pure_files(keep_summaries: bool, lanes: bool) -> Files:
    """Every top-level statement of the pure core. All callers share them: change only a copy."""
    files: Files = {}

    def add(module: list[str]) -> None:
        path = "/".join(module) + ".py"
        if path in files:
            return
        tree = ast.parse(pkgutil.get_data("purenet", path) or b"")
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.level:
                add(module[: -node.level] + (node.module or "").split("."))
        body = Simplify(keep_summaries, lanes).visit(tree).body
        files[path] = [node for node in body if not isinstance(node, ast.Expr)]

    add(["__init__"])
    add(["digits", "__init__"])
    return files


@functools.cache
def book_names(lanes: bool = True) -> dict[str, list[str]]:
    """The functions and classes that each top-level file defines."""
    kinds = ast.FunctionDef, ast.ClassDef
    return {
        path.removesuffix(".py"): [
            node.name for node in body if isinstance(node, kinds) and node.name not in NOT_OFFERED
        ]
        for path, body in pure_files(False, lanes).items()
        if "/" not in path and path != "__init__.py"
    }


def walk(root: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, but without signs and contexts, and several times as fast."""
    nodes = [root]
    for node in nodes:
        for field in BRANCHES[type(node)]:
            if type(child := getattr(node, field, None)) is list:
                nodes += [item for item in child if isinstance(item, ast.AST)]
            elif isinstance(child, ast.AST):
                nodes.append(child)
    return nodes


def names_in(node: ast.AST) -> set[str]:
    return {child.id for child in walk(node) if isinstance(child, ast.Name)}


def names_defined(*nodes: ast.AST) -> set[str]:
    """The names that these statements bind, in their own scope."""
    names = set()
    for node in nodes:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.Assign):
            names = names.union(*map(names_in, node.targets))
        elif isinstance(node, (ast.Try, ast.Import, ast.ImportFrom)):
            names |= names_defined(*ast.iter_child_nodes(node))
    return names


def names_needed(node: ast.AST) -> set[str]:
    """The top-level names that code reads, and as ".name" the attributes and methods.

    A function's own variables do not count.
    """
    if isinstance(node, ast.ClassDef):
        return set().union(*map(names_needed, [*node.bases, *node.body]))
    nodes = walk(node)
    names = [n for n in nodes if isinstance(n, ast.Name)]
    own = {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.id for n in names if isinstance(n.ctx, ast.Store)}
    attributes = {"." + n.attr for n in nodes if isinstance(n, ast.Attribute)}
    return {n.id for n in names} - own | attributes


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


def needed_by(wanted: set[str], files: Files, whole_classes: bool) -> Files:
    """A copy of just the code that these names use, directly or through other code."""
    needs = functools.cache(names_needed)
    defining = [(path, n, names_defined(n)) for path, body in files.items() for n in body]
    while True:
        chosen = [
            (path, node if whole_classes else with_methods(node, wanted))
            for path, node, names in defining
            if names & wanted
        ]
        parts = [n.bases + n.body if isinstance(n, ast.ClassDef) else [n] for _, n in chosen]
        more = wanted.union(*(needs(part) for each in parts for part in each))
        if more == wanted:
            files = {path: [node for home, node in chosen if home == path] for path in files}
            return dict(pickle.loads(pickle.dumps(files)))  # far quicker than deepcopy
        wanted = more


class OldQuotes(Transformer):
    """Spell f-strings out: from 3.12, `unparse` may nest quotes as older hosts cannot."""

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return ast.Name(f'f"{self.inside(node)}"')

    def inside(self, node: ast.AST) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(map(self.inside, node.values))
        if isinstance(node, ast.FormattedValue):
            conversion = "!" + chr(node.conversion) if node.conversion > 0 else ""
            form = ":" + self.inside(node.format_spec) if node.format_spec else ""
            return "{" + ast.unparse(node.value) + conversion + form + "}"
        text = json.dumps(ast.literal_eval(ast.unparse(node)), ensure_ascii=False)[1:-1]
        return text.replace("{", "{{").replace("}", "}}")


def source_text(statements: list[ast.stmt]) -> str:
    return ast.unparse(OldQuotes().visit(ast.Module(statements, []))) + "\n"
