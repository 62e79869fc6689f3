"""Training speed in each host that is installed, and the baseline's where it can run too.

`python -m tests.benchmarks.sandboxes penguins.csv species` measures training in slices.
"""

import importlib.util
import os
import random
import sys
from pathlib import Path

from ..outside import hosts, slices

SETUP = """
from purenet import MLP, fit
from purenet.digits import make_digits
x, y = make_digits(32)
"""
TRAIN = "fit(MLP([256, 64, 10]), x, y, epochs={})\nresult = 1"
SIDE_BY_SIDE = """
from types import SimpleNamespace
from tests.benchmarks.engine import OTHER_SHAPES, WORKLOADS, training_times
options = SimpleNamespace(yardstick=None, slice=0, rounds={})
times = [training_times(options, *workload) for workload in WORKLOADS[2:] + OTHER_SHAPES[1:]]
result = [round(each["baseline"] / each["purenet"], 2) for each in times]
"""


def cpu_seconds():
    """Of this process, and of those that it has started and waited for."""
    return sum(os.times()[:4])


def rows_a_second(run):
    """From the difference between a long run and a short one, so that start-up does not count."""
    seconds, epochs = [], 2
    run(SETUP + TRAIN.format(0))  # imports and the bundle are paid for once
    while len(seconds) < 2 or seconds[-1] - seconds[0] < 1.5:
        epochs = 2 * epochs if seconds else 2
        start = cpu_seconds()
        run(SETUP + TRAIN.format(epochs))
        seconds.append(cpu_seconds() - start)
    return 320 * (epochs - 2) / (seconds[-1] - seconds[0])


def rows(options):
    names = [f"python3.{minor}" for minor in (9, 11, 13, 14)] + ["pypy3"]
    full = {n: lambda s, n=n: hosts.in_program(s, n) for n in names if hosts.works(n, "-c", "0")}
    if hosts.has_pyodide():
        full["Pyodide"] = hosts.in_pyodide
    small = {}
    if hosts.works("micropython", "-c", "0"):
        heap = ["-X", "heapsize=64M"]
        small["MicroPython"] = lambda s: hosts.in_program(hosts.bundled(s), "micropython", *heap)
    if importlib.util.find_spec("pydantic_monty"):
        small["Monty"] = lambda s: hosts.in_monty(hosts.bundled(s))
    if importlib.util.find_spec("smolagents"):
        small["smolagents"] = hosts.in_smolagents
    if importlib.util.find_spec("RestrictedPython"):
        small["RestrictedPython"] = hosts.in_restricted_python
    yield (
        "host",
        "rows a second (digits, 256-64-10)",
        "× baseline, by workload",
    )
    for name, run in {**full, **small}.items():
        ratios = run(SIDE_BY_SIDE.format(options.rounds)) if name in full else []
        yield name, f"{rows_a_second(run):,.0f}", " ".join(map(str, ratios))


def in_slices(path, target):
    """Five random splits, each with a fifth held out."""
    header, *lines = Path(path).read_text("utf-8").splitlines()
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        parts = lines[len(lines) // 5 :], lines[: len(lines) // 5]
        start = cpu_seconds()
        sliced, whole = slices.accuracies(*("\n".join([header, *part]) for part in parts), target)
        each = (cpu_seconds() - start) / slices.SLICES
        print(f"slices {sliced:.1%}, one run {whole:.1%}, under {each:.2f} s a call", flush=True)


if __name__ == "__main__":
    in_slices(*sys.argv[1:])
