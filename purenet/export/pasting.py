"""What an export needs in order to be pasted into smolagents, which interprets Python itself."""

from __future__ import annotations

import ast
import builtins
import copy
import math

from .scopes import keywords_in, rename, spelled_in
from .source import names_defined

# For the built-ins that it lacks.
STAND_INS = {"bytes": "type(b'')", "repr": "lambda value: f'{[value]}'[1:-1]"}


class Plainer(ast.NodeTransformer):
    """It refuses attributes such as `__name__`, and misreads a generator with two loops."""

    def __init__(self, code: ast.AST) -> None:
        attributes = [n for n in ast.walk(code) if isinstance(n, ast.Attribute)]
        self.parents = {ast.unparse(n.value) for n in attributes if n.attr == "__init__"}

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        for method in list(node.body) if node.name in self.parents else []:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                twin = copy.deepcopy(method)
                twin.name = "start"
                node.body.append(twin)
        return self.generic_visit(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.ListComp(node.elt, node.generators) if len(node.generators) > 1 else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr == "__name__":  # from the likes of <class 'pandas.NAType'>
            name = f"""str({ast.unparse(node.value)}).rstrip("'>").split("'")[-1].split('.')[-1]"""
            return ast.parse(name, mode="eval").body
        node.attr = "start" if node.attr == "__init__" else node.attr
        return self.generic_visit(node)


def in_plainer_python(statements: list[ast.stmt]) -> list[ast.stmt]:
    module = ast.Module(statements, [])
    Plainer(module).visit(module)
    return module.body


def with_private_names(function: ast.FunctionDef) -> ast.stmt:
    """Make the names in a function that `enclosed` made as private there as they are in Python.

    It keeps one table of all functions, however deeply nested; prefers a global variable to an
    argument's default; and refuses to assign to the name of a tool, such as `floor`.
    """
    functions = {node.name for node in function.body if isinstance(node, ast.FunctionDef)}
    handed_in = {arg.arg for arg in function.args.args}
    imported = names_defined(*(n for n in function.body if isinstance(n, ast.ImportFrom)))
    tools = {*dir(math), *dir(builtins)} - handed_in - imported
    keywords = keywords_in(function)
    definitions = [node for node in ast.walk(function) if isinstance(node, ast.FunctionDef)]
    for i, node in enumerate(definitions[1:], 1):
        arguments = node.args.args
        own = {arg.arg for arg in arguments[len(arguments) - len(node.args.defaults) :]} - keywords
        own |= {inner.name for inner in node.body if isinstance(inner, ast.FunctionDef)}
        rename({name: f"{name}_{i}" for name in own}, *arguments, *node.body)
    risky = (functions | tools) & set(spelled_in(function))
    private = {name: name + ("_" if len(name) > 2 else "_0") for name in risky}
    rename(private, function)
    # As variables, the functions stay this export's own when another is pasted.
    listed = ", ".join(sorted(private[name] for name in functions))
    function.body[-1:-1] = ast.parse(f"{listed} = {listed}").body
    return function
