"""Train the scorer of lines again, and rewrite its weights in the package.

python -m tests.benchmarks.scorer
"""

import time
from pathlib import Path

from purenet.digits.reader import scorer_weights
from purenet.digits.reader.scorer_training import scorer_layers, train_scorer

HEAD = '''"""The scorer's weights, as `python -m tests.benchmarks.scorer` wrote them.

A layer is its units and its biases. A unit is a step, and a character for each weight.
"""

# ruff: noqa: E501
# fmt: off
'''


def weights_source(layers):
    lines = ["SCORER_LAYERS = ["]
    for units, biases in layers:
        lines += ["    ([", *(f"        {unit!r}," for unit in units), f"    ], {biases}),"]
    return HEAD + "\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    Path(scorer_weights.__file__).write_text(weights_source(scorer_layers(train_scorer())))
    print(f"{time.process_time():.0f} CPU seconds")
