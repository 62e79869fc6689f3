"""A lab's file as the student gets it, made from its solution."""

from __future__ import annotations

import ast
from importlib.resources import files

HOW_TO = """\
# Do the steps in order: put your code in place of each `raise NotImplementedError`.
# After each step, see how you did:      python -m purenet.labs check {number}
# When all pass, see your code at work:  python -m purenet.labs run {number}
"""


def solution(number: int) -> str:
    """In the student's folder, the labs are files side by side and not a package."""
    path = files("purenet.labs") / "solutions" / f"lab{number}.py"
    return path.read_text("utf-8").replace("from .lab", "from lab")


def steps_in(source: str) -> list[ast.FunctionDef]:
    """The functions that are the student's to write, from the top down."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    steps = [node for node in functions if (ast.get_docstring(node) or "").startswith("Step ")]
    return sorted(steps, key=lambda node: node.lineno)


def starter(number: int) -> str:
    source = solution(number)
    lines = source.splitlines()
    for step, node in reversed(list(enumerate(steps_in(source), 1))):
        docstring = node.body[0]
        gap = " " * docstring.col_offset + f'raise NotImplementedError("step {step}")'
        lines[docstring.end_lineno : node.end_lineno] = [gap]
    return HOW_TO.format(number=number) + "\n".join(lines) + "\n"
