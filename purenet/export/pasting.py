"""What an export needs in order to run in smolagents and RestrictedPython, which limit Python."""

from __future__ import annotations

import ast
import copy
import math

from .scopes import BUILT_INS, keywords_in, rename, spelled_in
from .source import Transformer, names_defined, walk

# For the built-ins that they lack.
STAND_INS = {"bytes": "type(b'')", "repr": "lambda value: f'{[value]}'[1:-1]"}
# The only methods with a leading underscore that RestrictedPython lets a class define.
ALLOWED_METHODS = {f"__{n}__" for n in ("init", "contains", "lt", "le", "eq", "ne", "gt", "ge")}


class WithoutUnderscores(Transformer):
    """Both refuse attributes such as `__init__`, so a method that is called so gets a plain name.

    One that only Python would call, such as `__repr__`, goes: no prediction can rely on those,
    since Monty ignores them.
    """

    def __init__(self, code: ast.AST) -> None:
        nodes = walk(code)
        attributes = [n for n in nodes if isinstance(n, ast.Attribute)]
        self.parents = {ast.unparse(n.value) for n in attributes if n.attr == "__init__"}
        self.called = {n.attr for n in attributes} - {"__init__"}
        self.ours = {n.name for n in nodes if isinstance(n, ast.FunctionDef)}

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        called = self.called | ({"__init__"} if node.name in self.parents else set())
        for method in list(node.body):
            if isinstance(method, ast.FunctionDef) and method.name.startswith("_"):
                if method.name in called:
                    node.body.append(twin := copy.deepcopy(method))
                    twin.name = "own" + method.name
                if method.name not in ALLOWED_METHODS:
                    node.body.remove(method)
        node.body = node.body or [ast.Pass()]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        holder = ast.unparse(node.value) if node.attr.startswith("__") else ""
        if node.attr == "__name__":  # from the likes of <class 'pandas.NAType'>
            return expression(f"""str({holder}).rstrip("'>").split("'")[-1].split('.')[-1]""")
        if node.attr.startswith("__") and node.attr not in self.ours:  # such as NumPy's
            return expression(f"getattr({holder}, {node.attr!r})")
        node.attr = "own" + node.attr if node.attr.startswith("_") else node.attr
        return node


class PlainerStatements(Transformer):
    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        """smolagents misreads a generator with two loops."""
        self.generic_visit(node)
        return ast.ListComp(node.elt, node.generators) if len(node.generators) > 1 else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        """RestrictedPython has `+=` only for variables, so `a[i] += x` goes through one.

        `a[i] = a[i] + x` would not do: it copies a list where `+=` extends it.
        """
        self.generic_visit(node)
        if isinstance(node.target, ast.Name):
            return node
        calls = CallsMadeFirst()
        place = ast.unparse(calls.visit(node.target))
        node.target = ast.Name("held_", ast.Store())
        fetch, store = ast.parse(f"held_ = {place}; {place} = held_").body
        return [*calls.statements, fetch, node, store]


class CallsMadeFirst(Transformer):
    """Put each call's result in a variable, so that the expression can be written twice."""

    def __init__(self) -> None:
        self.statements: list[ast.stmt] = []

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = f"held_{len(self.statements)}"
        self.statements += ast.parse(f"{name} = {ast.unparse(node)}").body
        return expression(name)


def expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def in_plainer_python(statements: list[ast.stmt]) -> list[ast.stmt]:
    module = ast.Module(statements, [])
    WithoutUnderscores(module).visit(module)
    PlainerStatements().visit(module)
    return module.body


def with_private_names(function: ast.FunctionDef) -> ast.stmt:
    """Make the names in a function that `enclosed` made as private there as they are in Python.

    smolagents keeps one table of all functions, however deeply nested; prefers a global variable to
    an argument's default; and refuses to assign to the name of a tool, such as `floor`.
    RestrictedPython reserves `printed`.
    """
    functions = {node.name for node in function.body if isinstance(node, ast.FunctionDef)}
    handed_in = {arg.arg for arg in function.args.args}
    imported = names_defined(*(n for n in function.body if isinstance(n, ast.ImportFrom)))
    tools = {*dir(math), *BUILT_INS, "printed"} - handed_in - imported
    keywords = keywords_in(function)
    definitions = [node for node in walk(function) if isinstance(node, ast.FunctionDef)]
    for i, node in enumerate(definitions[1:], 1):
        arguments = node.args.args
        own = {arg.arg for arg in arguments[len(arguments) - len(node.args.defaults) :]} - keywords
        own |= {inner.name for inner in node.body if isinstance(inner, ast.FunctionDef)}
        if own:
            rename({name: f"{name}_{i}" for name in own}, *arguments, *node.body)
    risky = (functions | tools) & set(spelled_in(function))
    private = {name: name + ("_" if len(name) > 2 else "_0") for name in risky}
    rename(private, function)
    # As variables, the functions stay this export's own when another is pasted.
    listed = ", ".join(sorted(private[name] for name in functions))
    function.body[-1:-1] = ast.parse(f"{listed} = {listed}").body
    return function
