"""Stand-ins for the few things in the book that MicroPython or Monty cannot do.

Neither subclasses `list` or `str` in full, and Monty has no properties. So in a bundle, `weights`
and `biases` are plain lists, which are squared with the layers whenever `set_training` is called:
before each use of the network, and before and after each callback.
"""

from __future__ import annotations

import ast
import pickle

STAND_INS = {
    "Unquoted": "Unquoted = str",
    "per_layer": "def per_layer(name): pass",
    "PerLayer": """
def square_up(net):
    if net.weights is None:
        for layer in net.learners:
            layer.w, layer.b = as_lists(layer.w), list(layer.b)
        net.weights, net.biases = [[getattr(s, name) for s in net.learners] for name in "wb"]
        net.last = net.weights, net.biases
    for name, each, last in zip("wb", (net.weights, net.biases), net.last):
        check_one_each(each, len(last))
        for k, layer in enumerate(net.learners):
            if each[k] is not last[k]:
                setattr(layer, name, each[k])
            each[k] = getattr(layer, name)
    net.last = net.weights[:], net.biases[:]
""",
}
FIRST_LINES = {
    "set_training": "square_up(self)",
    "ready_steps": "square_up(self)\nfor s in self.learners: s.w = as_lists(s.w)",
}


def for_small_hosts(statements: list[ast.stmt]) -> list[ast.stmt]:
    """A changed copy of the statements of network.py."""
    for node in ast.walk(ast.Module(statements := pickle.loads(pickle.dumps(statements)), [])):
        if isinstance(node, ast.FunctionDef) and node.name in FIRST_LINES:
            node.body[:0] = ast.parse(FIRST_LINES[node.name]).body
    names = [getattr(node, "name", "") for node in statements]
    return [
        ast.parse(STAND_INS[name]).body[0] if name in STAND_INS else node
        for name, node in zip(names, statements)
    ]
