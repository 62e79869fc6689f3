"""A trained model as one Python file that needs only `math`.

The file is the model's data, then the library's own prediction functions (just those that this
model reaches), then `predict`. All data is written with `ascii`, so no name or label
can become code.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..activations import ACTIVATIONS
from ..digits import DigitReader
from ..network import Sequential
from ..saving.dicts import to_dict
from ..saving.networks import LAYER_KINDS, stored_network
from ..tables.models.estimators import Classifier, Regressor
from .estimator import estimator_code
from .pasting import STAND_INS, in_plainer_python, with_private_names
from .reader import reader_code
from .scopes import PREFIX, enclosed, keywords_in
from .shortening import shorten_names, squeezed
from .source import names_defined, needed_by, pure_files, source_text

if TYPE_CHECKING:
    from ..checks.types import Rows
    from ..saving.dicts import Model

BASE, FIRST_CHARACTER = 87, 40  # a weight is a few digits, written with "(" to "~"
LONG = 100_000  # characters, from which the code is made short, and no longer readable

# Floats are made last, all together: among temporaries they would fragment MicroPython's heap.
UNPACK = f'''
def unpack(step, digits, lines):
    """A line is a row of weights. Each is a count of steps, in `digits` digits of base {BASE}."""
    rows = []
    for line in lines:
        row = []
        for start in range(0, len(line), digits):
            count = 0
            for character in line[start : start + digits]:
                count = count * {BASE} + ord(character) - {FIRST_CHARACTER}
            row.append(count - {BASE}**digits // 2)
        rows.append(row)
    return [[count * step for count in row] for row in rows]
'''

NETWORK_CODE = '''
def ready(layer, shape, weights=None):
    layer.connect(shape)
    if weights:
        layer.w, layer.b = unpack(*weights[:3]), weights[3]
    return layer

def outputs_for(x):
    """The network's outputs for rows of its inputs."""
    outputs = []
    for i, row in enumerate(x):
        rows = [row]
        for layer in LAYERS:
            rows = layer.forward(rows)
        outputs.append(check_outputs(rows[0], i))
    return outputs
'''

PREDICT = '''
def predict(rows):
    """The network's outputs for each row of numbers."""
    rows = as_list(rows, "rows")
    return outputs_for(rows and check_rows(rows, "rows", INPUTS))
'''


def export_text(model: Model) -> str:
    data = to_dict(model)
    kind, network = data["kind"], data["network"]
    constants: dict[str, Any] = {}
    predict = PREDICT
    if isinstance(model, DigitReader):
        constants, predict = reader_code(model)
    elif isinstance(model, (Classifier, Regressor)):
        constants, predict = estimator_code(model)
    # Three digits keep probabilities within 1e-5. Other outputs can be any size: keep 15 figures.
    digits = 3 if kind == "digit_reader" else 8
    try:
        net = stored_network(network, data["version"], [])
    except NameError as error:
        raise TypeError(f"an export cannot hold your own {error}: use a bundle, and to_dict")
    constants["INPUTS"] = net.sizes[0]
    values = {name: data_text(value) for name, value in constants.items()}
    weights = "".join(f"({matrix_text(s.w, digits)}, {s.b!a}),\n" for s in net.learners)
    values["WEIGHTS"] = f"[\n{weights}]"
    layers = f"LAYERS = [{', '.join(layer_texts(net))}]"
    code = UNPACK + NETWORK_CODE + layers + predict
    text = f'"""A trained {kind}, exported by purenet. Call predict(rows)."""\n\n'
    text += "".join(f"{PREFIX}{name} = {value}\n\n" for name, value in values.items())
    text += f"CLASSES = list({PREFIX}CLASSES)\n\n" if "CLASSES" in values else ""
    readable = text + program_text(code, set(values), short=False)
    return readable if len(readable) < LONG else text + program_text(code, set(values), short=True)


def program_text(code: str, constants: set[str], short: bool) -> str:
    """This code, after all that it needs of the library."""
    own = ast.parse(code).body
    names = names_defined(*own)
    public = names & {"predict", "predict_proba", "read"}
    files = {  # the export's own functions take the place of any of the same name
        path: [node for node in body if not names_defined(node) & names]
        for path, body in pure_files(not short, False).items()
    }
    files = needed_by(public, {**files, "export": own}, whole_classes=False)
    statements = in_plainer_python([node for body in files.values() for node in body])
    function, call = enclosed(statements, constants, public, public, STAND_INS)
    if short:
        shorten_names(function, public, keywords_in(function))
    text = source_text([with_private_names(function), call])
    return squeezed(text) if short else text


def layer_texts(net: Sequential) -> Iterator[str]:
    """The code that makes each step of a prediction."""
    arguments = dict(LAYER_KINDS.values())
    for layer, shape in zip(net.layers, net.shapes):
        names = arguments[type(layer)]
        given = [None if name == "activation" else getattr(layer, name) for name in names]
        made = f"{type(layer).__name__}({', '.join(map(ascii, given))}), {shape}"
        if len(layer.w):
            made += f", WEIGHTS[{net.learners.index(layer)}]"
        if not layer.training_only:
            yield f"ready({made})"
        bend = layer.activation or "linear"
        if activation := ACTIVATIONS[bend] if isinstance(bend, str) else type(bend):
            yield f"{activation.__name__}()"


def data_text(value: Any) -> str:
    if isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {item!a},\n" for item in value) + "]"
    return ascii(value)


def matrix_text(matrix: Rows, digits: int) -> str:
    """The arguments for which `unpack` gives this matrix back."""
    zero = BASE**digits // 2
    step = max(abs(w) for row in matrix for w in row) / (zero - 1) or 1.0
    places = [BASE**power for power in reversed(range(digits))]
    lines = []
    for row in matrix:
        counts = [zero + round(w / step) for w in row]
        lines.append("".join(chr(FIRST_CHARACTER + n // p % BASE) for n in counts for p in places))
    return f"{step!r}, {digits}, [\n" + "".join(f"{line!a},\n" for line in lines) + "]"
