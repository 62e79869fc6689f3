"""Print the documentation's tables: `python -m tests.benchmarks DATA [TABLE ...]`.

DATA is a folder of public data sets, laid out as docs/results.md says.
"""

import argparse
import os
import platform
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core for everyone

from . import (  # noqa: E402
    engine,
    images,
    parallel,
    precision,
    processes,
    reading,
    sandboxes,
    scaling,
    tables,
)

TABLES = {
    "training": engine.training,
    "libraries": engine.libraries,
    "whole": engine.whole,
    "extras": engine.extras,
    "convolution": engine.convolution,
    "precision": precision.rows,
    "fashion-conv": images.fashion_convolution,
    "shapes": engine.shapes,
    "prediction": engine.prediction,
    "digits": processes.digits,
    "mnist": lambda options: images.commands(options, "mnist"),
    "fashion": lambda options: images.commands(options, "fashion-mnist"),
    "mnist-conv": lambda options: images.commands(options, "mnist", "--conv"),
    "parallel": parallel.rows,
    "scaling": scaling.rows,
    "sandboxes": sandboxes.rows,
    "tables": tables.rows,
    "large": tables.large,
    "checks": tables.checks,
    "reading": reading.rows,
    "optimizers": images.optimizers,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("tables", nargs="*", help=f"default: all of {', '.join(TABLES)}")
parser.add_argument("--rounds", type=int, default=3, help="turns for each contestant")
parser.add_argument("--yardstick", help="a file whose class Yardstick races beside the baseline")
parser.add_argument("--slice", type=int, default=0, help="the seed that picks the rows")
parser.add_argument("--pictures", help="for parallel: a folder of photos, a subfolder a class")
options = parser.parse_args()
if unknown := set(options.tables) - set(TABLES):
    parser.error(f"there is no table {unknown.pop()}: choose from {', '.join(TABLES)}")
for name in options.tables or TABLES:
    print(f"\n{name}, on Python {platform.python_version()}\n")
    for i, row in enumerate(TABLES[name](options)):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if i == 0:
            print("| --- " * len(row) + "|")
