"""Every small change to a function that a slip of the hand or of the mind could make."""

import ast

OPERATORS = ["+", "-", "*", "/", "//", "%"]
COMPARISONS = ["<", "<=", "==", "!=", ">=", ">"]
# What may become of any value, written @. Those that make no sense for it just raise an error.
SLIPS = ["0", "1", "2", "3.0", "-@", "@ + 1", "@ - 1", "@ * 2", "@ + 0.001", "abs(@)", "int(@)"]
SLIPS += ["@[0]", "@[-1]", "@[1:]", "@[:-1]", "@[:1]", "@[:3]", "@[::-1]", "sorted(@)"]
ALIKE = [
    ["max", "min", "sum", "len"],
    ["reversed", "list"],
    ["math.exp", "math.log", "math.log2", "math.sqrt"],
    ["self.weights", "self.biases"],
    ["self.pixels", "self.filters", "self.outputs"],
    ["self.activation_function", "self.activation_function_derivative"],
    ["self.rng", "__import__('random')", "__import__('random').Random(0)"],
]


def mutations(function):
    """Each change once, as (a node of the function's body, the code to put in its place)."""
    nodes = [node for statement in function.body[1:] for node in ast.walk(statement)]
    parameters = [argument.arg for argument in function.args.args if argument.arg != "self"]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    variables = list(dict.fromkeys(parameters + stored))
    # A function, a module or an annotation is no value to do sums with.
    not_values = [getattr(n, key, None) for n in nodes for key in ("func", "annotation")]
    not_values += [n.value for n in nodes if isinstance(n, ast.Attribute)]
    for node in nodes:
        changes = []
        if isinstance(node, ast.stmt):
            changes += statement_changes(node)
        elif isinstance(node, ast.expr):
            code = ast.unparse(node)
            changes += [other for group in ALIKE if code in group for other in group]
            changes += variables * (code in variables)
            if code in parameters:
                changes += [f"{code} {sign} {other}" for sign in "*/" for other in parameters]
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if is_read and node not in not_values:
                changes += expression_changes(node)
        for code in dict.fromkeys(ast.unparse(ast.parse(code)) for code in changes):
            if code != ast.unparse(node):
                yield node, code


def statement_changes(node):
    code = ast.unparse(node)
    yield "pass"
    if not isinstance(node, ast.Return):
        yield f"{code}\n{code}"
    if isinstance(node, ast.For):
        yield f"{code}\n    break"
    if isinstance(node, ast.AugAssign):
        for sign in ["", *OPERATORS]:
            yield f"{ast.unparse(node.target)} {sign}= {ast.unparse(node.value)}"


def expression_changes(node):
    parts = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    codes = [f"({ast.unparse(part)})" for part in parts]
    if isinstance(node, ast.Slice):
        bounds = [ast.unparse(b) if b else "None" for b in (node.lower, node.upper, node.step)]
        for i in (i for i in range(3) if bounds[i] != "None"):
            yield f"slice({', '.join(bounds[:i] + ['None'] + bounds[i + 1 :])})"
    elif not isinstance(node, ast.Starred):
        yield from (slip.replace("@", f"({ast.unparse(node)})") for slip in SLIPS)
    if isinstance(node, (ast.BinOp, ast.Compare)):
        left, right = codes
        for sign in OPERATORS if isinstance(node, ast.BinOp) else COMPARISONS:
            yield from [f"{left} {sign} {right}", f"{right} {sign} {left}"]
    if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.IfExp)):
        yield from codes
    if isinstance(node, ast.Call) and not isinstance(parts[-1], ast.Starred):
        function, *arguments = codes
        yield from (argument + end for argument in arguments for end in ("", "[0]", "[-1]"))
        for i in range(1, len(arguments)):
            swapped = [*arguments[: i - 1], arguments[i], arguments[i - 1], *arguments[i + 1 :]]
            yield f"{function}({', '.join(swapped)})"


def mutated(source, node, code):
    """The source, with this code in the node's place."""
    lines = source.encode().splitlines(keepends=True)  # a node's columns count bytes
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
    if isinstance(node, ast.stmt):
        code = code.replace("\n", "\n" + " " * node.col_offset)
    else:
        code = f"({code})"
    return before.decode() + code + after.decode()
