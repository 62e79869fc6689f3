"""Keeping pasted code apart from the script that follows it.

The two share one set of global names, so a script's `log = []` or `sum = 0` would reach our code.
We therefore put it inside a function, which is called once and is handed all that it needs, even
Python's built-ins. After that call, it never looks at a global name again.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Mapping

from .source import names_defined, names_needed, walk

PREFIX = "purenet_"  # of the global names that only carry something into such a function
BUILT_INS = set(dir(builtins)) - {"_"}  # a prompt keeps its last answer there


def enclosed(
    statements: list[ast.stmt],
    offered: set[str],
    results: set[str],
    public: set[str],
    stand_ins: Mapping[str, str],
) -> tuple[ast.FunctionDef, ast.stmt]:
    """A function of these statements, and the call that makes its `results` global.

    It may use the names `offered` by earlier code. A global has the PREFIX unless it is `public`.
    """

    def outside(name: str) -> str:
        is_ours = name in offered or name in results
        return PREFIX + name if is_ours and name not in public else stand_ins.get(name, name)

    body, given = with_one_import(statements), sorted(results)
    taken = sorted(names_from_outside(body) & (offered | BUILT_INS))
    function, call = ast.parse(
        f"def {PREFIX}code({', '.join(taken)}): return {', '.join(given)}\n"
        f"{', '.join(map(outside, given))} = {PREFIX}code({', '.join(map(outside, taken))})"
    ).body
    assert isinstance(function, ast.FunctionDef)
    function.body[:0] = body
    return function, call


def names_from_outside(statements: list[ast.stmt]) -> set[str]:
    return set().union(*map(names_needed, statements)) - names_defined(*statements)


def with_one_import(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, with what they use of `math` imported in one line."""
    imports = [n for n in statements if isinstance(n, ast.ImportFrom) and n.module == "math"]
    rest = [node for node in statements if node not in imports]
    used = sorted(names_defined(*imports) & set().union(*map(names_needed, rest)))
    return ast.parse(f"from math import {', '.join(used)}" if used else "").body + rest


def variables(*nodes: ast.AST) -> list[tuple[ast.AST, str]]:
    """Each place in this code that spells a variable's name, as a node and its field."""
    places: list[tuple[ast.AST, str]] = []
    members: set[ast.AST] = set()  # a class's methods and constants are attributes, not variables
    for child in [child for node in nodes for child in walk(node) if type(child) in NAME_FIELDS]:
        if type(child) is ast.ClassDef:
            parts = [n for p in child.body if not isinstance(p, ast.FunctionDef) for n in walk(p)]
            members.update(n for n in parts if isinstance(getattr(n, "ctx", None), ast.Store))
            members.update(child.body)
        elif type(child) is ast.alias:
            child.asname = child.asname or child.name
        if getattr(child, field := NAME_FIELDS[type(child)]) and child not in members:
            places.append((child, field))
    return places


NAME_FIELDS: dict[type, str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.alias: "asname",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
}


def spelled_in(*nodes: ast.AST) -> list[str]:
    return [getattr(*place) for place in variables(*nodes)]


def rename(new_names: Mapping[str, str], *nodes: ast.AST) -> None:
    """Respell variables. No two may get the same name, so the code's meaning cannot change."""
    for child, field in variables(*nodes):
        if (name := getattr(child, field)) in new_names:
            setattr(child, field, new_names[name])
        if type(child) is ast.alias and child.asname == child.name:
            child.asname = None


def keywords_in(node: ast.AST) -> set[str]:
    """The arguments that some call gives by name, so that they must keep it."""
    return {child.arg for child in walk(node) if isinstance(child, ast.keyword) and child.arg}
